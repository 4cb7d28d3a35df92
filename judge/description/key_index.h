/* Numbers the different pairs of integers that it is shown, from 0. */
#pragma once

#include "base/memory.h"

/* A single value has 0 as its second. */
typedef struct {
    int64_t first, second;
} Key;

typedef struct {
    ARRAY(Key) keys;
    ARRAY(int32_t) slots; /* A key's number plus 1, or 0. */
} KeyIndex;

/* The key's number, or NONE. */
int key_index_find(const KeyIndex *index, Key key);
/* The same, but a new key gets the next number. */
int key_index_add(KeyIndex *index, Key key);
void key_index_free(KeyIndex *index);
