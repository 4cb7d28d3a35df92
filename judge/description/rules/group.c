#include "description/rules/group.h"

Group group_at(Evaluator *evaluator, const Property *property, int outer_row)
{
    evaluator_move(evaluator, property->outer, outer_row);
    return (Group){
        property, evaluator->instance, evaluator, outer_row,
        instance_within(evaluator->instance, property->scope, property->outer, outer_row)};
}

int64_t *group_values(const Group *group, int operand)
{
    int64_t *column = group->instance->columns[group->property->operands[operand]->variable].items;

    return column ? column + group->span.first : NULL;
}

Matrix group_matrix(const Group *group)
{
    const Property *property = group->property;
    int lines = group->instance->description->scopes[property->scope].parent;
    Span rows = instance_within(group->instance, lines, property->outer, group->outer_row);
    Matrix matrix = {group_values(group, 0), rows.end - rows.first, 0};

    for (int row = rows.first; row < rows.end && matrix.width != NONE; row++) {
        Span cells = instance_children(group->instance, property->scope, row);
        int width = cells.end - cells.first;
        matrix.width = row == rows.first || width == matrix.width ? width : NONE;
    }
    return matrix;
}
