/* Sharing out a limited sum, such as sum(n) <= 2e5, while its rows are filled. */
#pragma once

#include "description/generate/filler.h"

/* How far one budget has got. */
typedef struct {
    int outer_row; /* Of the sum that is being spent, plus 1. */
    int last_row;
    Interval total; /* What the rule lets the sum come to. */
    Interval term;  /* What any one row can add. */
    Interval used;  /* By the rows so far. It is no point while their inner rows are not filled. */
    Interval allowed; /* For the current row. */
} Spending;

/* Sets what the current row may add: so much that the later rows can still bring the sum to its
 * total. With `is_fair`, it is also not much more than its share. Overwrites filler->values. */
void budget_allow_row(Filler *filler, const LimitedSum *budget, Spending *spending, bool is_fair);
/* Call this once the row is filled. */
void budget_spend_row(Filler *filler, const LimitedSum *budget, Spending *spending);
