/* A mended source, and what it has been seen to do. */
#pragma once

#include "run/toolchain/source.h"

typedef enum {
    FIX_NONE,
    FIX_GUESSED, /* It only fits what it was found with. */
    FIX_PROVED   /* It has passed inputs or cases that were not used to find it. */
} FixStanding;

typedef struct {
    FixStanding standing;
    Source source;
    unsigned traits;     /* Of all its edits. */
    const char *mistake; /* The known one that it undoes, or NULL. */

    /* What it has passed: stored cases, those of them that were held back, and further inputs. */
    size_t stored, held_back, fresh;
    size_t answered_at_limits, unanswered_at_limits;
    char doubt[200];      /* Why a guess is no more. It quotes no input or answer. */
    bool may_be_bettered; /* A guess: another edit could still be proved. */
} Fix;

void fix_free(Fix *fix);
DEFINE_AUTO(Fix, fix_free)

/* Why there is neither a fix nor a guess. */
typedef struct {
    enum {
        NO_FIX_WANTED, /* There is one, or no failure. */
        NO_FIX_SOUGHT,
        NO_FIX_NOT_PARSED,
        NO_FIX_NOT_BUILT,
        NO_FIX_OUT_OF_TIME,
        NO_FIX_FOUND
    } reason;
    char detail[400];      /* For the first three. It may quote the compiler. */
    size_t tried, untried; /* Edits. */
} NoFix;
