/* Draws built on kit_next. Stored cases depend on every detail here: add, but never change. */
#include "gauntlet/kit.h"

#include <string.h>

int kit_between(KitRandom *random, int low, int high)
{
    if (low > high)
        kit_fail("kit_between: the range %d to %d is empty", low, high);
    uint32_t span = (uint32_t)high - (uint32_t)low + 1;
    uint32_t draw = kit_next(random);
    if (span == 0) /* Every int. */
        return (int)draw;
    /* Draws below the threshold would favour small results. */
    while (draw < span && draw < (0U - span) % span)
        draw = kit_next(random);
    return (int)((uint32_t)low + draw % span);
}

bool kit_chance(KitRandom *random, int percent)
{
    return kit_between(random, 0, 99) < percent;
}

char kit_pick(KitRandom *random, const char *letters)
{
    return letters[kit_between(random, 0, (int)strlen(letters) - 1)];
}

int kit_weighted(KitRandom *random, const int *weights, int count)
{
    int total = 0;
    for (int i = 0; i < count; i++) {
        if (weights[i] < 0)
            kit_fail("kit_weighted: weight %d is negative", i);
        total += weights[i];
    }
    int draw = kit_between(random, 0, total - 1);
    int index = 0;
    while (index < count - 1 && draw >= weights[index])
        draw -= weights[index++];
    return index;
}

void kit_shuffle(KitRandom *random, void *items, size_t count, size_t size)
{
    for (; count > 1; count--) {
        char *last = (char *)items + (count - 1) * size;
        char *other = (char *)items + (size_t)kit_between(random, 0, (int)count - 1) * size;
        for (size_t i = 0; i < size; i++) {
            char byte = last[i];
            last[i] = other[i];
            other[i] = byte;
        }
    }
}
