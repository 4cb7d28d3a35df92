/* Giving one row values that keep the rules. */
#pragma once

#include "description/generate/filler.h"
#include "description/key_set.h"

enum { MEMO_VALUES = 256, MOST_BUDGETS = 32 };

typedef struct {
    int outer_row; /* Plus 1. */
    int last_row;
    Interval total, term, used;
    Interval allowed; /* For the current row. */
} Spending;

typedef struct {
    Filler *filler;
    int scope, row;
    const ScopePlan *plan;
    size_t budget_count;
    Spending spendings[MOST_BUDGETS];
    bool is_fair; /* No row takes much more than its share of a sum. */
    bool has_sweeps, has_closing, is_related;
    bool is_loose; /* A row's rules speak of nothing but that row and what holds it. */
    ARRAY(const Property *) properties;
    KeySet keys[MOST_VARIABLES];
    Span groups[MOST_VARIABLES]; /* For each property, the rows that it now holds for. */
    signed char has_room[MEMO_VALUES];
} RowFiller;

/* Whether no value, or no pair, may occur twice. */
bool property_is_keyed(const Property *property);
/* Sets the filler's hull for the current batch. False if the rules leave nothing. */
bool rows_find_hull(RowFiller *rows);
/* The wishes are in the row's place in the columns, and the values replace them. */
bool row_fill(RowFiller *rows);
