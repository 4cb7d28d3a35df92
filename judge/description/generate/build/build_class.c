#include "description/generate/build/build_class.h"

#include "description/generate/spread.h"
#include "description/rules/number_class.h"

/* The shapes of prime(p), as properties.c lists them. */
enum { ANY_PRIMES, FOURIER_PRIMES, SAFE_PRIMES };

/* A prime up to the value whose p - 1 has many twos in it, or else a single one and a prime. They
 * are the slow cases of modular square roots, and of factoring p - 1. */
static int64_t special_prime(int shape, int64_t value, Wide low)
{
    for (int twos = 62; shape == FOURIER_PRIMES && twos > 0 && value > 2; twos--) {
        int64_t step = INT64_C(1) << twos, found = (value - 1) / step * step + 1;
        for (int left = 8; left-- && found >= MAX(low, value / 2); found -= step)
            if (PRIMES.has(found))
                return found;
    }
    for (int64_t found = value - (value - 11) % 12; shape == SAFE_PRIMES && found >= MAX(low, 11);
         found -= 12)
        if (PRIMES.has(found / 2) && PRIMES.has(found))
            return MIN(found, value);
    return value;
}

/* Upwards each takes the nearest member above the one before, and downwards those that passed the
 * end come back. */
static void spread_members(const NumberClass *number_class, int64_t *values, int count,
                           Interval hull)
{
    AUTO(Arena) arena = {0};
    const int *ranking = values_ranking(values, count, &arena);
    Wide last = hull.low - 1;
    int placed = 0;

    for (; placed < count; placed++) {
        int64_t *value = &values[ranking[placed]];
        Wide below = *value > last ? number_class->at_most(MIN(*value, hull.high)) : last;
        if ((last = below > last ? below : number_class->at_least(last + 1)) > hull.high)
            break;
        *value = (int64_t)last;
    }
    last = hull.high + 1;
    for (int i = count; i-- && (i >= placed || values[ranking[i]] >= last);) {
        if ((last = number_class->at_most(last - 1)) < hull.low)
            return;
        values[ranking[i]] = (int64_t)last;
    }
}

void build_class(Filler *filler, const Group *group)
{
    /* Finding a large prime is slow, so those of a long array are repeated. */
    enum { MOST_SPECIAL = 100, MOST_LARGE = 10000 };
    const Property *property = group->property;
    int variable = property->operands[0]->variable, count = group_size(group),
        shape = filler->pattern ? ANY_PRIMES : structure_shape(filler, property);
    int64_t *values = group_values(group, 0);
    Interval hull = filler->hull[variable];
    bool is_ordered = property_of(filler->description, PROPERTY_ORDER, variable);

    if (filler->plan->variables[variable].is_size)
        return;
    if (variable_never_repeats(filler->description, variable)) {
        spread_members(property->number_class, values, count, hull);
        return;
    }
    int fresh = filler->pattern || is_ordered                                ? count
                : shape != ANY_PRIMES                                        ? MOST_SPECIAL
                : property->number_class == &PRIMES && hull.high > INT32_MAX ? MOST_LARGE
                                                                             : count;
    for (int i = 0; i < count; i++)
        values[i] =
            i >= fresh
                ? values[kit_between(&filler->random, 0, fresh - 1)]
                : (int64_t)number_class_nearest(
                      property->number_class,
                      is_ordered ? values[i] : special_prime(shape, values[i], hull.low), hull);
}
