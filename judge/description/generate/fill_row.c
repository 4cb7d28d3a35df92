#include "description/generate/fill_row.h"

#include "description/arithmetic.h"
#include "description/check.h"
#include "description/generate/congruence.h"
#include "description/generate/fill_pool.h"
#include "description/generate/mend/concentration.h"
#include "description/generate/shapes/wish_relations.h"
#include "description/generate/shapes/wish_sizes.h"
#include "description/rules/number_class.h"

/* Variable by variable, the rules are consulted with what is known by now, and the wish is moved to
 * the nearest value that works. Only a row that runs into a dead end is drawn again. */

static size_t values_size(const Filler *filler)
{
    return (size_t)filler->description->variable_count * sizeof(Interval);
}

/* Narrows filler->values by the row's links until nothing changes. With `spends`, by its budgets
 * too, and with `is_deep` by the rules of the scopes within it. False if no value is left. */
static bool narrow_row(RowFiller *rows, bool is_deep, bool spends)
{
    Ranges *ranges = &rows->filler->ranges;

    ranges->has_changed = true;
    for (int left = MOST_SWEEPS; left-- && ranges->has_changed;) {
        ranges->has_changed = false;
        FOR_EACH (rule, &rows->plan->links)
            if (!ranges_obey(ranges, *rule))
                return false;
        for (size_t i = 0; i < rows->budget_count && spends; i++) {
            if (range_narrow(ranges, rows->plan->budgets.items[i].term, rows->spendings[i].allowed))
                continue;
            ranges->culprit = rows->plan->budgets.items[i].rule;
            return false;
        }
        if (is_deep && !ranges_sweep(ranges, rows->scope))
            return false;
        if (!is_deep && rows->plan->links.count + rows->budget_count < 2)
            break;
    }
    return true;
}

/* What is left of the range once the rules have had their say. Empty if nothing is. */
static Interval range_left(RowFiller *rows, int variable, Interval range, bool spends)
{
    Filler *filler = rows->filler;
    Interval held[MOST_VARIABLES];

    memcpy(held, filler->values, values_size(filler));
    filler->values[variable] = range;
    range = range.low <= range.high && narrow_row(rows, true, spends) ? filler->values[variable]
                                                                      : (Interval){1, 0};
    memcpy(filler->values, held, values_size(filler));
    return range;
}

/* Whether the scopes within the row can still be filled if the variable has the value. */
static bool leaves_room(RowFiller *rows, int variable, int64_t value)
{
    bool is_memoized = rows->plan->is_memoized && value >= 0 && value < MEMO_VALUES;

    if (is_memoized && rows->has_room[value])
        return rows->has_room[value] > 0;
    bool has_room = is_point(range_left(rows, variable, (Interval){value, value}, !is_memoized));
    if (is_memoized)
        rows->has_room[value] = has_room ? 1 : -1;
    return has_room;
}

bool property_is_keyed(const Property *property)
{
    return property->kind == PROPERTY_DISTINCT || (property->edges & EDGES_NO_REPEATS);
}

/* Whether the variable is the last of the property's to get its value. */
static bool is_last_operand(const RowFiller *rows, const Property *property, int variable)
{
    Mask waiting = 0;

    for (int i = 0; i < property->operand_count; i++)
        waiting |= property->operands[i]->variables;
    for (const int *other = rows->plan->order.items; *other != variable; other++)
        waiting &= ~BIT(*other);
    return waiting == BIT(variable);
}

/* Gives the variable the value, and returns whether all that can be tested by now holds. */
static bool try_value(RowFiller *rows, int variable, Wide value, Interval range)
{
    Filler *filler = rows->filler;
    const VariablePlan *role = &filler->plan->variables[variable];

    if (value < range.low || value > range.high ||
        !variable_allows(&filler->description->variables[variable], value))
        return false;
    filler_column(filler, variable)[rows->row] = (int64_t)value;
    filler->values[variable] = (Interval){value, value};
    FOR_EACH (rule, &role->closing)
        if (!ranges_obey(&filler->ranges, *rule))
            return false;
    for (size_t i = 0; i < rows->properties.count; i++) {
        const Property *property = rows->properties.items[i];
        if (property->pools_values &&
            pool_has(filler, property, &rows->keys[i], variable, rows->row))
            return false;
        if (property_is_keyed(property) && is_last_operand(rows, property, variable) &&
            key_set_has(&rows->keys[i], property_key(&filler->evaluator, property)))
            return false;
    }
    return !role->is_deep || leaves_room(rows, variable, (int64_t)value);
}

/* For a wish that does not work. Next to it, which meets != and gcd; then the nearest value that
 * narrowing leaves on each side, which meets %; then anywhere; then at the ends. */
static bool choose_near(RowFiller *rows, int variable, Wide wish, Interval range)
{
    /* So many draws rarely miss values that make up a fifth of the range. */
    enum { NEAR = 4, DRAWS = 24 };
    const Numbers *members = &rows->filler->description->variables[variable].members;

    FOR_EACH (rule, &rows->filler->plan->variables[variable].closing) {
        Wide solution = wish;
        if (congruence_solve(rows->filler, *rule, variable, range, &solution) &&
            try_value(rows, variable, solution, range))
            return true;
    }
    for (int step = 1; step <= NEAR; step++)
        if (try_value(rows, variable, wish + step, range) ||
            try_value(rows, variable, wish - step, range))
            return true;
    if ((rows->has_sweeps || rows->filler->plan->variables[variable].closing.count) &&
        (try_value(rows, variable,
                   range_left(rows, variable, (Interval){range.low, wish}, true).high, range) ||
         try_value(rows, variable,
                   range_left(rows, variable, (Interval){wish, range.high}, true).low, range)))
        return true;
    for (int i = 0; i < DRAWS && i <= 4 * (range.high - range.low); i++) {
        Wide drawn =
            members->count
                ? members->items[kit_between(&rows->filler->random, 0, (int)members->count - 1)]
            : i % 2
                ? filler_draw(rows->filler, range)
                : kit_log_between(&rows->filler->random, (int64_t)range.low, (int64_t)range.high);
        if (try_value(rows, variable, drawn, range))
            return true;
    }
    return try_value(rows, variable, range.high, range) ||
           try_value(rows, variable, range.low, range);
}

/* An ordered value does not go back behind the one before it. In a strict order it also leaves a
 * value for each later row. */
static Interval keep_order(const RowFiller *rows, int variable, Interval range)
{
    for (size_t i = 0; i < rows->properties.count; i++) {
        const Property *property = rows->properties.items[i];
        if (property->kind != PROPERTY_ORDER || property->operands[0]->variable != variable)
            continue;
        Interval hull = rows->filler->hull[variable];
        Wide later = property->is_strict * (Wide)(rows->groups[i].end - 1 - rows->row);
        Wide next = rows->row == rows->groups[i].first
                        ? -property->direction * UNBOUNDED
                        : (Wide)filler_column(rows->filler, variable)[rows->row - 1] +
                              property->direction * property->is_strict;
        range = property->direction > 0
                    ? (Interval){MAX(range.low, next), MIN(range.high, hull.high - later)}
                    : (Interval){MAX(range.low, hull.low + later), MIN(range.high, next)};
    }
    return range;
}

/* Under a rule such as n * m <= 1e6, the greatest n that lets m be as large. */
static int64_t balance_sizes(RowFiller *rows, const int *at, int64_t wish, Interval range)
{
    enum { SMALL = 16 }; /* Such sizes are left alone, so that tiny inputs have all proportions. */
    Filler *filler = rows->filler;
    const int *next = at + 1;
    Wide fits = range.low;

    if (wish <= SMALL || next == rows->plan->order.items + rows->plan->order.count ||
        !filler->plan->variables[*next].is_size || !rows->has_sweeps ||
        !shape_has(&filler->shapes, ASPECT_SIZES, IS_BALANCED))
        return wish;
    Interval other = filler->values[*next];
    for (Wide fails = (Wide)wish + 1, value = wish; fits + 1 < fails; value = (fits + fails) / 2) {
        filler->values[*next].low = wide_clamp(value, other);
        Interval left = range_left(rows, *at, (Interval){value, range.high}, true);
        *(left.low <= left.high ? &fits : &fails) = value;
    }
    filler->values[*next] = other;
    return (int64_t)fits;
}

/* The most that the rules leave a variable further in, if the size is within the range. */
static Wide most_left(RowFiller *rows, int size, Interval range, int variable)
{
    Filler *filler = rows->filler;
    Interval held[MOST_VARIABLES];

    memcpy(held, filler->values, values_size(filler));
    filler->values[size] = range;
    Wide most = narrow_row(rows, true, false) ? filler->values[variable].high : 0;
    memcpy(filler->values, held, values_size(filler));
    return most;
}

/* Under 1 <= a and sum(a) <= 2e5, the greatest n leaves only ones. An input that concentrates its
 * sums takes the greatest size that lets one value be large. */
static int64_t trade_size(RowFiller *rows, int size, int64_t wish, Interval range)
{
    const Filler *filler = rows->filler;
    const Description *description = filler->description;
    const int demand = concentration_demand(filler);

    for (int i = 0; i < description->variable_count && demand && rows->has_sweeps; i++) {
        const Scope *scope = &description->scopes[description->variables[i].scope];
        if (!(filler->plan->summed >> i & 1) || !(scope->count->variables >> size & 1))
            continue;
        Wide fits = range.low,
             wanted = most_left(rows, size, (Interval){fits, fits}, i) * demand / 100;
        for (Wide fails = (Wide)wish + 1, value = wish; fits + 1 < fails;
             value = (fits + fails) / 2)
            *(most_left(rows, size, (Interval){value, wish}, i) >= wanted ? &fits : &fails) = value;
        wish = (int64_t)fits;
    }
    return wish;
}

/* `at` points into the scope's order of variables. */
static bool fill_variable(RowFiller *rows, const int *at, bool is_redrawn)
{
    Filler *filler = rows->filler;
    const VariablePlan *role = &filler->plan->variables[*at];
    bool is_deep = role->is_deep && !rows->plan->is_memoized,
         is_new = filler_origin(filler, rows->scope, rows->row) == NONE;

    /* A choice mostly works as wished, and trying it costs half of narrowing first. */
    if (is_deep && !role->is_linked && !role->is_size && !is_redrawn && !rows->properties.count &&
        filler->description->variables[*at].kind == VARIABLE_CHOICE) {
        Interval before = filler->values[*at];
        if (try_value(rows, *at, filler_column(filler, *at)[rows->row], filler->hull[*at]))
            return true;
        filler->values[*at] = before;
    }
    if ((role->is_linked || is_deep) && !narrow_row(rows, is_deep, true))
        return false;
    Interval range =
        keep_order(rows, *at, role->is_linked || is_deep ? filler->values[*at] : filler->hull[*at]);
    Wide wish = filler_column(filler, *at)[rows->row];
    if (range.low > range.high)
        return false;
    if (role->is_size && is_new)
        wish = trade_size(rows, *at, balance_sizes(rows, at, wish_size(filler, *at, range), range),
                          range);
    else if (rows->is_related && is_new && !role->is_parent && !rows->properties.count &&
             filler->description->variables[*at].kind == VARIABLE_NUMBER)
        wish = wish_related(filler, *at, (int64_t)wish, range);
    if (is_redrawn) /* A size may grow a little, to get past one that the rules skip. */
        wish = role->is_size
                   ? filler_draw(filler,
                                 (Interval){range.low, MIN(range.high, MAX(wish, range.low) + 2)})
                   : filler_draw(filler, range);
    if ((wish < range.low || wish > range.high) && (filler->wraps >> *at & 1))
        wish = range.low + wide_apply(OP_REMAINDER, wish - range.low, range.high - range.low + 1);
    wish = wide_clamp(wish, range);
    if (filler->description->variables[*at].number_class)
        wish = number_class_nearest(filler->description->variables[*at].number_class, wish, range);
    return try_value(rows, *at, wish, range) || choose_near(rows, *at, wish, range);
}

/* Starts afresh with each rule about a whole array whose next group begins at this row. */
static void enter_groups(RowFiller *rows)
{
    for (size_t i = 0; i < rows->properties.count; i++) {
        int outer = rows->properties.items[i]->outer;
        if (rows->row < rows->groups[i].end)
            continue;
        rows->groups[i] = instance_within(rows->filler->instance, rows->scope, outer,
                                          rows->filler->evaluator.rows[outer]);
        if (rows->properties.items[i]->pools_values)
            pool_enter(rows->filler, rows->properties.items[i], &rows->keys[i]);
        if (property_is_keyed(rows->properties.items[i]))
            key_set_reset(&rows->keys[i], (size_t)(rows->groups[i].end - rows->groups[i].first));
    }
}

/* The first try keeps to the wishes and to a fair share of each sum. The second gives up fairness,
 * and later ones draw new wishes. */
static bool choose_row(RowFiller *rows)
{
    enum { TRIES = 30 }; /* A dead end that so many draws run into is not chance. */
    Filler *filler = rows->filler;
    const int *end = rows->plan->order.items + rows->plan->order.count, *at = NULL;

    enter_groups(rows);
    /* The last free pairs of a nearly full set take many draws to hit. */
    for (int tries = 0; at != end; tries++) {
        if (tries &&
            (filler->effort-- <= 0 ||
             tries > TRIES + (rows->properties.count ? rows->groups[0].end - rows->groups[0].first
                                                     : 0)))
            return false;
        for (size_t i = 0; i < rows->budget_count; i++)
            budget_allow_row(filler, &rows->plan->budgets.items[i], &rows->spendings[i],
                             rows->is_fair && !tries);
        if (rows->has_sweeps || rows->has_closing)
            memcpy(filler->values, filler->hull, values_size(filler));
        for (at = rows->plan->order.items; at < end && fill_variable(rows, at, tries > 1);)
            at++;
    }
    for (size_t i = 0; i < rows->properties.count; i++)
        if (rows->properties.items[i]->pools_values)
            pool_add_row(filler, rows->properties.items[i], &rows->keys[i], rows->row);
        else if (property_is_keyed(rows->properties.items[i]))
            key_set_add(&rows->keys[i],
                        property_key(&filler->evaluator, rows->properties.items[i]));
    /* What the row adds to a sum may depend on its inner rows. */
    if (rows->budget_count &&
        rows->filler->description->scopes[rows->scope].below != BIT(rows->scope) &&
        !rows->plan->is_memoized)
        narrow_row(rows, true, false);
    for (size_t i = 0; i < rows->budget_count; i++)
        budget_spend_row(filler, &rows->plan->budgets.items[i], &rows->spendings[i]);
    return true;
}

/* Most wishes work as they are, and testing a rule is far cheaper than narrowing by it. */
static bool keeps_wishes(RowFiller *rows)
{
    Filler *filler = rows->filler;

    FOR_EACH (variable, &rows->plan->order) {
        int64_t wish = filler_column(filler, *variable)[rows->row];
        if (wish < filler->hull[*variable].low || wish > filler->hull[*variable].high ||
            !variable_allows(&filler->description->variables[*variable], wish))
            return false;
        FOR_EACH (rule, &filler->plan->variables[*variable].closing)
            if (!evaluate(&filler->evaluator, (*rule)->test))
                return false;
    }
    FOR_EACH (rule, &rows->plan->links)
        if (!evaluate(&filler->evaluator, (*rule)->test))
            return false;
    return true;
}

bool row_fill(RowFiller *rows)
{
    return (rows->is_loose && keeps_wishes(rows)) || choose_row(rows);
}

bool rows_find_hull(RowFiller *rows)
{
    Filler *filler = rows->filler;
    bool holds = true;

    for (int i = 0; i < filler->description->variable_count; i++)
        filler->values[i] = filler->description->variables[i].range;
    filler->ranges.is_any_row = filler->ranges.has_changed = true;
    for (int left = MOST_SWEEPS; left-- && holds && filler->ranges.has_changed;) {
        filler->ranges.has_changed = false;
        holds = ranges_sweep(&filler->ranges, rows->scope);
    }
    filler->ranges.is_any_row = false;
    memcpy(filler->hull, filler->values, values_size(filler));
    memset(rows->has_room, 0, sizeof rows->has_room);
    return holds;
}
