#include "description/key_index.h"

#include "description/arithmetic.h"

/* The slot that has the key, or the empty one where it belongs. */
static int32_t *slot_of(const KeyIndex *index, Key key)
{
    size_t mask = index->slots.count - 1;

    for (size_t at = hash_step(hash_step(0, key.first), key.second);; at++) {
        int32_t *slot = &index->slots.items[at & mask];
        if (!*slot || !memcmp(&index->keys.items[*slot - 1], &key, sizeof key))
            return slot;
    }
}

int key_index_find(const KeyIndex *index, Key key)
{
    return index->slots.count ? *slot_of(index, key) - 1 : NONE;
}

int key_index_add(KeyIndex *index, Key key)
{
    if (2 * index->keys.count >= index->slots.count) {
        free(index->slots.items);
        index->slots.count = MAX(16, 4 * index->slots.count);
        index->slots.items = allocate(index->slots.count, sizeof(int32_t));
        for (size_t i = 0; i < index->keys.count; i++)
            *slot_of(index, index->keys.items[i]) = (int32_t)i + 1;
    }
    int32_t *slot = slot_of(index, key);
    if (!*slot) {
        PUSH(&index->keys, key);
        *slot = (int32_t)index->keys.count;
    }
    return *slot - 1;
}

void key_index_free(KeyIndex *index)
{
    free(index->keys.items);
    free(index->slots.items);
    *index = (KeyIndex){0};
}
