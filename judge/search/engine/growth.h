/* How a program's work grows with the size of a description's inputs. */
#pragma once

#include "search/engine/instrumented.h"
#include "search/engine/oracle.h"
#include "search/engine/subject.h"

/* The steps that the coverage build takes on the recipe at that reach: INFINITY if it is stopped
 * after `time`, and 0 if no valid input comes of it. */
bool steps_at(Oracle *oracle, Instrumented *covered, Recipe recipe, int64_t reach, int64_t time,
              double *steps, Error *err);
/* Such as "about n²"; NULL if that cannot be told. It goes by CPU time if there is no coverage
 * build. */
bool growth_measure(Oracle *oracle, Instrumented *covered, Subject *subject, Recipe recipe,
                    const char **growth, Error *err);
