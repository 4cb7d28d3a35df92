#include "description/generate/build/structure.h"

#include "description/arithmetic.h"
#include "description/check.h"
#include "description/generate/build/build_brackets.h"
#include "description/generate/build/build_class.h"
#include "description/generate/build/build_different.h"
#include "description/generate/build/build_disjoint.h"
#include "description/generate/build/build_grid_route.h"
#include "description/generate/build/build_independent.h"
#include "description/generate/build/build_matrix.h"
#include "description/generate/build/build_part.h"
#include "description/generate/build/build_plane.h"
#include "description/generate/build/build_routes.h"
#include "description/generate/build/build_rows.h"
#include "description/generate/build/build_sequence.h"
#include "description/key_set.h"
#include "description/rules/check_plane.h"
#include "description/rules/check_routes.h"
#include "description/rules/check_rows.h"
#include "description/rules/rule_brackets.h"
#include "description/rules/rule_class.h"
#include "description/rules/rule_different.h"
#include "description/rules/rule_disjoint.h"
#include "description/rules/rule_independent.h"
#include "description/rules/rule_matrix.h"
#include "description/rules/rule_parents.h"
#include "description/rules/rule_part.h"
#include "description/rules/rule_sequence.h"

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
    {check_contains_all, build_contains_all, .stage = STAGE_WISH},
    {check_each_occurs, build_each_occurs, .stage = STAGE_WISH},
    {check_at_most_different, build_at_most_different, .stage = STAGE_WISH},
    {check_order, build_order, .stage = STAGE_WISH},
    {check_graph, rewire_graph, .stage = STAGE_WISH}, /* With its routes and degrees. */
    {check_grid_route, build_grid_route, .stage = STAGE_WISH},
    {check_no_three_collinear, build_no_three_collinear, .stage = STAGE_WISH},
    {check_polygon, build_polygon, .stage = STAGE_WISH},
    {check_disjoint, build_disjoint, .stage = STAGE_WISH},
    {check_all_different, build_all_different, .stage = STAGE_WISH},
    {check_class, build_class, .stage = STAGE_WISH},
    {check_independent, build_independent, .stage = STAGE_WISH},
    {check_parents, build_parents, .stage = STAGE_WISH},
    {check_balanced, build_balanced, .stage = STAGE_WISH},
    {check_symmetric, draw_symmetric, .stage = STAGE_WISH},
    {check_symmetric, build_symmetric, .stage = STAGE_FINISH},
    {check_antisymmetric, build_antisymmetric, .stage = STAGE_FINISH},
    {check_diagonal, build_diagonal, .stage = STAGE_FINISH},
    {check_palindrome, build_palindrome, .stage = STAGE_WISH},
    {check_substring, build_substring, .stage = STAGE_FINISH},
    {check_subsequence, build_subsequence, .stage = STAGE_FINISH},
    {check_rearrangement, build_rearrangement, .stage = STAGE_FINISH},
};

/* A rule such as distinct(s) about the strings whose letters the property is about, or NULL. */
static const Property *find_distinct_strings(const Description *description,
                                             const Property *property)
{
    FOR_EACH (other, &description->properties)
        for (int i = 0; i < other->operand_count && other->kind == PROPERTY_DISTINCT; i++)
            if (other->operands[i]->op == OP_HASH && other->operands[i]->over == property->scope &&
                other->scope == property->outer)
                return other;
    return NULL;
}

/* Building can make different strings equal. One that repeats starts again from random letters, in
 * the plainest shape. */
static void keep_strings_apart(Filler *filler, const Builder *builder, const Group *group,
                               const Property *distinct, KeySet *keys)
{
    const Numbers *letters =
        &filler->description->variables[group->property->operands[0]->variable].members;
    const Shapes shapes = filler->shapes;

    if (!keys->slots)
        key_set_reset(keys, (size_t)instance_count(filler->instance, distinct->scope));
    filler->shapes = (Shapes){.named = 1U << ASPECT_STRUCTURE};
    while (filler->effort-- > 0) {
        for (int i = 0; i < distinct->operand_count; i++)
            evaluator_forget(&filler->evaluator, distinct->operands[i]);
        if (key_set_add(keys, hash_step(property_key(&filler->evaluator, distinct),
                                        filler->evaluator.rows[distinct->outer])))
            break;
        for (int i = 0; i < group_size(group); i++)
            group_values(group, 0)[i] =
                letters->items[kit_between(&filler->random, 0, (int)letters->count - 1)];
        builder->build(filler, group);
    }
    filler->shapes = shapes;
}

static void build_groups(Filler *filler, const Builder *builder, const Property *property,
                         Span span)
{
    int first = instance_outer_row(filler->instance, property->scope, span.first, property->outer),
        last = instance_outer_row(filler->instance, property->scope, span.end - 1, property->outer);
    /* A rule that ties two strings leaves no choice of letters. */
    const Property *distinct =
        property->operand_count == 1 ? find_distinct_strings(filler->description, property) : NULL;
    AUTO(KeySet) keys = {0};

    for (int row = first; row <= last; row++) {
        Group group = group_at(&filler->evaluator, property, row);
        if (!group_size(&group) || group.span.first < span.first || group.span.end > span.end)
            continue;
        evaluator_move(&filler->evaluator, property->scope, group.span.first);
        builder->build(filler, &group);
        if (distinct)
            keep_strings_apart(filler, builder, &group, distinct, &keys);
        filler->wraps &= ~property_variables(property);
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
