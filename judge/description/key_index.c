#include "description/key_index.h"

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

int key_index_find(const KeyIndex *index, Key key)
{
    return index->slots.count ? slot_of(index, key, hash_of(key))->number - 1 : NONE;
}

static void enlarge(KeyIndex *index)
{
    typeof(index->slots) old = index->slots;

    index->slots.count = MAX(16, 2 * old.count);
    index->slots.items = allocate(index->slots.count, sizeof(KeySlot));
    FOR_EACH (slot, &old) {
        size_t at = slot->hash;
        while (slot->number && index->slots.items[at & (index->slots.count - 1)].number)
            at++;
        if (slot->number)
            index->slots.items[at & (index->slots.count - 1)] = *slot;
    }
    free(old.items);
}

int key_index_add(KeyIndex *index, Key key)
{
    uint32_t hash = hash_of(key);

    if (3 * index->keys.count >= 2 * index->slots.count)
        enlarge(index);
    KeySlot *slot = slot_of(index, key, hash);
    if (!slot->number) {
        PUSH(&index->keys, key);
        *slot = (KeySlot){hash, (int32_t)index->keys.count};
    }
    return slot->number - 1;
}

void key_index_free(KeyIndex *index)
{
    free(index->keys.items);
    free(index->slots.items);
    *index = (KeyIndex){0};
}
