#include "description/generate/wish_values.h"

#include "description/arithmetic.h"

/* These aim at no particular value, so one that is out of range may be taken modulo the range. */
static bool values_may_wrap(const char *shape)
{
    return strings_contain(STRINGS("uniform", "small", "narrow", "log-scale"), shape);
}

/* Where nothing else has a size, the size is that of the numbers. */
static Interval scaled_range(const Filler *filler, Interval range)
{
    Wide centre = wide_clamp(0, range),
         reach =
             kit_log_scaled(filler->size, 0,
                            (int64_t)MIN(MAX(range.high - centre, centre - range.low), INT64_MAX));

    return filler->plan->largest || (filler->shapes.named & 1U << ASPECT_VALUES)
               ? range
               : (Interval){MAX(range.low, centre - reach), MIN(range.high, centre + reach)};
}

/* Whether the variable is a position that is spread evenly, whatever the shape of the values. One
 * that is always the last would hide what the rest of the input holds. */
static bool is_plain_position(Filler *filler, int index)
{
    const Description *description = filler->description;
    const VariablePlan *role = &filler->plan->variables[index];
    int scope = description->variables[index].scope;

    if (role->indexes == NONE || role->is_parent)
        return false;
    if (!filler->shapes.named)
        return kit_chance(&filler->random, 75);
    return aspect_applies(filler->plan, ASPECT_QUERIES) &&
           scope != description->variables[role->indexes].scope &&
           description->scopes[scope].count->variables != BIT(role->indexes);
}

/* Whether the variable limits others, and is kept at its largest. A modulus of 1 would hide the
 * rest of the input too. */
static bool is_widest_limit(Filler *filler, int index)
{
    if (!filler->plan->variables[index].is_limit)
        return false;
    bool is_wanted = filler->shapes.named ? !shape_is(&filler->shapes, ASPECT_VALUES, "min")
                                          : kit_chance(&filler->random, 50);
    return is_wanted && filler->size > 50;
}

static const char *choose_values_shape(Filler *filler, int index)
{
    const char *chosen = filler->shapes.chosen[ASPECT_VALUES];

    if (is_plain_position(filler, index))
        return "uniform";
    if (is_widest_limit(filler, index))
        return "max";
    return chosen ? chosen : kit_draw_shape(&filler->random, KIT_VALUES);
}

void wish_values(Filler *filler, int index, Span span)
{
    const Variable *variable = &filler->description->variables[index];
    const char *shape = choose_values_shape(filler, index),
               *order = filler->shapes.chosen[ASPECT_ORDER];
    int64_t *values = filler_column(filler, index) + span.first;
    size_t count = (size_t)(span.end - span.first);
    Interval range =
        filler->plan->largest ? filler->hull[index] : scaled_range(filler, filler->hull[index]);

    range = variable->members.count
                ? (Interval){(Wide)numbers_rank(&variable->members, range.low),
                             (Wide)numbers_rank(&variable->members, range.high + 1) - 1}
                : range;
    range.high = MAX(range.low, range.high);
    /* Small decimals are whole numbers as often as not. */
    int64_t unit =
        variable->decimals && !strcmp(shape, "small") && kit_chance(&filler->random, 70)
            ? (int64_t)wide_power(10, variable->decimals - kit_between(&filler->random, 0, 1))
            : 1;
    kit_values(&filler->random, shape, values, count, (int64_t)range.low / unit,
               (int64_t)range.high / unit);
    if (count > 1 && !text_starts_with(shape, "anti-"))
        kit_order(&filler->random, order, values, count);
    for (size_t i = 0; i < count && (unit > 1 || variable->members.count); i++)
        values[i] = variable->members.count ? variable->members.items[values[i]] : values[i] * unit;
    filler->wraps =
        values_may_wrap(shape) ? filler->wraps | BIT(index) : filler->wraps & ~BIT(index);
}
