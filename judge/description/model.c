#include "description/model.h"

void *arena_enlarge(Arena *arena, const void *items, size_t *capacity, size_t size)
{
    void *larger = arena_allocate(arena, 2 * *capacity + 4, size);

    if (*capacity)
        memcpy(larger, items, *capacity * size);
    *capacity = 2 * *capacity + 4;
    return larger;
}

int scope_repetition(const Description *description, int scope)
{
    while (description->scopes[scope].kind == SCOPE_BRANCH)
        scope = description->scopes[scope].parent;
    return scope;
}

int expression_variable(const Expression *expression)
{
    return expression && expression->op == OP_VALUE ? expression->variable : NONE;
}

int expression_shifted_variable(const Expression *expression, int64_t *shift)
{
    *shift = 0;
    for (; expression && (expression->op == OP_ADD || expression->op == OP_SUBTRACT);) {
        bool constant_first = expression->op == OP_ADD && expression->a->op == OP_NUMBER;
        const Expression *constant = constant_first ? expression->a : expression->b;
        if (constant->op != OP_NUMBER || constant->number > INT32_MAX ||
            constant->number < INT32_MIN)
            return NONE;
        *shift += (int64_t)(expression->op == OP_ADD ? constant->number : -constant->number);
        expression = constant_first ? expression->b : expression->a;
    }
    return expression_variable(expression);
}

bool expressions_equal(const Expression *a, const Expression *b)
{
    if (!a || !b)
        return a == b;
    return a->op == b->op && a->number == b->number && a->variable == b->variable &&
           a->scope == b->scope && a->multisets == b->multisets &&
           a->members.items == b->members.items && expressions_equal(a->a, b->a) &&
           expressions_equal(a->b, b->b);
}

bool expression_has_aggregate(const Expression *expression)
{
    return expression && (is_aggregate(expression) || expression_has_aggregate(expression->a) ||
                          expression_has_aggregate(expression->b));
}

bool expression_has_element(const Expression *expression)
{
    return expression && (expression->op == OP_ELEMENT || expression_has_element(expression->a) ||
                          expression_has_element(expression->b));
}

const Property *property_of(const Description *description, PropertyKind kind, int variable)
{
    FOR_EACH (property, &description->properties)
        for (int i = 0; property->kind == kind && i < property->operand_count; i++)
            if (property->operands[i]->variables == BIT(variable))
                return property;
    return NULL;
}

const Property *property_checked_by(const Description *description, PropertyCheck *check,
                                    int variable)
{
    FOR_EACH (property, &description->properties)
        if (property->type->check == check && (property_variables(property) >> variable & 1))
            return property;
    return NULL;
}

bool variable_never_repeats(const Description *description, int variable)
{
    FOR_EACH (property, &description->properties)
        if (property->pools_values
                ? property_variables(property) >> variable & 1
                : property_variables(property) == BIT(variable) &&
                      (property->kind == PROPERTY_DISTINCT || property->is_strict))
            return true;
    return false;
}

Mask property_variables(const Property *property)
{
    Mask variables = 0;

    for (int i = 0; i < property->operand_count; i++)
        variables |= property->operands[i]->variables;
    return variables;
}

size_t numbers_rank(const Numbers *sorted, Wide value)
{
    size_t first = 0, end = sorted->count;

    while (first < end) {
        size_t middle = (first + end) / 2;
        *(sorted->items[middle] < value ? &first : &end) = middle + (sorted->items[middle] < value);
    }
    return first;
}

bool numbers_contain(const Numbers *sorted, Wide value)
{
    size_t rank = numbers_rank(sorted, value);

    return rank < sorted->count && sorted->items[rank] == value;
}

int numbers_order(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}
