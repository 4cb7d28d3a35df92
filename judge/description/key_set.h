/* A set of hashes, for telling whether rows repeat. */
#pragma once

#include "base/memory.h"

typedef struct {
    uint64_t *slots;
    size_t mask, capacity;
} KeySet;

/* Empties it, with room for so many. */
void key_set_reset(KeySet *set, size_t count);
bool key_set_has(const KeySet *set, uint64_t key);
/* Returns whether it is new. */
bool key_set_add(KeySet *set, uint64_t key);
void key_set_free(KeySet *set);
DEFINE_AUTO(KeySet, key_set_free)
