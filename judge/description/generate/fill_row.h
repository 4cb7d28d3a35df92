/* Giving one row values that keep the rules. */
#pragma once

#include "description/generate/fill_budget.h"
#include "description/key_set.h"

/* Values below this have it remembered whether they leave room further in. They are the kinds of a
 * query, or short lengths. */
enum { MEMO_VALUES = 256 };
/* Any further sums of one scope are left to the mender. */
enum { MOST_BUDGETS = 32 };

typedef struct {
    Filler *filler;
    int scope, row;
    const ScopePlan *plan;
    size_t budget_count;
    Spending spendings[MOST_BUDGETS];
    bool is_fair;     /* No row takes much more than its share of a sum. */
    bool has_sweeps;  /* Ranges are narrowed anew in each row. */
    bool has_closing; /* Some variable has rules to test. */
    bool is_related;  /* The shape makes wishes from earlier values. */
    bool is_loose;    /* A row's rules speak of nothing but that row and what holds it. */
    ARRAY(const Property *) properties;
    KeySet keys[MOST_VARIABLES];
    Span groups[MOST_VARIABLES];       /* For each property, the rows that it now holds for. */
    signed char has_room[MEMO_VALUES]; /* 1, -1, or 0 if it is not known yet. */
} RowFiller;

/* Whether no value, or no pair, may occur twice. */
bool property_is_keyed(const Property *property);
/* Sets the filler's hull for the current batch. False if the rules leave nothing. */
bool rows_find_hull(RowFiller *rows);
/* The wishes are in the row's place in the columns, and the values replace them. */
bool row_fill(RowFiller *rows);
