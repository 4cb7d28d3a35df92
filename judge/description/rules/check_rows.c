#include "description/rules/check_rows.h"

#include "description/check.h"
#include "description/key_set.h"
#include "description/rules/edges.h"

const char *check_distinct(const Group *group, Blame *blame)
{
    AUTO(KeySet) keys = {0};

    key_set_reset(&keys, (size_t)group_size(group));
    for (int row = group->span.first; row < group->span.end; row++) {
        evaluator_move(group->evaluator, group->property->scope, row);
        if (!key_set_add(&keys, property_key(group->evaluator, group->property))) {
            blame->row = row;
            return "has occurred before, against";
        }
    }
    return NULL;
}

const char *check_order(const Group *group, Blame *blame)
{
    const Property *property = group->property;
    const int64_t *values = group_values(group, 0);

    for (int i = 1; i < group_size(group); i++)
        if (property->direction * ((Wide)values[i] - values[i - 1]) < property->is_strict) {
            blame->row += i;
            return "is out of order, against";
        }
    return NULL;
}

const char *check_graph(const Group *group, Blame *blame)
{
    const Property *graph = group->property;
    const char *cause = graph->edges & EDGES_NO_REPEATS ? check_distinct(group, blame) : NULL;
    int edge = 0;

    if (cause)
        return cause;
    const EdgeList edges = {group_values(group, 0), group_values(group, 1), group_size(group),
                            evaluate(group->evaluator, graph->low),
                            evaluate(group->evaluator, graph->high)};
    cause = edges_find_fault(edges, graph->edges, &edge);
    if (edges.count)
        blame->row += edge;
    else /* With no edge to blame, it is the number of vertices. */
        blame->variables = graph->high->variables;
    return cause;
}
