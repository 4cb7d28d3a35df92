#include "description/generate/spread.h"

#include "description/arithmetic.h"
#include "gauntlet/kit.h"

int *values_ranking(const int64_t *values, int count, Arena *arena)
{
    int64_t *ranks = arena_allocate(arena, (size_t)count + 1, sizeof *ranks);
    int *indexes = arena_allocate(arena, (size_t)count + 1, sizeof *indexes);

    /* With exactly as much room as there are values, each gets its rank. */
    if (count)
        kit_make_distinct(memcpy(ranks, values, (size_t)count * sizeof *ranks), (size_t)count, 0,
                          count - 1);
    for (int i = 0; i < count; i++)
        indexes[ranks[i]] = i;
    return indexes;
}

static void spread_over_members(int64_t *values, size_t count, Interval range,
                                const Numbers *members, const Numbers *taken)
{
    Numbers spare = {0};

    FOR_EACH (member, members)
        if (*member >= range.low && *member <= range.high && !numbers_contain(taken, *member))
            PUSH(&spare, *member);
    if (count && spare.count >= count) {
        for (size_t i = 0; i < count; i++)
            values[i] = (int64_t)numbers_rank(&spare, values[i]);
        kit_make_distinct(values, count, 0, (int64_t)spare.count - 1);
        for (size_t i = 0; i < count; i++)
            values[i] = spare.items[values[i]];
    }
    free(spare.items);
}

/* The taken values are closed up, the rest are spread, and the gaps are opened again. */
void values_spread(int64_t *values, size_t count, Interval range, const Numbers *members,
                   const Numbers *taken)
{
    if (members->count) {
        spread_over_members(values, count, range, members, taken);
        return;
    }
    size_t first = numbers_rank(taken, range.low), end = numbers_rank(taken, range.high + 1);
    Wide high = range.high - (Wide)(end - first);
    Numbers gaps = {0};

    if (!count || high - range.low + 1 < (Wide)count)
        return;
    for (size_t i = first; i < end; i++)
        PUSH(&gaps, taken->items[i] - (int64_t)(i - first));
    for (size_t i = 0; i < count && gaps.count; i++)
        values[i] -= (int64_t)(MAX(first, MIN(numbers_rank(taken, values[i]), end)) - first);
    kit_make_distinct(values, count, (int64_t)range.low, (int64_t)high);
    for (size_t i = 0; i < count && gaps.count; i++)
        values[i] += (int64_t)numbers_rank(&gaps, (Wide)values[i] + 1);
    free(gaps.items);
}
