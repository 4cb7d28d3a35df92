/* What other builds of the program show: the lines that each witness runs, and the plain causes. */
#pragma once

#include "base/error.h"
#include "search/debug/study.h"

bool examine(Study *study, Error *err);
Cause objection_cause(const Objection *objection);
