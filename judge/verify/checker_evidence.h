/* Whether an output that a checker has accepted is wrong. */
#pragma once

#include "verify/checker_damage.h"

/* What came of one change, on the cases that it was tried on. */
typedef struct {
    OutputChange change;
    uint32_t accepted, rejected; /* A bit for each case. */
    uint32_t failed;             /* The checker gave no verdict. */
} Tally;

typedef struct {
    const Problem *problem;
    RightCases cases;
    ARRAY(Tally) tallies;
    double stated_tolerance; /* 0 if the statement names none. */
} CheckerEvidence;

typedef enum { MAY_BE_RIGHT, LIKELY_WRONG, SURELY_WRONG } Certainty;

/* `shown` is set to the smallest case that bears it out. */
Certainty evidence_weigh(const CheckerEvidence *evidence, const Tally *tally, size_t *shown);
/* The largest power of ten below 1 in the problem's statement; or 0. */
double statement_tolerance(const Problem *problem);
