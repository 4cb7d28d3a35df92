/* An instance whose values are being moved towards its rules. mend.c says how. */
#pragma once

#include "description/generate/filler.h"
#include "description/generate/mend/tally.h"
#include "description/key_set.h"

/* The rows of a variable whose values are distinct, by value within each group. */
typedef struct {
    int *rows;  /* For each rank. */
    int *ranks; /* For each row. */
} Ranking;

/* The tuples that a rule such as distinct(x, y) has had, in any group. */
typedef struct {
    KeySet keys;
    int room; /* For more of them, before the set must be made anew. */
} TakenTuples;

typedef struct {
    int variable, row;
    int64_t old_value;
    int swapped_with; /* A row, or NONE. */
} Change;

typedef struct {
    Filler *filler;
    const Description *description;
    int last_scope; /* That has been filled. */
    Mask movable;
    Tallies tallies;
    int64_t effort; /* Values that may still be looked at. */

    const Rule *rule;   /* That is being mended, */
    int rule_row;       /* and where. */
    bool is_forceful;   /* Other rules may be broken for it. */
    bool was_held_back; /* By something that force would overcome. */
    bool is_greedy;     /* A sum is met by a few rows, and not by all in proportion. */
    int within;         /* Only this scope and those in it may move now. */
    bool is_spreading;  /* Many rows move together, and each keeps its rank. */

    ARRAY(Change) changes;          /* Since the rule was taken up, so that they can be undone. */
    Numbers picked[MOST_VARIABLES]; /* Rows whose values have suited a query, as they were found. */
    Ranking rankings[MOST_VARIABLES];
    TakenTuples tuples[MOST_VARIABLES]; /* For each property. */
} Mender;

static inline Wide mender_value(Mender *mender, const Expression *expression)
{
    return tallied_value(&mender->tallies, expression);
}

static inline int *mender_rows(Mender *mender)
{
    return mender->tallies.evaluator.rows;
}

static inline bool interval_has(Interval interval, Wide value)
{
    return value >= interval.low && value <= interval.high;
}

/* Whether the rule holds in the current row, or says nothing there. */
static inline bool mender_holds(Mender *mender, const Rule *rule)
{
    mender->tallies.evaluator.is_missing = false;
    return mender_value(mender, rule->test) || mender->tallies.evaluator.is_missing;
}

/* From 0 up to 1. */
static inline double mender_fraction(Mender *mender)
{
    return kit_next(&mender->filler->random) / (UINT32_MAX + 1.0);
}
