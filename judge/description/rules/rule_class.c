#include "description/rules/rule_class.h"

#include "description/bounds.h"
#include "description/expression.h"
#include "description/rules/number_class.h"

const char *check_class(const Group *group, Blame *blame)
{
    const NumberClass *number_class = group->property->number_class;
    const int64_t *values = group_values(group, 0);

    for (int i = 0; i < group_size(group); i++)
        if (!number_class->has(values[i])) {
            blame->row += i;
            return number_class->complaint;
        }
    return NULL;
}

bool prepare_class(Description *description, Property *property, Error *err)
{
    Variable *variable = &description->variables[property->operands[0]->variable];

    if (variable->decimals || variable->words.count)
        return description_error(description, property->place, err, "%s is not a whole number",
                                 variable->name);
    if (variable->number_class && variable->number_class != property->number_class)
        return description_error(description, property->place, err,
                                 "%s cannot be both a prime and a power of two", variable->name);
    variable->number_class = property->number_class;
    if (!variable->members.count) { /* It needs no lower bound of its own. */
        const Expression *least =
            expression_number(description, variable->number_class->at_least(0), 0);
        bounds_imply(description, least, OP_AT_MOST, property->operands[0], property->text,
                     property->place);
    }
    return true;
}

/* Values that must differ are at most as many as the class has in their range. */
void imply_for_class(Description *description, Property *property)
{
    enum { MOST_COUNTED = 1000000, WIDEST_GAP = 64 };
    int index = property->operands[0]->variable;
    const Scope *scope = &description->scopes[property->scope];
    Interval range = description->variables[index].range;
    int counter = expression_variable(scope->count);

    if (scope->kind != SCOPE_REPEAT || !variable_never_repeats(description, index))
        return;
    Wide needed = counter == NONE ? MOST_COUNTED : description->variables[counter].range.high,
         count = 0;
    needed = MIN(needed, scope->count->op == OP_NUMBER ? scope->count->number : MOST_COUNTED);
    if (property->number_class == &PRIMES && range.high - range.low > WIDEST_GAP * needed)
        return;
    for (Wide value = property->number_class->at_least(range.low);
         value <= range.high && count < needed; value = property->number_class->at_least(value + 1))
        count++;
    if (count < needed)
        bounds_imply(description, scope->count, OP_AT_MOST,
                     expression_number(description, count, 0), property->text, property->place);
}
