#include "description/generate/shapes/wish.h"

#include "description/arithmetic.h"
#include "description/generate/build/structure.h"
#include "description/generate/shapes/offers.h"
#include "description/generate/shapes/wish_graph.h"
#include "description/generate/shapes/wish_kinds.h"
#include "description/generate/shapes/wish_points.h"
#include "description/generate/shapes/wish_ranges.h"
#include "description/generate/shapes/wish_relations.h"
#include "description/generate/shapes/wish_values.h"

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
                 (filler->shapes.named ? !aspect_is_named(&filler->shapes, ASPECT_ORDER)
                                       : kit_chance(&filler->random, 80)))
            wish_parents(filler, index, span);
        else if (role->indexes != NONE && shape_has(&filler->shapes, ASPECT_QUERIES, IS_FAR) &&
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
    if (is_new)
        structure_build(filler, STAGE_DRAW, scope, span);
    FOR_EACH (variable, &plan->order)
        if (is_new && is_second_coordinate(filler->plan, *variable))
            wish_points(filler, *variable, span);
    wish_relations(filler, scope, span);
    if (filler->pattern)
        keep_pattern(filler, scope, span);
    structure_build(filler, STAGE_WISH, scope, span);
}
