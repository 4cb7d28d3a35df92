/* What one worker's checks of a mended source share, and what they find. */
#pragma once

#include "search/debug/fix.h"
#include "search/debug/supply.h"

#include <stdio.h>

/* Inputs with an answer that a fix must have passed, unless there are no more. */
enum { FEWEST_FRESH = 30 };

typedef struct {
    bool is_refuted; /* It is neither a fix nor a guess. */
    char doubt[200]; /* As in a Fix; the first that has come up. */
    bool may_be_bettered;
    const StoredCase *failed_case; /* One that is no witness yet; or NULL. */

    /* What it has passed. */
    size_t stored;
    size_t held_back, held_back_answers; /* Cases that are no witnesses, and the original fails. */
    size_t fresh;                        /* Inputs that are neither, with an answer. */
    size_t telling;                      /* Those of them that the original fails. */
    size_t at_limits, answered_at_limits, unanswered_at_limits; /* The first has repeats too. */
    bool has_unlike_answers;                                    /* Among the fresh ones. */
    bool was_thorough; /* The small inputs came to their count before their time. */
} Testimony;

typedef struct {
    Study *study;
    const Fix *fix;
    Budget budget;
    Supply *supply;
    Testimony found;
    Evaluation counterexample; /* A fresh one, if it has a standing. */
} Hearing;

#define OUT_OF_TIME "the time ran out while it was being checked"

static inline void testimony_doubt(Testimony *found, bool may_be_bettered, const char *doubt)
{
    if (!*found->doubt)
        snprintf(found->doubt, sizeof found->doubt, "%s", doubt);
    found->may_be_bettered |= may_be_bettered;
}
