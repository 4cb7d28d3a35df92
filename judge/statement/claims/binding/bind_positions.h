/* Ranges of positions, such as (2 <= i <= n). */
#pragma once

#include "statement/claims/binding/bind_rule.h"

/* Notes a line that starts with `for`. False if it is no range of positions. */
bool bind_range(Binder *binder, Words range);
/* A formula with no subscripts in the layout's names; or NULL. */
const char *bind_count(const Binder *binder, Words formula);
const char *formula_plus(const Binder *binder, const char *formula, int step);
/* Whether the range has every position of one of the value's dimensions, or all but `slack`. */
bool range_is_whole(const Binder *binder, const PositionRange *range, const Field *field,
                    int slack);
/* Whether it is meant to be whole, but ends at the count of something else, or counts from 0. */
bool range_is_slip(const Binder *binder, const PositionRange *range, const Field *field);
/* The positions that the range leaves out, as a condition; or NULL. */
const char *range_exception(const Binder *binder, const PositionRange *range, const Field *field);
