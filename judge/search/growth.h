/* How a program's work grows with the size of a description's inputs. */
#pragma once

#include "base/error.h"
#include "problem/generator.h"
#include "search/attempt.h"
#include "search/instrumented.h"

/* The steps that the coverage build takes on the recipe at that reach; INFINITY if it is stopped
 * after `time`. */
bool steps_at(Instrumented *covered, Recipe recipe, int64_t reach, int64_t time, double *steps,
              Error *err);
/* Such as "about n²"; NULL if that cannot be told. It goes by CPU time if there is no coverage
 * build. */
bool growth_measure(Instrumented *covered, Tester *tester, Recipe recipe, const char **growth,
                    Error *err);
