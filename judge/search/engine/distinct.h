/* Counting different hashes in memory of a fixed size, so that no count is too high. */
#pragma once

#include "base/memory.h"

typedef struct Distinct Distinct;

/* The counts are of so many kinds, which share their memory. */
enum { DISTINCT_KINDS = 4 };

/* The caller frees it. */
Distinct *distinct_new(void);
/* Returns the new count of that kind. The hash has at most 62 bits. */
int64_t distinct_add(Distinct *self, unsigned kind, uint64_t hash);
