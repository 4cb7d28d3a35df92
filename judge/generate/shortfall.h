/* Whether an input of a description is as large as its line of the plan asked. */
#pragma once

#include "description/generate/generate.h"

/* What was asked for, going by the size and by the first draw, whether that is valid or not. */
typedef struct {
    const FillPlan *plan;
    int64_t reach;
    bool names_values;            /* Such a shape says how long the numbers past 64 bits are. */
    bool names_sizes;             /* As `single-row` does, so a size may be meant to be small. */
    double first[MOST_VARIABLES]; /* The first draw's amounts; 0 for those that do not count. */
} Yardstick;

/* The size that is furthest behind. Its amount is its sum, if it occurs many times. */
typedef struct {
    int variable;
    double amount, planned;
    double share; /* Of what was planned; 1 if nothing is behind. */
} Shortfall;

Yardstick yardstick_make(const FillPlan *plan, Draw draw, const Instance *first);
/* `is_hindered` says that a rule made the generator give up the size. */
Shortfall shortfall_of(const Yardstick *yardstick, const Instance *instance, bool is_hindered);
/* Whether it is more than chance, or an uneven shape, would explain. */
bool shortfall_is_large(Shortfall shortfall);
/* "n is 2 where 1000 was planned". */
void shortfall_print(const FillPlan *plan, Shortfall shortfall, Buf *text);
