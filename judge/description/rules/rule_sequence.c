#include "description/rules/rule_sequence.h"

#include "description/arithmetic.h"
#include "description/bounds.h"
#include "description/expression.h"
#include "description/key_set.h"

const char *check_palindrome(const Group *group, Blame *blame)
{
    const int64_t *values = group_values(group, 0);

    for (int count = group_size(group), i = count / 2; i < count; i++)
        if (values[i] != values[count - 1 - i]) {
            blame->row += i;
            return "differs from what is as far from the other end, against";
        }
    return NULL;
}

bool prepare_rearrangement(Description *description, Property *property, Error *err)
{
    bool is_turned = property->operands[0]->variable > property->operands[1]->variable;
    const Expression *first = property->operands[is_turned],
                     *second = property->operands[!is_turned];
    const Scope *from = &description->scopes[first->scope],
                *to = &description->scopes[second->scope];
    const Variable *a = &description->variables[first->variable],
                   *b = &description->variables[second->variable];

    if (a == b || from->parent != to->parent || from->kind != to->kind ||
        from->kind == SCOPE_BRANCH || first->scope > second->scope || a->decimals != b->decimals ||
        a->words.count || b->words.count)
        return description_error(description, property->place, err,
                                 "this takes two strings, or two arrays of numbers, side by side");
    property->operands[0] = first;
    property->operands[1] = second;
    property->scope = second->scope;
    if (from != to)
        bounds_imply(description, to->count, OP_EQUAL, from->count, property->text,
                     property->place);
    return true;
}

Numbers rearrangement_source(const Group *group)
{
    const Expression *first = group->property->operands[0];
    Span span = instance_children(group->instance, first->scope, group->outer_row);

    if (span.first == span.end)
        return (Numbers){0};
    return (Numbers){group->instance->columns[first->variable].items + span.first,
                     (size_t)(span.end - span.first), 0};
}

static Numbers sorted_copy(const int64_t *values, size_t count, Arena *arena)
{
    Numbers copy = {arena_allocate(arena, count + 1, sizeof *values), count, 0};

    if (count)
        qsort(memcpy(copy.items, values, count * sizeof *values), count, sizeof *values,
              numbers_order);
    return copy;
}

static size_t occurrences(const Numbers *sorted, Wide value)
{
    return numbers_rank(sorted, value + 1) - numbers_rank(sorted, value);
}

static void blame_value(const Group *group, int operand, int64_t value, Blame *blame)
{
    const int64_t *values = group_values(group, operand);

    for (int i = 0; i < group_size(group); i++)
        blame->row = values[i] == value ? group->span.first + i : blame->row;
    blame->variables = group->property->operands[operand]->variables;
}

const char *check_rearrangement(const Group *group, Blame *blame)
{
    AUTO(Arena) arena = {0};
    Numbers source = rearrangement_source(group);

    if (source.count != (size_t)group_size(group)) {
        blame->variables = 0;
        return "has two different lengths, against";
    }
    source = sorted_copy(source.items, source.count, &arena);
    const Numbers own = sorted_copy(group_values(group, 1), source.count, &arena);
    if (!memcmp(source.items, own.items, own.count * sizeof *own.items))
        return NULL;
    FOR_EACH (value, &own)
        if (occurrences(&own, *value) > occurrences(&source, *value)) {
            blame_value(group, 1, *value, blame);
            break;
        }
    return "occurs more often than in the other, against";
}

bool prepare_whole_array(Description *description, Property *property, Error *err)
{
    const Variable *variable = &description->variables[property->operands[0]->variable];
    bool has_decimals = variable->decimals;

    for (int i = 0; i < property->value_count; i++)
        has_decimals |= property->values[i]->decimals > 0;
    if (has_decimals || variable->words.count)
        return description_error(description, property->place, err, "this takes whole numbers");
    return description->scopes[property->scope].kind != SCOPE_BRANCH ||
           description_error(
               description, property->place, err,
               "this is about a whole array or repetition, and not some of its lines");
}

const char *check_contains_all(const Group *group, Blame *blame)
{
    const int64_t *values = group_values(group, 0);
    Wide low = evaluate(group->evaluator, group->property->values[0]),
         missing = evaluate(group->evaluator, group->property->values[1]) - low + 1,
         width = MIN(missing, group_size(group));
    AUTO(Text) is_seen = allocate((size_t)group_size(group) + 1, 1);

    for (int i = 0; i < group_size(group); i++)
        if (values[i] >= low && values[i] - low < width && !is_seen[values[i] - low]) {
            is_seen[values[i] - low] = true;
            missing--;
        }
    if (missing <= 0)
        return NULL;
    blame->row += MAX(group_size(group) - 1, 0);
    return group_size(group) ? "is the last, and a value is still missing, against"
                             : "has no values, against";
}

void imply_for_contains_all(Description *description, Property *property)
{
    const Expression *count = description->scopes[property->scope].count;

    bounds_imply(
        description,
        expression_apply(description, OP_SUBTRACT, property->values[1], property->values[0]),
        OP_LESS, count, property->text, property->place);
}

bool prepare_each_occurs(Description *description, Property *property, Error *err)
{
    const Expression *times = property->values[0];

    if (times->op != OP_NUMBER || times->number < 1 || times->number > MOST_GENERATED_ROWS)
        return description_error(description, property->place, err,
                                 "expected how often each value occurs, such as 2");
    return prepare_whole_array(description, property, err);
}

const char *check_each_occurs(const Group *group, Blame *blame)
{
    AUTO(Arena) arena = {0};
    const Numbers sorted = sorted_copy(group_values(group, 0), (size_t)group_size(group), &arena);
    size_t times = (size_t)group->property->values[0]->number;

    for (size_t first = 0, end = 0; first < sorted.count; first = end) {
        while (end < sorted.count && sorted.items[end] == sorted.items[first])
            end++;
        if (end - first == times)
            continue;
        blame_value(group, 0, sorted.items[first], blame);
        return end - first < times ? "occurs too seldom, against" : "occurs too often, against";
    }
    return NULL;
}

void imply_for_each_occurs(Description *description, Property *property)
{
    const Variable *variable = &description->variables[property->operands[0]->variable];
    const Expression *width =
        variable->members.count || !variable->low || !variable->high
            ? expression_number(description,
                                variable->members.count
                                    ? (Wide)variable->members.count
                                    : variable->range.high - variable->range.low + 1,
                                0)
            : expression_plus(
                  description,
                  expression_apply(description, OP_SUBTRACT, variable->high, variable->low), 1);

    bounds_imply_remainder(description, property, property->values[0]->number,
                           expression_number(description, 0, 0));
    bounds_imply(description, description->scopes[property->scope].count, OP_AT_MOST,
                 expression_apply(description, OP_MULTIPLY, property->values[0], width),
                 property->text, property->place);
}

const char *check_at_most_different(const Group *group, Blame *blame)
{
    AUTO(KeySet) seen = {0};
    Wide left = evaluate(group->evaluator, group->property->values[0]);

    key_set_reset(&seen, (size_t)group_size(group));
    for (int i = 0; i < group_size(group); i++)
        if (key_set_add(&seen, hash_step(0, group_values(group, 0)[i])) && --left < 0) {
            blame->row += i;
            return "is one different value too many, against";
        }
    return NULL;
}
