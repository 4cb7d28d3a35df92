#include "description/generate/shapes/wish_relations.h"

#include "description/arithmetic.h"
#include "description/generate/shapes/offers.h"
#include "description/generate/shapes/wish_values.h"

/* A place for one value. */
typedef struct {
    int64_t *value;
    Interval range;
} Cell;

typedef ARRAY(Cell) Cells;

/* Only if all its values are in range. */
static void write_tuple(const Tuple *tuple, const Cell *cells)
{
    for (size_t i = 0; i < tuple->count; i++)
        if (tuple->values[i] < cells[i].range.low || tuple->values[i] > cells[i].range.high)
            return;
    for (size_t i = 0; i < tuple->count; i++)
        *cells[i].value = (int64_t)tuple->values[i];
}

static void plant(Filler *filler, const Shape *shape, Cell *cells, size_t count)
{
    KitRandom *random = &filler->random;
    Tuple tuple = {count, allocate(count, sizeof(Wide)), allocate(count, sizeof(Interval)),
                   INT64_MAX};

    if (!(shape->traits & IS_FIGURE) && kit_chance(random, 25))
        kit_shuffle(random, cells, count, sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        tuple.values[i] = wide_clamp(*cells[i].value, cells[i].range);
        tuple.ranges[i] = cells[i].range;
        tuple.most = MAX(1, MIN(tuple.most, cells[i].range.high));
    }
    if (!filler->shapes.named && kit_chance(random, 30))
        tuple.most = kit_log_between(random, 1, (int64_t)tuple.most);
    shape->relate(random, &tuple);
    write_tuple(&tuple, cells);
    free(tuple.values);
    free(tuple.ranges);
}

/* Whether nothing but its own bounds is asked of the variable, so that it may still change after it
 * has been filled. */
static bool is_unbound(const Filler *filler, int variable)
{
    FOR_EACH (rule, &filler->description->rules)
        if ((rule->test->variables >> variable & 1) && rule->test->variables != BIT(variable))
            return false;
    return !filler->plan->variables[variable].closing.count &&
           filler->description->variables[variable].scope == ROOT;
}

/* A target that can be the last of a tuple, as the radius is for points in a circle; or NONE. */
static int find_target(const Filler *filler, int scope)
{
    for (int i = 0; i < filler->description->variable_count && scope != ROOT; i++)
        if (is_target(filler->plan, i) && is_unbound(filler, i))
            return i;
    return NONE;
}

/* The quantities of the rows, in the order in which they are read. */
static void find_cells(Filler *filler, int scope, Span span, Cells *cells)
{
    int variables[MOST_VARIABLES], width = 0;

    for (int i = 0; i < filler->description->variable_count; i++)
        if (filler->description->variables[i].scope == scope && is_quantity(filler->plan, i))
            variables[width++] = i;
    for (int row = span.first; row < span.end; row++)
        for (int i = 0; i < width; i++)
            PUSH(cells, (Cell){&filler_column(filler, variables[i])[row],
                               wish_value_range(filler, variables[i])});
}

/* A tuple takes some of one row's cells, or goes on into the next rows. */
static void plant_in_rows(Filler *filler, const Shape *shape, const Cells *cells, size_t width)
{
    /* A tuple takes a microsecond or so, and a program needs to meet only one. */
    enum { MOST_TUPLES = 5000 };
    size_t arity = (size_t)shape->arity, stride = (arity + width - 1) / width * width,
           places = cells->count / stride, step = places / MOST_TUPLES + 1;
    int share = filler->shapes.named ? 100 : kit_between(&filler->random, 10, 100);

    for (size_t place = 0; place < places; place += step) {
        size_t spare = shape->traits & IS_FIGURE ? 0 : stride - arity;
        if (!place || kit_chance(&filler->random, share))
            plant(filler, shape,
                  cells->items + place * stride + kit_between(&filler->random, 0, (int)spare),
                  arity);
    }
}

/* Over all the cells, or over those of each row. */
static void plant_in_all(Filler *filler, const Shape *shape, const Cells *cells, size_t width)
{
    size_t count = width > 1 && kit_chance(&filler->random, 70) ? width : cells->count;

    for (size_t start = 0; start < cells->count; start += count)
        plant(filler, shape, cells->items + start, count);
}

void wish_relations(Filler *filler, int scope, Span span)
{
    const Shape *shape = filler->shapes.chosen[ASPECT_RELATIONS];
    Cells cells = {0};

    if (!shape->relate || filler->pattern)
        return;
    find_cells(filler, scope, span, &cells);
    size_t width = cells.count / (size_t)(span.end - span.first), arity = (size_t)shape->arity;
    int target =
        span.first || !arity || (shape->traits & IS_FIGURE) ? NONE : find_target(filler, scope);
    if (target != NONE && cells.count >= arity - 1 &&
        (width == arity - 1 || (width < arity && kit_chance(&filler->random, 50)))) {
        cells.count = arity - 1;
        PUSH(&cells,
             (Cell){filler_column(filler, target), filler->description->variables[target].range});
        plant(filler, shape, cells.items, arity);
    } else if (width) {
        (arity ? plant_in_rows : plant_in_all)(filler, shape, &cells, width);
    }
    free(cells.items);
}

/* From the current rows, or from anywhere before them. */
static Wide draw_earlier(Filler *filler, int own)
{
    const Description *description = filler->description;

    for (int tries = 0; tries < 8; tries++) {
        int index = kit_chance(&filler->random, 40)
                        ? own
                        : kit_between(&filler->random, 0, description->variable_count - 1),
            scope = description->variables[index].scope;
        bool is_current = scope_within(description, filler->ranges.active, scope);
        int last =
            is_current
                ? filler->evaluator.rows[scope] - (scope == filler->ranges.active && index >= own)
            : filler->ranges.finished >> index & 1 ? instance_count(filler->instance, scope) - 1
                                                   : -1;
        if (last >= 0 && description->variables[index].kind == VARIABLE_NUMBER)
            return filler_column(
                filler, index)[is_current && index != own
                                   ? last
                                   : kit_between(&filler->random, MAX(0, last - 20), last)];
    }
    return 0;
}

int64_t wish_related(Filler *filler, int variable, int64_t wish, Interval range)
{
    if (!kit_chance(&filler->random, 50))
        return wish;
    Wide a = draw_earlier(filler, variable), b = draw_earlier(filler, variable);
    const Wide related[] = {a,
                            a,
                            a,
                            a + b,
                            a + b,
                            a - b,
                            a - b,
                            a + 1,
                            a - 1,
                            -a,
                            2 * a,
                            a / 2,
                            wide_multiply(a, b),
                            (a + b) / 2};
    Wide value = related[kit_between(&filler->random, 0, COUNT(related) - 1)];

    return value >= range.low && value <= range.high ? (int64_t)value : wish;
}
