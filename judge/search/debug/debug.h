/* From a program to its failure, the plain causes, the lines to suspect and a fix. */
#pragma once

#include "grade/results/assessment.h"
#include "search/debug/debugging.h"

/* Why the program's lines cannot be looked at, or NULL. */
const char *debug_refusal(const Problem *problem, const Program *program);
/* `cases` may be NULL. The result may not be moved. */
bool debug_run(Roles *roles, const CaseSet *cases, const Assessment *built,
               const DebugOptions *options, Debugging *result, Error *err);
void debugging_free(Debugging *result);
DEFINE_AUTO(Debugging, debugging_free)
