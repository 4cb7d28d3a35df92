/* Arithmetic on the indices of a format block, such as 2N - 1. */
#pragma once

#include "base/text.h"

/* base + factor * other, with like terms gathered. */
const char *index_add(const char *base, int factor, const char *other, Arena *arena);
bool index_is_number(const char *index, int *number);
/* With i for every subscript, so that k_1 and k_N are alike. */
const char *index_of_any_row(const char *index, Arena *arena);
