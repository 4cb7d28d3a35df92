#include "description/key_set.h"

void key_set_reset(KeySet *set, size_t count)
{
    for (set->mask = 3; set->mask < 2 * count;)
        set->mask = 2 * set->mask + 1;
    set->slots = make_room(set->slots, &set->capacity, set->mask + 1, sizeof *set->slots);
    memset(set->slots, 0, (set->mask + 1) * sizeof *set->slots);
}

static uint64_t *slot_for(const KeySet *set, uint64_t key)
{
    size_t at = key & set->mask;

    while (set->slots[at] && set->slots[at] != MAX(key, 1))
        at = (at + 1) & set->mask;
    return &set->slots[at];
}

bool key_set_has(const KeySet *set, uint64_t key)
{
    return *slot_for(set, key);
}

bool key_set_add(KeySet *set, uint64_t key)
{
    uint64_t *slot = slot_for(set, key);
    bool is_new = !*slot;

    *slot = MAX(key, 1);
    return is_new;
}

void key_set_free(KeySet *set)
{
    free(set->slots);
}
