/* Numbers the different pairs of integers that it is shown, from 0. */
#pragma once

#include "base/memory.h"

/* A single value has 0 as its second. */
typedef struct {
    int64_t first, second;
} Key;

typedef struct {
    uint32_t hash;
    int32_t number; /* Plus 1, so that zero is none. */
} KeySlot;

typedef struct {
    ARRAY(Key) keys;
    ARRAY(KeySlot) slots;
    /* Single values below the count of slots, such as vertices and positions, need no hashing.
     * This has their numbers, plus 1. */
    int32_t *small;
} KeyIndex;

/* The key's number, or NONE. */
int key_index_find(const KeyIndex *index, Key key);
/* The same, but a new key gets the next number. */
int key_index_add(KeyIndex *index, Key key);
void key_index_free(KeyIndex *index);
