#include "description/generate/shapes/wish_values.h"

#include "description/arithmetic.h"
#include "description/generate/shapes/offers.h"

Interval wish_value_range(const Filler *filler, int variable)
{
    Interval range = filler->hull[variable];

    if (filler->plan->largest || aspect_is_named(&filler->shapes, ASPECT_VALUES))
        return range;
    Wide centre = wide_clamp(0, range),
         reach =
             kit_log_scaled(filler->size, 0,
                            (int64_t)MIN(MAX(range.high - centre, centre - range.low), INT64_MAX));
    return (Interval){MAX(range.low, centre - reach), MIN(range.high, centre + reach)};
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
    bool is_wanted = filler->shapes.named ? !shape_has(&filler->shapes, ASPECT_VALUES, IS_LEAST)
                                          : kit_chance(&filler->random, 50);
    return is_wanted && filler->size > 50;
}

static const Shape *choose_values_shape(Filler *filler, int index)
{
    const Shape *chosen = filler->shapes.chosen[ASPECT_VALUES],
                *target = filler->shapes.chosen[ASPECT_TARGETS], *uniform = VALUE_SHAPES;

    if (is_plain_position(filler, index))
        return uniform;
    if (is_widest_limit(filler, index))
        return shape_named(VALUE_SHAPES, "max");
    if (target->value && is_target(filler->plan, index))
        return target;
    /* A killer's first key would make a trivial single value. */
    if (chosen && (chosen->traits & IS_KILLER) &&
        filler->description->variables[index].scope == ROOT)
        return uniform;
    return filler_shape(filler, ASPECT_VALUES);
}

/* Once the input has had its searches, a costly shape repeats what they found. */
static Wide draw_value(Filler *filler, const Shape *shape, Interval range)
{
    enum { TRIES = 8 };
    FoundValues *found = &filler->found;

    if (!(shape->traits & IS_COSTLY))
        return shape->value(&filler->random, range);
    if (found->count < MIN(FEWEST_SEARCHES + filler->reach / 8, MOST_SEARCHES)) {
        found->shapes[found->count] = shape;
        found->values[found->count] = shape->value(&filler->random, range);
        return found->values[found->count++];
    }
    for (int tries = 0; tries < TRIES; tries++) {
        int at = kit_between(&filler->random, 0, found->count - 1);
        if (found->shapes[at] == shape && found->values[at] >= range.low &&
            found->values[at] <= range.high)
            return found->values[at];
    }
    return UNBOUNDED;
}

static void draw_values(Filler *filler, const Shape *shape, int64_t *values, size_t count,
                        Interval range)
{
    if (!shape->value)
        kit_values(&filler->random, shape->name, values, count, (int64_t)range.low,
                   (int64_t)range.high);
    for (size_t i = 0; i < count && shape->value; i++) {
        Wide value = draw_value(filler, shape, range);
        values[i] =
            value >= range.low && value <= range.high ? (int64_t)value : filler_draw(filler, range);
    }
}

static void order_values(Filler *filler, int64_t *values, size_t count)
{
    const Shape *shape = filler_shape(filler, ASPECT_ORDER);

    if (shape->order)
        shape->order(&filler->random, values, count);
    else
        kit_order(&filler->random, shape->name, values, count);
}

void wish_values(Filler *filler, int index, Span span)
{
    const Variable *variable = &filler->description->variables[index];
    const Shape *shape = choose_values_shape(filler, index);
    int64_t *values = filler_column(filler, index) + span.first;
    size_t count = (size_t)(span.end - span.first);
    Interval range = wish_value_range(filler, index);

    range = variable->members.count
                ? (Interval){(Wide)numbers_rank(&variable->members, range.low),
                             (Wide)numbers_rank(&variable->members, range.high + 1) - 1}
                : range;
    range.high = MAX(range.low, range.high);
    /* Small decimals are whole numbers as often as not. */
    int64_t unit =
        variable->decimals && (shape->traits & IS_SMALL) && kit_chance(&filler->random, 70)
            ? (int64_t)wide_power(10, variable->decimals - kit_between(&filler->random, 0, 1))
            : 1;
    draw_values(filler, shape, values, count, (Interval){range.low / unit, range.high / unit});
    if (count > 1 && !(shape->traits & IS_KILLER))
        order_values(filler, values, count);
    for (size_t i = 0; i < count && (unit > 1 || variable->members.count); i++)
        values[i] = variable->members.count ? variable->members.items[values[i]] : values[i] * unit;
    filler->wraps =
        shape->traits & MAY_WRAP ? filler->wraps | BIT(index) : filler->wraps & ~BIT(index);
}
