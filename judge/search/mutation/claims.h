/* What the rules under `expect` say of a solution's points: which it must have, and which not. */
#pragma once

#include "search/mutation/stakes.h"

typedef struct {
    uint64_t due, forbidden;
} Claims;

/* Of the stakes that it holds. The name is below the submissions folder. */
Claims claims_of(const Stakes *stakes, const char *name, const Outcome *outcomes, uint64_t held);
/* With these outcomes, the number of its rules by which it has too few points. */
size_t claims_count_debts(const Problem *problem, const char *name, const Scheme *scheme,
                          const Outcome *outcomes);
/* Whether it has too many, or passes where it must fail. */
bool claims_are_exceeded(const Problem *problem, const char *name, const Scheme *scheme,
                         const Outcome *outcomes);
