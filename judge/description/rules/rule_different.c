#include "description/rules/rule_different.h"

#include "description/arithmetic.h"
#include "description/bounds.h"
#include "description/expression.h"
#include "description/key_set.h"

#include <strings.h>

Span different_span(const Group *group, int operand)
{
    const Property *property = group->property;
    int scope = property->operands[operand]->scope;

    if (scope_within(group->instance->description, scope, property->outer))
        return instance_within(group->instance, scope, property->outer, group->outer_row);
    int row = instance_outer_row(group->instance, property->outer, group->outer_row, scope);
    return (Span){row, row + 1};
}

size_t different_count(const Group *group)
{
    size_t count = 0;

    for (int i = 0; i < group->property->operand_count; i++)
        count += (size_t)(different_span(group, i).end - different_span(group, i).first);
    return count;
}

const char *check_all_different(const Group *group, Blame *blame)
{
    const Property *property = group->property;
    AUTO(KeySet) keys = {0};

    key_set_reset(&keys, different_count(group));
    for (int i = 0; i < property->operand_count; i++) {
        const Expression *operand = property->operands[i];
        const int64_t *values = group->instance->columns[operand->variable].items;
        Span span = different_span(group, i);
        for (int row = span.first; row < span.end; row++)
            if (!key_set_add(&keys, hash_step(0, values[row]))) {
                *blame = (Blame){operand->scope, row, operand->variables};
                return "occurs twice, against";
            }
    }
    return NULL;
}

/* Nothing marks a repetition as that of the tests. It is taken for one if its count is named t, or
 * if it has several lines and the input has nothing else but its count. */
static bool is_tests(const Description *description, const LayoutItem *item)
{
    if (item->kind != ITEM_ROWS && item->kind != ITEM_OPEN_ROWS)
        return false;
    int count = expression_variable(description->scopes[item->scope].count);

    return count != NONE &&
           (!strcasecmp(description->variables[count].name, "t") ||
            (item->items.count > 1 && description->scopes[ROOT].variables == BIT(count)));
}

static bool check_names(const Description *description, const Property *property, Error *err)
{
    for (int i = 0; i < property->operand_count; i++) {
        const Expression *operand = property->operands[i];
        const Variable *variable = &description->variables[operand->variable];
        if (operand->decimals != property->operands[0]->decimals ||
            (variable->words.count && property->operand_count > 1))
            return description_error(description, property->place, err,
                                     "these must be numbers with the same decimals");
        for (int j = 0; j < i; j++)
            if (property->operands[j]->variable == operand->variable)
                return description_error(description, property->place, err, "%s is named twice",
                                         variable->name);
    }
    return true;
}

/* The values that occur once in a group are kept apart by ordinary rules too, since sizes may be
 * among them. */
static void keep_singles_apart(Description *description, const Property *property)
{
    for (int i = 0; i < property->operand_count; i++)
        for (int j = 0; j < i; j++)
            if (scope_within(description, property->outer, property->operands[i]->scope) &&
                scope_within(description, property->outer, property->operands[j]->scope))
                bounds_imply(description, property->operands[j], OP_UNEQUAL, property->operands[i],
                             property->text, property->place);
}

/* It holds over one test, or else over the input. The scopes are filled one after another, so each
 * but the last gets a rule of its own, about the operands that have their values by then. */
bool prepare_all_different(Description *description, Property *property, Error *err)
{
    Mask scopes = 0;

    if (!check_names(description, property, err))
        return false;
    for (int i = 0; i < property->operand_count; i++) {
        scopes |= BIT(property->operands[i]->scope);
        property->scope = MAX(property->scope, property->operands[i]->scope);
    }
    property->outer = ROOT;
    FOR_EACH (item, &description->layout.items)
        if (is_tests(description, item) &&
            scope_within(description, property->scope, item->scope) &&
            !(scopes & ~(description->scopes[item->scope].below | BIT(ROOT))))
            property->outer = item->scope;
    keep_singles_apart(description, property);
    for (int scope = property->outer + 1; scope < property->scope; scope++) {
        Property part = *property;
        part.scope = scope;
        part.operand_count = 0;
        for (int i = 0; i < property->operand_count; i++)
            if (property->operands[i]->scope <= scope)
                part.operands[part.operand_count++] = property->operands[i];
        if (scopes >> scope & 1)
            ARENA_PUSH(description->arena, &description->properties, part);
    }
    return true;
}

/* How many rows the scope has within one of `outer`; NULL if some may be left out. */
static const Expression *count_rows(Description *description, int scope, int outer)
{
    const Expression *count = expression_number(description, 1, 0);

    for (; !scope_within(description, outer, scope); scope = description->scopes[scope].parent) {
        const Scope *own = &description->scopes[scope];
        if (own->kind == SCOPE_BRANCH)
            return NULL;
        if (count->scope == scope)
            count = expression_aggregate(description, OP_SUM, count, scope, own->parent);
        else
            count = count->op == OP_NUMBER && count->number == 1
                        ? own->count
                        : expression_apply(description, OP_MULTIPLY, own->count, count);
    }
    return count;
}

static const Expression *further(Description *description, Operator op, const Expression *known,
                                 const Expression *other)
{
    return !known || expressions_equal(known, other)
               ? other
               : expression_apply(description, op, known, other);
}

/* There must be as many values between the bounds as there are places. */
void imply_for_all_different(Description *description, Property *property)
{
    const Expression *places = NULL, *low = NULL, *high = NULL;

    for (int i = 0; i < property->operand_count; i++) {
        const Variable *variable = &description->variables[property->operands[i]->variable];
        const Expression *count = count_rows(description, variable->scope, property->outer),
                         *ends[] = {variable->low, variable->high};
        if (!count)
            return;
        for (int end = 0; end < 2; end++)
            if (!ends[end] || ends[end]->decimals ||
                !scope_within(description, property->outer, ends[end]->scope))
                ends[end] = expression_number(description,
                                              end ? variable->range.high : variable->range.low, 0);
        places = places ? expression_apply(description, OP_ADD, places, count) : count;
        low = further(description, OP_MIN, low, ends[0]);
        high = further(description, OP_MAX, high, ends[1]);
        if (variable->members.count)
            bounds_imply(description, count, OP_AT_MOST,
                         expression_number(description, (Wide)variable->members.count, 0),
                         property->text, property->place);
    }
    bounds_imply(
        description, places, OP_AT_MOST,
        expression_plus(description, expression_apply(description, OP_SUBTRACT, high, low), 1),
        property->text, property->place);
}
