#include "description/rules/rule_parents.h"

#include "description/rules/rule_sequence.h"

ParentList parent_list(const Group *group)
{
    const Property *property = group->property;
    bool has_mark = property->value_count;

    return (ParentList){group_size(group) + !has_mark, !has_mark, property->first_label, has_mark,
                        has_mark ? property->values[0]->number : 0};
}

int parent_list_vertex(const ParentList *list, int64_t value)
{
    Wide vertex = value - list->label;

    return vertex >= 0 && vertex < list->vertices ? (int)vertex : NONE;
}

const char *check_parents(const Group *group, Blame *blame)
{
    const ParentList list = parent_list(group);
    const int64_t *values = group_values(group, 0);
    AUTO(Arena) arena = {0};
    /* For each vertex, the one from which it was first reached, plus 1. */
    int *walks = arena_allocate(&arena, (size_t)list.vertices + 1, sizeof *walks),
        root = list.has_mark ? NONE : 0;

    for (int row = 0; row < group_size(group); row++) {
        bool is_root = list.has_mark && values[row] == list.mark;
        if (is_root ? root != NONE : parent_list_vertex(&list, values[row]) == NONE) {
            blame->row += row;
            return is_root ? "marks a second root, against" : "is no vertex, against";
        }
        root = is_root ? row : root;
    }
    for (int start = 0; start < list.vertices; start++) {
        int vertex = start;
        for (; vertex != root && !walks[vertex];
             vertex = parent_list_vertex(&list, values[vertex - list.first]))
            walks[vertex] = start + 1;
        if (walks[vertex] == start + 1) {
            blame->row += vertex - list.first;
            return "is on a cycle, against";
        }
    }
    return NULL;
}

bool prepare_parents(Description *description, Property *property, Error *err)
{
    const Variable *variable = &description->variables[property->operands[0]->variable];
    const Expression *mark = property->values[0], *low = variable->low;
    int64_t shift = 0;

    if (!prepare_whole_array(description, property, err))
        return false;
    if (mark && (mark->op != OP_NUMBER || mark->number > 0 || mark->number < INT32_MIN))
        return description_error(description, property->place, err,
                                 "expected what the root has in place of a parent: 0 or -1");
    if (!low || low->op != OP_NUMBER || (!mark && low->number != 0 && low->number != 1) ||
        (mark && low->number > mark->number))
        return description_error(description, property->place, err,
                                 "this needs a rule such as %d <= %s <= n",
                                 mark ? (int)mark->number : 1, variable->name);
    /* With a mark, -1 <= p < n numbers the vertices from 0, and -1 <= p <= n from 1. */
    expression_shifted_variable(variable->high, &shift);
    property->first_label = mark ? !mark->number || shift >= 0 : (int)low->number;
    return true;
}
