#include "description/generate/structure.h"

#include "description/check_plane.h"
#include "description/check_routes.h"
#include "description/check_rows.h"
#include "description/generate/build_grid_route.h"
#include "description/generate/build_plane.h"
#include "description/generate/build_routes.h"
#include "description/generate/build_rows.h"

typedef struct {
    PropertyCheck *check; /* Names the rule, or all that share it. */
    /* Writes the group's values. With filler->pattern, it changes as few as it can. */
    void (*build)(Filler *filler, const Group *group);
    Stage stage;
} Builder;

/* Where several rules are about the same values, they are built in this order. */
static const Builder BUILDERS[] = {
    {check_graph, build_graph, .stage = STAGE_DRAW},
    {check_distinct, build_distinct, .stage = STAGE_WISH},
    {check_order, build_order, .stage = STAGE_WISH},
    {check_graph, rewire_graph, .stage = STAGE_WISH}, /* With all that check_route checks. */
    {check_grid_route, build_grid_route, .stage = STAGE_WISH},
    {check_no_three_collinear, build_no_three_collinear, .stage = STAGE_WISH},
    {check_polygon, build_polygon, .stage = STAGE_WISH},
};

static void build_groups(Filler *filler, const Builder *builder, const Property *property,
                         Span span)
{
    int first = instance_outer_row(filler->instance, property->scope, span.first, property->outer),
        last = instance_outer_row(filler->instance, property->scope, span.end - 1, property->outer);

    for (int row = first; row <= last; row++) {
        Group group = group_at(&filler->evaluator, property, row);
        if (!group_size(&group) || group.span.first < span.first || group.span.end > span.end)
            continue;
        evaluator_move(&filler->evaluator, property->scope, group.span.first);
        builder->build(filler, &group);
    }
}

void structure_build(Filler *filler, Stage stage, int scope, Span span)
{
    for (const Builder *builder = BUILDERS; builder < BUILDERS + COUNT(BUILDERS); builder++)
        FOR_EACH (property, &filler->description->properties)
            if (builder->stage == stage && builder->check == property->type->check &&
                property->scope == scope && span.first < span.end)
                build_groups(filler, builder, property, span);
}

int structure_shape(Filler *filler, const Property *property)
{
    const char *const *shapes = property->type->shapes;
    int count = 0;

    for (; shapes[count]; count++)
        if (shape_is(&filler->shapes, ASPECT_STRUCTURE, shapes[count]))
            return count;
    return filler->shapes.named || !count ? 0 : kit_between(&filler->random, 0, count - 1);
}
