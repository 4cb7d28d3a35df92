/* Orders of an array. */
#include "shapes.h"

/* By bytes from the least significant, which no order of the values can slow. `with` is moved
 * along, and may be NULL. */
static void sort_with(int64_t *values, uint32_t *with, size_t count)
{
    enum { FEW = 40 };
    uint64_t least = UINT64_MAX, most = 0;

    for (size_t i = 1; i < count && count <= FEW; i++)
        for (size_t j = i; j && values[j] < values[j - 1]; j--) {
            SWAP(values[j], values[j - 1]);
            if (with)
                SWAP(with[j], with[j - 1]);
        }
    if (count <= FEW)
        return;
    for (size_t i = 0; i < count; i++) {
        least = LESSER(least, (uint64_t)values[i] ^ UINT64_C(1) << 63);
        most = GREATER(most, (uint64_t)values[i] ^ UINT64_C(1) << 63);
    }
    int64_t *moved = kit_scratch(count, sizeof *moved);
    uint32_t *moved_with = kit_scratch(with ? count : 0, sizeof *with);
    uint64_t base = least ^ UINT64_C(1) << 63;
    for (int shift = 0; shift < 64 && (most - least) >> shift; shift += 8) {
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[1 + (((uint64_t)values[i] - base) >> shift & 255)]++;
        for (int digit = 0; digit < 256; digit++)
            starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < count; i++) {
            size_t to = starts[((uint64_t)values[i] - base) >> shift & 255]++;
            moved[to] = values[i];
            if (with)
                moved_with[to] = with[i];
        }
        memcpy(values, moved, count * sizeof *values);
        if (with)
            memcpy(with, moved_with, count * sizeof *with);
    }
    free(moved);
    free(moved_with);
}

void kit_sort(int64_t *values, size_t count)
{
    sort_with(values, NULL, count);
}

void kit_make_distinct(int64_t *values, size_t count, int64_t low, int64_t high)
{
    if (!count || (uint64_t)high - (uint64_t)low < count - 1)
        return;
    int64_t *sorted = memcpy(kit_scratch(count, sizeof *sorted), values, count * sizeof *values);
    uint32_t *places = kit_scratch(count, sizeof *places);

    for (size_t i = 0; i < count; i++)
        places[i] = (uint32_t)i;
    sort_with(sorted, places, count);
    for (size_t i = 0; i < count; i++) {
        int64_t least = i ? sorted[i - 1] + 1 : low, most = high - (int64_t)(count - 1 - i);
        values[places[i]] = sorted[i] = LESSER(GREATER(sorted[i], least), most);
    }
    free(sorted);
    free(places);
}

/* Which of the sorted values goes to the place. Musser's order makes the median of the first,
 * middle and last value the second least, time after time. */
static size_t rank_at(int shape, size_t place, size_t count, size_t teeth)
{
    size_t half = count / 4 * 2, tooth = (count + teeth - 1) / teeth,
           full = count - (tooth - 1) * teeth;

    switch (shape) {
    case ORDER_REVERSED:
        return count - 1 - place;
    case ORDER_SAWTOOTH:
        if (place < full * tooth)
            return place % tooth * teeth + place / tooth;
        place -= full * tooth;
        return place % (tooth - 1) * teeth + full + place / (tooth - 1);
    case ORDER_ZIGZAG:
        return place % 2 ? count - 1 - place / 2 : place / 2;
    case ORDER_ORGAN_PIPE:
        return 2 * place < count ? 2 * place : 2 * (count - place) - 1;
    case ORDER_ANTI_MEDIAN:
        if (place >= 2 * half)
            return place;
        if (place >= half)
            return 2 * (place - half) + 1;
        return place % 2 ? half + place - 1 : place;
    default:
        return place;
    }
}

static void order_by_rank(KitRandom *random, int shape, int64_t *values, size_t count)
{
    size_t teeth = (size_t)kit_log_between(random, 2, GREATER(2, (int64_t)count / 2));
    int64_t *sorted = memcpy(kit_scratch(count, sizeof *sorted), values, count * sizeof *values);

    kit_sort(sorted, count);
    for (size_t i = 0; i < count; i++)
        values[i] = sorted[rank_at(shape, i, count, teeth)];
    free(sorted);
    /* Each step undoes a partition that found the greatest value in the middle. */
    for (size_t i = 2; i < count && shape == ORDER_ANTI_QUICKSORT; i++)
        SWAP(values[i], values[i / 2]);
    for (int swaps = shape == ORDER_NEARLY_SORTED ? kit_between(random, 1, 2) : 0; swaps--;) {
        int from = kit_between(random, 0, (int)count - 1),
            to = kit_between(random, 0, (int)count - 1);
        SWAP(values[from], values[to]);
    }
}

void kit_order(KitRandom *random, const char *shape, int64_t *values, size_t count)
{
    int number = kit_shape_number(random, KIT_ORDERS, shape);

    if (count < 2 || number == ORDER_UNSORTED)
        return;
    if (number != ORDER_CONSTANT && number != ORDER_FEW_VALUES && number != ORDER_OUTLIER) {
        order_by_rank(random, number, values, count);
        return;
    }
    int64_t few[] = {values[0], values[count - 1], values[count / 2]};
    int last = number == ORDER_FEW_VALUES ? kit_between(random, 1, 2) : 0;
    for (size_t i = 0; i < count; i++)
        values[i] = few[last ? kit_between(random, 0, last) : 0];
    const size_t places[] = {0, count - 1, (size_t)kit_between(random, 0, (int)count - 1)};
    if (number == ORDER_OUTLIER)
        values[places[kit_between(random, 0, 2)]] = few[1];
}
