#include "description/rule_brackets.h"

#include "description/bounds.h"

int brackets_kind(const char *list, int64_t letter)
{
    for (int i = 0; list[i]; i++)
        if (list[i] == letter)
            return i;
    return NONE;
}

Brackets brackets_of(const Description *description, const Property *property)
{
    const Numbers *letters = &description->variables[property->operands[0]->variable].members;
    Brackets brackets = {0};
    int kinds = 0, others = 0;

    for (const char *pair = "()[]{}<>"; *pair; pair += 2)
        if (numbers_contain(letters, pair[0]) && numbers_contain(letters, pair[1])) {
            brackets.openers[kinds] = pair[0];
            brackets.closers[kinds++] = pair[1];
        }
    FOR_EACH (letter, letters)
        if (brackets_kind(brackets.openers, *letter) == NONE &&
            brackets_kind(brackets.closers, *letter) == NONE)
            brackets.others[others++] = (char)*letter;
    return brackets;
}

const char *check_balanced(const Group *group, Blame *blame)
{
    const Brackets brackets = brackets_of(group->instance->description, group->property);
    const int64_t *letters = group_values(group, 0);
    AUTO(Arena) arena = {0};
    int *open = arena_allocate(&arena, (size_t)group_size(group), sizeof *open), depth = 0;

    for (int i = 0; i < group_size(group); i++) {
        int kind = brackets_kind(brackets.closers, letters[i]);
        if (brackets_kind(brackets.openers, letters[i]) != NONE)
            open[depth++] = i;
        if (kind == NONE)
            continue;
        if (!depth || letters[open[depth - 1]] != brackets.openers[kind]) {
            blame->row += i;
            return depth ? "closes a bracket of another kind, against" : "closes nothing, against";
        }
        depth--;
    }
    if (!depth)
        return NULL;
    blame->row += open[depth - 1];
    return "is never closed, against";
}

bool prepare_balanced(Description *description, Property *property, Error *err)
{
    return brackets_of(description, property).openers[0] ||
           description_error(description, property->place, err,
                             "the letters of %s have no pair of brackets: (), [], {} or <>",
                             description->variables[property->operands[0]->variable].name);
}

void imply_for_balanced(Description *description, Property *property)
{
    if (!brackets_of(description, property).others[0])
        bounds_imply_multiple(description, property, 2);
}
