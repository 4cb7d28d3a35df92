/* Makes an input smaller, while it stays valid and a predicate holds. */
#pragma once

#include "search/engine/budget.h"
#include "search/engine/failure.h"

typedef struct {
    Oracle *oracle;
    Objective holds;
    Budget budget;
    /* Candidates without a gain for which it wanders among inputs of the same size, to get out of a
     * dead end; 0 to stop there. */
    int64_t patience;
} Shrinker;

typedef struct {
    int64_t runs, time;
    bool cut_short; /* By the budget or by Ctrl-C. */
} ShrinkEffort;

/* The predicate holds for the evaluation before, and is confirmed for it afterwards. `effort` may
 * be NULL. */
bool shrink(Shrinker shrinker, Evaluation *evaluation, ShrinkEffort *effort, Error *err);
/* For an input that the subject fails. A smaller one may fail in another way. */
bool shrink_failure(Oracle *oracle, Subject *subject, Budget budget, bool is_thorough,
                    Evaluation *failure, ShrinkEffort *effort, Error *err);
