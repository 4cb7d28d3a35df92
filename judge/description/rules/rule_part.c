#include "description/rules/rule_part.h"

#include "description/bounds.h"

Numbers part_operand(const Group *group, int operand)
{
    const Expression *value = group->property->operands[operand];
    Span span = instance_children(group->instance, value->scope, group->outer_row);

    if (span.first == span.end)
        return (Numbers){0};
    return (Numbers){group->instance->columns[value->variable].items + span.first,
                     (size_t)(span.end - span.first), 0};
}

/* One step of Knuth, Morris and Pratt's search. */
static size_t extend_match(Numbers part, const size_t *borders, size_t matched, int64_t next)
{
    while (matched && part.items[matched] != next)
        matched = borders[matched];
    return matched + (part.items[matched] == next);
}

size_t part_longest_start(Numbers part, Numbers whole, size_t *offset)
{
    size_t *borders = allocate(part.count + 1, sizeof *borders), longest = 0;

    *offset = 0;
    for (size_t i = 1; i < part.count; i++)
        borders[i + 1] = extend_match(part, borders, borders[i], part.items[i]);
    for (size_t i = 0, matched = 0; i < whole.count && longest < part.count; i++) {
        matched = extend_match(part, borders, matched, whole.items[i]);
        if (i + 1 - matched + part.count > whole.count)
            break;
        if (matched > longest) {
            longest = matched;
            *offset = i + 1 - matched;
        }
    }
    free(borders);
    return longest;
}

static const char *blame_part(const Group *group, size_t matched, Blame *blame)
{
    const Expression *part = group->property->operands[THE_PART];
    Span span = instance_children(group->instance, part->scope, group->outer_row);

    if (span.first + (int)matched == span.end)
        return NULL;
    *blame = (Blame){part->scope, span.first + (int)matched, part->variables};
    return "is where the other has no match left, against";
}

const char *check_substring(const Group *group, Blame *blame)
{
    size_t offset;

    return blame_part(
        group,
        part_longest_start(part_operand(group, THE_PART), part_operand(group, THE_WHOLE), &offset),
        blame);
}

const char *check_subsequence(const Group *group, Blame *blame)
{
    const Numbers part = part_operand(group, THE_PART), whole = part_operand(group, THE_WHOLE);
    size_t matched = 0;

    for (size_t i = 0; i < whole.count && matched < part.count; i++)
        matched += whole.items[i] == part.items[matched];
    return blame_part(group, matched, blame);
}

bool prepare_part(Description *description, Property *property, Error *err)
{
    const Variable *part = &description->variables[property->operands[THE_PART]->variable],
                   *whole = &description->variables[property->operands[THE_WHOLE]->variable];
    const Scope *inner = &description->scopes[part->scope],
                *outer = &description->scopes[whole->scope];

    if (part == whole || inner->parent != outer->parent || inner->kind != outer->kind ||
        inner->kind == SCOPE_BRANCH || part->decimals != whole->decimals || part->words.count ||
        whole->words.count)
        return description_error(description, property->place, err,
                                 "this takes two strings, or two arrays of numbers, side by side");
    property->scope = MAX(part->scope, whole->scope);
    if (inner != outer)
        bounds_imply(description, inner->count, OP_AT_MOST, outer->count, property->text,
                     property->place);
    return true;
}
