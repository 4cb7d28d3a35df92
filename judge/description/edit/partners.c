#include "description/edit/partners.h"

#include "description/generate/spread.h"
#include "description/rules/rule_brackets.h"
#include "description/rules/rule_sequence.h"

/* Gives each position one position, which is the same for all partners. */
typedef void PartnerFinder(const Group *group, int *leaders, Arena *arena);

static void pair_brackets(const Group *group, int *leaders, Arena *arena)
{
    const Brackets brackets = brackets_of(group->instance->description, group->property);
    const int64_t *letters = group_values(group, 0);
    int *open = arena_allocate(arena, (size_t)group_size(group), sizeof *open), depth = 0;

    for (int i = 0; i < group_size(group); i++) {
        bool closes = depth && brackets_kind(brackets.closers, letters[i]) != NONE;
        leaders[i] = closes ? open[--depth] : i;
        if (brackets_kind(brackets.openers, letters[i]) != NONE)
            open[depth++] = i;
    }
}

static void pair_ends(const Group *group, int *leaders, Arena *arena)
{
    (void)arena;
    for (int i = 0; i < group_size(group); i++)
        leaders[i] = MIN(i, group_size(group) - 1 - i);
}

static void pair_equals(const Group *group, int *leaders, Arena *arena)
{
    const int64_t *values = group_values(group, 0);
    const int *ranking = values_ranking(values, group_size(group), arena);

    for (int i = 0; i < group_size(group); i++)
        leaders[ranking[i]] = i && values[ranking[i]] == values[ranking[i - 1]]
                                  ? leaders[ranking[i - 1]]
                                  : ranking[i];
}

static const struct {
    PropertyCheck *check;
    PartnerFinder *find;
} PARTNERS[] = {
    {check_balanced, pair_brackets},
    {check_palindrome, pair_ends},
    {check_each_occurs, pair_equals},
};

static PartnerFinder *finder_of(const Property *property)
{
    for (size_t i = 0; i < COUNT(PARTNERS); i++)
        if (PARTNERS[i].check == property->type->check)
            return PARTNERS[i].find;
    return NULL;
}

bool property_has_partners(const Property *property)
{
    return finder_of(property);
}

/* Where a count such as n or 2 * n has one name, and rises evenly with it, makes it the length. */
static void solve_count(Instance *instance, Evaluator *evaluator, const Expression *count,
                        int length)
{
    const Description *description = instance->description;

    for (int i = 0; i < description->variable_count; i++) {
        int scope = description->variables[i].scope;
        if (count->variables != BIT(i) || count->is_positional || expression_has_aggregate(count))
            continue;
        int64_t *value = &instance->columns[i].items[evaluator->rows[scope]];
        Wide now = evaluate(evaluator, count);
        if (*value == INT64_MIN)
            return;
        --*value;
        Wide slope = now - evaluate(evaluator, count);
        *value +=
            1 - (slope > 0 && now > length ? (int64_t)MIN((now - length) / slope, INT32_MAX) : 0);
    }
}

void partners_cut(Instance *instance, const Property *property, int outer_row, Span cut)
{
    const Description *description = instance->description;
    const Expression *count = description->scopes[property->scope].count;
    AUTO(Evaluator) evaluator = {.instance = instance};
    AUTO(Arena) arena = {0};
    const Group group = group_at(&evaluator, property, outer_row);
    int *leaders = arena_allocate(&arena, (size_t)group_size(&group), sizeof *leaders),
        length = group_size(&group);
    bool *goes = arena_allocate(&arena, (size_t)length, sizeof *goes);
    Numbers rows = {0};

    finder_of(property)(&group, leaders, &arena);
    for (int i = cut.first; i < cut.end; i++)
        goes[leaders[i]] = true;
    for (int row = 0; row < instance_count(instance, property->scope); row++)
        if (row >= group.span.first && row < group.span.end &&
            goes[leaders[row - group.span.first]])
            length--;
        else
            PUSH(&rows, row);
    instance_select(instance, property->scope, &rows);
    free(rows.items);
    if (description->scopes[property->scope].kind == SCOPE_BRANCH)
        return;
    solve_count(instance, &evaluator, count, length);
    FOR_EACH (rule, &description->rules) {
        const Expression *test = rule->test;
        bool is_left = test->op == OP_EQUAL && expressions_equal(test->a, count);
        if ((is_left || (test->op == OP_EQUAL && expressions_equal(test->b, count))) &&
            scope_within(description, property->outer, test->scope))
            solve_count(instance, &evaluator, is_left ? test->b : test->a, length);
    }
}
