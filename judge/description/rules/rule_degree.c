#include "description/rules/rule_degree.h"

#include "description/bounds.h"
#include "description/expression.h"

const char *check_max_degree(const Group *group, Blame *blame)
{
    AUTO(Arena) arena = {0};
    size_t count = 2 * (size_t)group_size(group);
    const Numbers ends = {arena_allocate(&arena, count + 1, sizeof(int64_t)), count, 0};
    int *degrees = arena_allocate(&arena, count + 1, sizeof *degrees);
    Wide most = evaluate(group->evaluator, group->property->values[0]);

    for (size_t i = 0; i < count; i++)
        ends.items[i] = group_values(group, (int)(i % 2))[i / 2];
    qsort(ends.items, count, sizeof *ends.items, numbers_order);
    for (size_t i = 0; i < count; i++)
        if (++degrees[numbers_rank(&ends, group_values(group, (int)(i % 2))[i / 2])] > most) {
            blame->row += (int)(i / 2);
            blame->variables = group->property->operands[i % 2]->variables;
            return "has too many edges, against";
        }
    return NULL;
}

/* Each edge takes two of the ends that the vertices have room for. */
void imply_for_max_degree(Description *description, Property *property)
{
    const Property *graph =
        property_of(description, PROPERTY_GRAPH, property->operands[0]->variable);
    const Scope *edges = &description->scopes[property->scope];
    const Expression *vertices = expression_plus(
        description, expression_apply(description, OP_SUBTRACT, graph->high, graph->low), 1);

    if (edges->kind == SCOPE_REPEAT)
        bounds_imply(description,
                     expression_apply(description, OP_MULTIPLY, edges->count,
                                      expression_number(description, 2, 0)),
                     OP_AT_MOST,
                     expression_apply(description, OP_MULTIPLY, vertices, property->values[0]),
                     property->text, property->place);
}
