/* Making inputs that break one promise, by as little as possible, and keep the others. */
#pragma once

#include "search/audit/bounds_promises.h"

/* More rows take a validator too long, and are no input to show. */
enum { MOST_ROWS_OF_BREACH = 4200000 };

typedef struct {
    const Promises *promises;
    const Promise *promise;
    int64_t most_rows; /* Of one array or repetition. */
    int64_t seed;
    Budget budget;
} Breaking;

typedef enum {
    BREAK_FAILED,
    BREAK_TOO_LARGE,
    BREAK_WITH_OTHERS, /* Other promises break with it, as 1 <= k <= n does for n = 0. */
    BREAK_ALONE,
} BreakResult;

/* The twin is made in the same way but keeps the promise, just. If the validators reject it too,
 * their rejecting the other says nothing. */
typedef struct {
    Buf input, twin;
    bool has_twin;
} Breach;

static inline void breach_free(Breach *breach)
{
    buf_free(&breach->input);
    buf_free(&breach->twin);
}
DEFINE_AUTO(Breach, breach_free)

/* From a stored input. Each `way` edits it differently. */
BreakResult break_by_editing(const Breaking *breaking, const Instance *base, int way,
                             Breach *breach);
/* Only for a comparison. It reaches sums and products, and keeps a large tree a tree. */
BreakResult break_by_generating(const Breaking *breaking, bool follows_guesses, Breach *breach);
/* Whether it is a comparison with a single value on one side, which an edit sets. */
bool promise_bounds_a_value(const Promise *promise);
