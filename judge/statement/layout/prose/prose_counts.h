/* Counts of lines and values, as formulas in a statement's names. */
#pragma once

#include "base/text.h"

/* The whole number that the formula is, or 0. */
int count_constant(const char *formula);
/* "2t lines" that describe tests are t blocks. */
const char *count_of_blocks(const char *lines, Arena *arena);
bool count_has_name(const char *count, const char *stem, Arena *arena);
bool counts_are_same(const char *a, const char *b);
/* "2 ... n + 1" is n lines. Anything but a range between two sums stays as it is. */
const char *count_of_range(const char *range, Arena *arena);
