#include "description/rules/rule_brackets.h"

#include "description/bounds.h"
#include "description/expression.h"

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

/* What a rule such as count(s, "?") == k says the number of other letters is, or NULL. */
static const Expression *find_count_of_others(const Description *description,
                                              const Property *property, const char *others)
{
    FOR_EACH (rule, &description->rules) {
        const Expression *test = rule->test;
        if (test->op != OP_EQUAL)
            continue;
        const Expression *sum = test->a->op == OP_SUM ? test->a : test->b,
                         *count = sum == test->a ? test->b : test->a;
        bool fits = sum->op == OP_SUM && sum->over == property->scope && sum->a->op == OP_AMONG &&
                    sum->a->members.count == strlen(others) && !expression_has_aggregate(count);
        for (const char *letter = others; fits && *letter; letter++)
            fits = numbers_contain(&sum->a->members, *letter);
        if (fits && scope_within(description, property->outer, count->scope))
            return count;
    }
    return NULL;
}

/* The brackets are even in number. */
void imply_for_balanced(Description *description, Property *property)
{
    const Brackets brackets = brackets_of(description, property);
    const Expression *others = brackets.others[0]
                                   ? find_count_of_others(description, property, brackets.others)
                                   : expression_number(description, 0, 0);

    if (others)
        bounds_imply_remainder(description, property, 2, others);
}
