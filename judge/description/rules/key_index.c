#include "description/rules/key_index.h"

#include "description/arithmetic.h"

static uint32_t hash_of(Key key)
{
    return (uint32_t)hash_step(hash_step(0, key.first), key.second);
}

/* The slot that has the key, or the empty one where it belongs. */
static KeySlot *slot_of(const KeyIndex *index, Key key, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        KeySlot *slot = &index->slots.items[at & (index->slots.count - 1)];
        if (!slot->number ||
            (slot->hash == hash && index->keys.items[slot->number - 1].first == key.first &&
             index->keys.items[slot->number - 1].second == key.second))
            return slot;
    }
}

static bool is_small(const KeyIndex *index, Key key)
{
    return !key.second && (uint64_t)key.first < index->slots.count;
}

int key_index_find(const KeyIndex *index, Key key)
{
    if (is_small(index, key))
        return index->small[key.first] - 1;
    return index->slots.count ? slot_of(index, key, hash_of(key))->number - 1 : NONE;
}

/* Where the key's number belongs. */
static int32_t *claim(KeyIndex *index, Key key)
{
    if (is_small(index, key))
        return &index->small[key.first];
    uint32_t hash = hash_of(key);
    KeySlot *slot = slot_of(index, key, hash);
    slot->hash = hash;
    return &slot->number;
}

static void enlarge(KeyIndex *index)
{
    enum { AHEAD = 16 };
    const Key *keys = index->keys.items;

    free(index->slots.items);
    free(index->small);
    index->slots.count = MAX(16, 2 * index->slots.count);
    index->slots.items = allocate(index->slots.count, sizeof(KeySlot));
    index->small = allocate(index->slots.count, sizeof *index->small);
    for (size_t i = 0; i < index->keys.count; i++) {
        Key soon = keys[MIN(i + AHEAD, index->keys.count - 1)];
        __builtin_prefetch(&index->slots.items[hash_of(soon) & (index->slots.count - 1)]);
        *claim(index, keys[i]) = (int32_t)i + 1;
    }
}

int key_index_add(KeyIndex *index, Key key)
{
    if (3 * index->keys.count >= 2 * index->slots.count)
        enlarge(index);
    int32_t *number = claim(index, key);
    if (!*number) {
        PUSH(&index->keys, key);
        *number = (int32_t)index->keys.count;
    }
    return *number - 1;
}

void key_index_free(KeyIndex *index)
{
    free(index->keys.items);
    free(index->small);
    free(index->slots.items);
    *index = (KeyIndex){0};
}
