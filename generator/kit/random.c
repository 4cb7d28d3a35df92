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

int64_t kit_between64(KitRandom *random, int64_t low, int64_t high)
{
    uint64_t most = (uint64_t)high - (uint64_t)low, draw;

    if (low > high)
        kit_fail("kit_between64: the range %lld to %lld is empty", (long long)low, (long long)high);
    if (!most)
        return low;
    do {
        draw = (uint64_t)kit_next(random) << 32;
        draw |= most > UINT32_MAX ? kit_next(random) : 0;
        draw >>= __builtin_clzll(most);
    } while (draw > most);
    return (int64_t)((uint64_t)low + draw);
}

int64_t kit_log_between(KitRandom *random, int64_t low, int64_t high)
{
    uint64_t most = (uint64_t)high - (uint64_t)low;
    int digits = kit_between(random, 0, most ? 64 - __builtin_clzll(most) : 0);
    uint64_t least = digits ? UINT64_C(1) << (digits - 1) : 0, last = digits ? 2 * least - 1 : 0;

    return kit_between64(random, (int64_t)((uint64_t)low + least),
                         (int64_t)((uint64_t)low + (last < most ? last : most)));
}

static double power_of(double base, int exponent)
{
    double result = 1;

    for (; exponent; exponent /= 2, base *= base)
        result *= exponent % 2 ? base : 1;
    return result;
}

/* The scale starts at 4, or a fifth of all sizes would stand for 1. It uses no function of the
 * mathematics library, whose last digits vary between machines. */
int64_t kit_log_scaled(int size, int64_t low, int64_t high)
{
    const double start = 4, span = (double)high - (double)low;
    double step = 1;

    if (size <= 1 || size >= 100)
        return size <= 1 ? low : high;
    for (int bit = 1; bit < 30; bit++) {
        double longer = step + 1 / (double)(1 << bit);
        step = start * power_of(longer, 99) <= start + span ? longer : step;
    }
    return (int64_t)((uint64_t)low + (uint64_t)(start * power_of(step, size - 1) - start + 0.5));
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
