/* The plain causes of a failure: what the sanitizers, the compiler, a traceback and the output's
 * form say. */
#pragma once

#include "search/debug/sanitizer_causes.h"

/* Adds the builds and runs that are always worth their time, the longest first. */
void examine_plan(Study *study, Errands *errands);
/* After those, and once the lines that failing runs reach are known: sorts the causes, drops those
 * that are beside the point, and weighs the lines. */
void examine_conclude(Study *study);
/* The costlier ones, for when no fix has been proved. They are concluded too. */
bool examine_further(Study *study, Error *err);
