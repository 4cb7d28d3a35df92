/* The search for edits that mend a program. What it learns on the way goes to the study's lines. */
#pragma once

#include "search/debug/fix.h"
#include "search/debug/workbench.h"

/* The workbench has the program as it was handed in, and a tree. */
bool repair(Workbench *bench, Fix *fix, NoFix *no_fix, Error *err);
