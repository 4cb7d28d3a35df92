/* Whether the stored cases are those of the test plan. No program is run to tell. */
#pragma once

#include "workspace/cases/cases.h"
#include "workspace/config/problem.h"

/* `difference` gets a sentence about the first that is not, and else stays NULL. */
bool plan_compare(const Problem *problem, const CaseSet *cases, Text *difference, Error *err);
/* Fails if the plan in config.yaml was edited after `gen` followed it, or if one of its cases is
 * missing. It lets pass an edit of the files themselves. */
bool plan_require_followed(const Problem *problem, const CaseSet *cases, Error *err);
