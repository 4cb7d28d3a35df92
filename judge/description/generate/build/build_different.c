#include "description/generate/build/build_different.h"

#include "description/arithmetic.h"
#include "description/bounds.h"
#include "description/generate/spread.h"
#include "description/rules/rule_different.h"

/* The shapes of all_different, as properties.c lists them: how the rows' values lie to each other
 * when a row is seen as a segment. */
enum { ANY_ENDS, DISJOINT_ENDS, CROSSING_ENDS, NESTED_ENDS, UNCROSSED_ENDS };

/* Operands of the scope that is being filled, which share a range. */
typedef struct {
    int variables[MOST_OPERANDS], count;
    Interval range;
    int direction; /* 1 if each is above the one before, as in l < r, and -1 if below; else 0. */
} Band;

static Interval range_for(const Filler *filler, int index)
{
    const Variable *variable = &filler->description->variables[index];

    return variable->kind == VARIABLE_LETTER ? variable->range : filler->hull[index];
}

/* 1 if a rule keeps the second above the first, -1 if below, and else 0. */
static int direction_of(const Description *description, int first, int second)
{
    for (Operator op = OP_LESS; op <= OP_AT_MOST; op++) {
        if (bounds_relate(description, op, first, second))
            return 1;
        if (bounds_relate(description, op, second, first))
            return -1;
    }
    return 0;
}

static bool joins(const Filler *filler, const Band *band, int index)
{
    const Variable *variables = filler->description->variables;
    int last = band->variables[band->count - 1],
        direction = direction_of(filler->description, last, index);
    Interval range = range_for(filler, index);

    if (direction || band->direction)
        return band->count == 1 || direction == band->direction;
    return range.low == band->range.low && range.high == band->range.high &&
           !filler->plan->variables[index].is_followed &&
           variables[index].members.count == variables[last].members.count;
}

static int narrowest_first(const void *a, const void *b)
{
    Interval first = ((const Band *)a)->range, second = ((const Band *)b)->range;
    Wide excess = (first.high - first.low) - (second.high - second.low);

    return excess ? (excess > 0) - (excess < 0)
                  : ((const Band *)a)->variables[0] - ((const Band *)b)->variables[0];
}

static size_t find_bands(const Filler *filler, const Property *property, Band *bands)
{
    Mask own =
        property_variables(property) & filler->description->scopes[property->scope].variables;
    size_t count = 0;

    for (int index = 0; index < filler->description->variable_count; index++) {
        if (!(own >> index & 1))
            continue;
        Interval range = range_for(filler, index);
        if (!count || !joins(filler, &bands[count - 1], index))
            bands[count++] = (Band){.range = range};
        Band *band = &bands[count - 1];
        if (band->count)
            band->direction =
                direction_of(filler->description, band->variables[band->count - 1], index);
        band->variables[band->count++] = index;
        band->range =
            (Interval){MIN(band->range.low, range.low), MAX(band->range.high, range.high)};
    }
    qsort(bands, count, sizeof *bands, narrowest_first);
    return count;
}

/* Pairs them as brackets do. */
static void pair_uncrossed(KitRandom *random, const int64_t *sorted, int64_t *pairs, int rows)
{
    int *open = allocate((size_t)rows + 1, sizeof *open), depth = 0, opened = 0;

    for (int i = 0; i < 2 * rows; i++)
        if (opened < rows && (!depth || kit_chance(random, 50))) {
            open[depth++] = 2 * opened;
            pairs[open[depth - 1]] = sorted[i];
            opened++;
        } else {
            pairs[open[--depth] + 1] = sorted[i];
        }
    free(open);
}

/* `values` has a row after a row, `width` in each. */
static void arrange(Filler *filler, int shape, int64_t *values, int rows, int width)
{
    size_t count = (size_t)rows * (size_t)width;
    int64_t *sorted = memcpy(allocate(count, sizeof *values), values, count * sizeof *values);

    kit_sort(sorted, count);
    if (shape == UNCROSSED_ENDS && width == 2)
        pair_uncrossed(&filler->random, sorted, values, rows);
    else
        for (int row = 0; row < rows; row++)
            for (int i = 0; i < width; i++) {
                int place = shape == NESTED_ENDS && i % 2 ? rows - 1 - row : row;
                values[row * width + i] =
                    sorted[shape == DISJOINT_ENDS ? row * width + i : i * rows + place];
            }
    if (kit_chance(&filler->random, 70))
        kit_shuffle(&filler->random, values, (size_t)rows, (size_t)width * sizeof *values);
    free(sorted);
}

/* A column that a rule orders takes its rows along, unless another is ordered too. */
static void keep_orders(Filler *filler, const Band *band, Span span)
{
    int rows = span.end - span.first;
    bool is_first = true;

    for (int i = 0; i < band->count; i++) {
        const Property *order =
            property_of(filler->description, PROPERTY_ORDER, band->variables[i]);
        AUTO(Arena) arena = {0};
        if (!order)
            continue;
        const int *ranking =
            values_ranking(filler_column(filler, band->variables[i]) + span.first, rows, &arena);
        int64_t *old = arena_allocate(&arena, (size_t)rows, sizeof *old);
        for (int j = is_first ? 0 : i; j < (is_first ? band->count : i + 1); j++) {
            int64_t *column = filler_column(filler, band->variables[j]) + span.first;
            memcpy(old, column, (size_t)rows * sizeof *old);
            for (int row = 0; row < rows; row++)
                column[row] = old[ranking[order->direction > 0 ? row : rows - 1 - row]];
        }
        is_first = false;
    }
}

static void build_band(Filler *filler, const Group *group, const Band *band, Numbers *taken)
{
    int rows = group_size(group), width = band->count,
        shape = filler->pattern ? ANY_ENDS : structure_shape(filler, group->property);
    size_t count = (size_t)rows * (size_t)width;
    int64_t *values = allocate(count, sizeof *values);

    for (int row = 0; row < rows; row++)
        for (int i = 0; i < width; i++)
            values[row * width + i] =
                filler_column(filler, band->variables[i])[group->span.first + row];
    kit_sort(taken->items, taken->count);
    values_spread(values, count, band->range,
                  &filler->description->variables[band->variables[0]].members, taken);
    if (shape != ANY_ENDS && width > 1)
        arrange(filler, shape, values, rows, width);
    for (int row = 0; row < rows; row++) {
        int64_t *own = values + (size_t)row * (size_t)width;
        if (band->direction)
            qsort(own, (size_t)width, sizeof *own, numbers_order);
        for (int i = 0; i < width; i++) {
            filler_column(filler, band->variables[i])[group->span.first + row] =
                own[band->direction < 0 ? width - 1 - i : i];
            PUSH(taken, own[i]);
        }
    }
    keep_orders(filler, band, group->span);
    free(values);
}

/* The values of earlier scopes stay. Then the operands with the least room choose first. */
void build_all_different(Filler *filler, const Group *group)
{
    const Property *property = group->property;
    Band bands[MOST_OPERANDS];
    Numbers taken = {0};

    if (property->scope == property->outer)
        return; /* Ordinary rules keep single values apart. */
    for (int i = 0; i < property->operand_count; i++) {
        Span span = different_span(group, i);
        for (int row = span.first;
             row < span.end && property->operands[i]->scope != property->scope; row++)
            PUSH(&taken, filler_column(filler, property->operands[i]->variable)[row]);
    }
    for (size_t i = 0, count = find_bands(filler, property, bands); i < count; i++)
        build_band(filler, group, &bands[i], &taken);
    free(taken.items);
}

/* The places are put into sets, each of which gets one value. Places that already share a value
 * stay together, and those that are left over make the remaining sets. */
void build_each_occurs(Filler *filler, const Group *group)
{
    int variable = group->property->operands[0]->variable, count = group_size(group),
        times = (int)group->property->values[0]->number, kept = 0, left = count;
    int64_t *values = group_values(group, 0);
    AUTO(Arena) arena = {0};

    if (count % times)
        return;
    const int *ranking = values_ranking(values, count, &arena);
    int *places = arena_allocate(&arena, (size_t)count, sizeof *places);
    int64_t *chosen = arena_allocate(&arena, (size_t)(count / times), sizeof *chosen);
    for (int i = 0; i < count;) {
        bool is_set = i + times <= count && values[ranking[i]] == values[ranking[i + times - 1]];
        for (int end = i + (is_set ? times : 1); i < end; i++)
            places[is_set ? kept++ : --left] = ranking[i];
    }
    for (int i = 0; i < count; i += times)
        chosen[i / times] = values[places[i]];
    values_spread(chosen, (size_t)(count / times), range_for(filler, variable),
                  &filler->description->variables[variable].members, &(Numbers){0});
    for (int i = 0; i < count; i++)
        values[places[i]] = chosen[i / times];
}

/* Each missing value replaces one that is not needed, at a random place. */
void build_contains_all(Filler *filler, const Group *group)
{
    int64_t *values = group_values(group, 0);
    int count = group_size(group), spare_count = 0;
    Wide low = evaluate(group->evaluator, group->property->values[0]),
         width = evaluate(group->evaluator, group->property->values[1]) - low + 1;
    AUTO(Arena) arena = {0};

    if (width > count || width <= 0)
        return;
    int *places = arena_allocate(&arena, (size_t)count, sizeof *places);
    bool *is_seen = arena_allocate(&arena, (size_t)width, sizeof *is_seen);
    for (int i = 0; i < count; i++)
        places[i] = i;
    kit_shuffle(&filler->random, places, (size_t)count, sizeof *places);
    for (int i = 0; i < count; i++) {
        Wide offset = values[places[i]] - low;
        if (offset >= 0 && offset < width && !is_seen[offset])
            is_seen[offset] = true;
        else
            places[spare_count++] = places[i];
    }
    for (int offset = 0; offset < width; offset++)
        if (!is_seen[offset])
            values[places[--spare_count]] = (int64_t)(low + offset);
}

/* Neighbouring values are merged into the least of them, so the array keeps its shape. */
void build_at_most_different(Filler *filler, const Group *group)
{
    int64_t *values = group_values(group, 0), kept = 0, last = 0;
    int count = group_size(group), different = 1;
    Wide most = evaluate(group->evaluator, group->property->values[0]);
    Interval range = range_for(filler, group->property->operands[0]->variable);
    AUTO(Arena) arena = {0};

    for (int i = 0; i < count; i++)
        values[i] = (int64_t)wide_clamp(values[i], range);
    const int *ranking = values_ranking(values, count, &arena);
    for (int i = 1; i < count; i++)
        different += values[ranking[i]] != values[ranking[i - 1]];
    for (int i = 0, rank = 0; i < count && most > 0 && most < different; i++) {
        int64_t *value = &values[ranking[i]];
        if (!i || *value != last) {
            kept = !i || rank * most / different != (rank - 1) * most / different ? *value : kept;
            rank++;
        }
        last = *value;
        *value = kept;
    }
}
