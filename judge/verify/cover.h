/* The fewest columns that catch every row. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* `catches[row * columns + column]`; rows that no column catches are left out. `chosen`
 * has room for a column a row. Returns whether the answer is proven to be the least. */
bool cover_find(const bool *catches, size_t rows, size_t columns, size_t *chosen, size_t *count);
