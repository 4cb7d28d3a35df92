#include "description/generate/wish.h"

#include "description/arithmetic.h"
#include "description/generate/wish_graph.h"
#include "description/generate/wish_kinds.h"
#include "description/generate/wish_points.h"
#include "description/generate/wish_ranges.h"
#include "description/generate/wish_values.h"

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

static void apply_property(Filler *filler, const Property *property, Span span)
{
    int variable = property->operands[0]->variable;
    size_t count = (size_t)(span.end - span.first);

    if (property->kind == PROPERTY_GRAPH || property->operands[0]->op != OP_VALUE ||
        property->operands[property->operand_count - 1]->op != OP_VALUE)
        return;
    int64_t *values = filler_column(filler, variable) + span.first;
    if (property->operand_count == 2)
        spread_pairs(filler, property, span);
    if (property->operand_count == 1 &&
        (property->kind == PROPERTY_DISTINCT || property->is_strict))
        kit_make_distinct(values, count, (int64_t)filler->hull[variable].low,
                          (int64_t)filler->hull[variable].high);
    if (property->kind == PROPERTY_ORDER)
        kit_order(&filler->random, property->direction > 0 ? "sorted" : "reversed", values, count);
    filler->wraps &= ~BIT(variable);
}

static void keep_pattern(Filler *filler, int scope, Span span)
{
    FOR_EACH (variable, &filler->plan->scopes[scope].order)
        for (int row = span.first; row < span.end; row++)
            if (filler_origin(filler, scope, row) != NONE)
                filler_column(filler, *variable)[row] =
                    filler->pattern->columns[*variable].items[filler_origin(filler, scope, row)];
    filler->wraps = 0;
}

void wish_batch(Filler *filler, int scope, Span span)
{
    const Description *description = filler->description;
    const ScopePlan *plan = &filler->plan->scopes[scope];
    bool is_new = filler_origin(filler, scope, span.end - 1) == NONE;
    int turn = 0;

    for (int index = 0; index < description->variable_count && is_new; index++) {
        const VariablePlan *role = &filler->plan->variables[index];
        if (description->variables[index].scope != scope || role->is_size)
            continue;
        if (property_of(description, PROPERTY_GRAPH, index))
            filler->wraps &= ~BIT(index);
        else if (description->variables[index].words.count)
            wish_kinds(filler, index, span);
        else if (role->is_parent &&
                 (filler->shapes.named ? !(filler->shapes.named & 1U << ASPECT_ORDER)
                                       : kit_chance(&filler->random, 80)))
            wish_parents(filler, index, span);
        else if (role->indexes != NONE && shape_is(&filler->shapes, ASPECT_QUERIES, "far") &&
                 !property_of(description, PROPERTY_DISTINCT, index) &&
                 description->scopes[scope].count->variables != BIT(role->indexes))
            wish_far(filler, index, turn++, span);
        else
            wish_values(filler, index, span);
    }
    FOR_EACH (variable, &plan->order)
        if (is_new && filler->plan->variables[*variable].follows != NONE &&
            !filler->plan->variables[filler->plan->variables[*variable].follows].is_size &&
            !property_of(description, PROPERTY_GRAPH, *variable) && !turn)
            wish_range(filler, *variable, span);
    FOR_EACH (property, &description->properties)
        if (is_new && property->scope == scope && property->kind == PROPERTY_GRAPH)
            wish_edges(filler, property, span);
    FOR_EACH (variable, &plan->order)
        if (is_new && !shape_is(&filler->shapes, ASPECT_POINTS, "anywhere") &&
            is_second_coordinate(filler->plan, *variable))
            wish_points(filler, *variable, span);
    if (filler->pattern)
        keep_pattern(filler, scope, span);
    FOR_EACH (property, &description->properties)
        if (property->scope == scope)
            apply_property(filler, property, span);
}
