/* Whether the inputs that `gen` made or admitted are still those that it would. */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/cases.h"

/* `flaw` gets a sentence about the first input that is out of date, and else stays NULL. */
bool inputs_find_stale(Roles *roles, const CaseSet *set, const Manifest *manifest, Text *flaw,
                       Error *err);
