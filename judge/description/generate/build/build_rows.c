#include "description/generate/build/build_rows.h"

#include "description/arithmetic.h"
#include "description/generate/shapes/wish_graph.h"

/* Pairs are spread as single numbers, where those fit. */
static void spread_pairs(Filler *filler, const Property *property, Span span)
{
    int x = property->operands[0]->variable, y = property->operands[1]->variable;
    Interval rows = filler->hull[x], columns = filler->hull[y];
    Wide width = columns.high - columns.low + 1,
         area = wide_multiply(width, rows.high - rows.low + 1);
    int64_t *xs = filler_column(filler, x), *ys = filler_column(filler, y);

    if (area > INT64_MAX || property_of(filler->description, PROPERTY_GRAPH, x) ||
        filler->plan->variables[y].is_linked)
        return;
    for (int row = span.first; row < span.end; row++)
        xs[row] = (int64_t)((wide_clamp(xs[row], rows) - rows.low) * width +
                            wide_clamp(ys[row], columns) - columns.low);
    kit_make_distinct(xs + span.first, (size_t)(span.end - span.first), 0, (int64_t)area - 1);
    for (int row = span.first; row < span.end; row++) {
        ys[row] = (int64_t)(columns.low + xs[row] % (int64_t)width);
        xs[row] = (int64_t)(rows.low + xs[row] / (int64_t)width);
    }
}

static void spread_values(Filler *filler, const Group *group)
{
    Interval hull = filler->hull[group->property->operands[0]->variable];

    kit_make_distinct(group_values(group, 0), (size_t)group_size(group), (int64_t)hull.low,
                      (int64_t)hull.high);
}

/* Strings are made to differ with their letters, and longer tuples row by row. */
void build_distinct(Filler *filler, const Group *group)
{
    const Property *property = group->property;

    if (property->operands[0]->op != OP_VALUE ||
        property->operands[property->operand_count - 1]->op != OP_VALUE)
        return;
    if (property->operand_count == 1)
        spread_values(filler, group);
    if (property->operand_count == 2)
        spread_pairs(filler, property, group->span);
}

void build_order(Filler *filler, const Group *group)
{
    const Property *property = group->property;

    if (property->is_strict)
        spread_values(filler, group);
    kit_order(&filler->random, property->direction > 0 ? "sorted" : "reversed",
              group_values(group, 0), (size_t)group_size(group));
}

void build_graph(Filler *filler, const Group *group)
{
    wish_edges(filler, group->property, group->span);
}
