#include "description/measure.h"

#include "description/arithmetic.h"
#include "description/evaluate.h"
#include "description/rules/rule_matrix.h"
#include "description/syntax/parse_expression.h"

static void add_feature(Buf *features, const char *name, int decimals, Wide value, Interval limits)
{
    const Wide numbers[] = {value, limits.low, limits.high};

    if (value != (int64_t)value)
        return;
    for (; *name; name++)
        if (*name != ' ')
            buf_push(features, *name);
    if (decimals)
        buf_printf(features, "*1e%d", decimals);
    for (size_t i = 0; i < COUNT(numbers); i++) {
        buf_push(features, ' ');
        if (numbers[i] == (int64_t)numbers[i])
            wide_print(features, numbers[i], 0, 0);
        else
            buf_push(features, '-');
    }
    buf_push(features, '\n');
}

/* A bound that depends on the input has its rule's feature instead. */
static bool has_stated_limit(const Description *description, int variable, bool is_high)
{
    FOR_EACH (rule, &description->rules) {
        const Expression *test = rule->test;
        if (!rule->is_implied && (test->op == OP_LESS || test->op == OP_AT_MOST) &&
            expression_variable(is_high ? test->a : test->b) == variable &&
            (is_high ? test->b : test->a)->op == OP_NUMBER)
            return true;
    }
    return description->variables[variable].members.count;
}

static void measure_variable(const Instance *instance, int index, Buf *features)
{
    const Variable *variable = &instance->description->variables[index];
    Interval limits = {
        has_stated_limit(instance->description, index, false) ? variable->range.low : -UNBOUNDED,
        has_stated_limit(instance->description, index, true) ? variable->range.high : UNBOUNDED};
    Interval seen = {UNBOUNDED, -UNBOUNDED};

    FOR_EACH (value, &instance->columns[index])
        if ((*value < seen.low || *value > seen.high) &&
            !is_on_set_diagonal(instance, BIT(index), variable->scope,
                                (int)(value - instance->columns[index].items)))
            seen = (Interval){MIN(seen.low, *value), MAX(seen.high, *value)};
    if (seen.low < seen.high)
        add_feature(features, variable->name, variable->decimals, seen.low, limits);
    add_feature(features, variable->name, variable->decimals, seen.high, limits);
}

bool rule_sides(const Rule *rule, Str *small, Str *large)
{
    const char *sign = strpbrk(rule->text, "<>");

    if (!sign)
        return false;
    *(*sign == '<' ? small : large) = str_trim((Str){rule->text, (size_t)(sign - rule->text)});
    *(*sign == '<' ? large : small) = str_trim(str(sign + 1 + (sign[1] == '=')));
    return true;
}

/* Against a constant, the other side's value. Else the least room that is left, named as a
 * difference. */
static void measure_rule(const Instance *instance, const Rule *rule, Buf *features)
{
    const Expression *test = rule->test;
    Str small, large;
    AUTO(Evaluator) evaluator = {.instance = instance};
    bool is_high = test->b->op == OP_NUMBER, is_low = test->a->op == OP_NUMBER;
    Wide least = UNBOUNDED, gap = test->op == OP_LESS;

    if (!rule_sides(rule, &small, &large) || (is_high && test->a->op <= OP_VALUE) ||
        (is_low && test->b->op == OP_VALUE))
        return;
    for (int row = 0; row < instance_count(instance, test->scope); row++) {
        evaluator_move(&evaluator, test->scope, row);
        evaluator.is_missing = false;
        Wide room = evaluate(&evaluator, test->b) - evaluate(&evaluator, test->a);
        if (room < least && !evaluator.is_missing &&
            !is_on_set_diagonal(instance, test->variables, test->scope, row))
            least = room;
    }
    bool needs_brackets = str_contains(small, "+") || str_contains(small, "-");
    AUTO(Text) difference =
        text_format(needs_brackets ? "%.*s-(%.*s)" : "%.*s-%.*s", STR_ARGS(large), STR_ARGS(small));
    AUTO(Text) name = is_high || is_low ? str_copy(is_high ? small : large) : text_copy(difference);
    if (is_high)
        add_feature(features, name, test->a->decimals, test->b->number - least,
                    (Interval){-UNBOUNDED, test->b->number - gap});
    else
        add_feature(features, name, test->a->decimals, least + (is_low ? test->a->number : 0),
                    (Interval){gap + (is_low ? test->a->number : 0), UNBOUNDED});
}

int description_grid(const Description *description, int after)
{
    for (int i = after + 1; i < description->scope_count; i++) {
        const Scope *scope = &description->scopes[i];
        const Variable *length =
            scope->kind == SCOPE_LETTERS ? &description->variables[scope->count->variable] : NULL;
        if (length && description->scopes[scope->parent].kind == SCOPE_REPEAT && length->low &&
            expressions_equal(length->low, length->high))
            return i;
    }
    return NONE;
}

void instance_measure(const Instance *instance, Buf *features)
{
    const Description *description = instance->description;
    int grid = description_grid(description, ROOT),
        rows = grid == NONE ? ROOT : description->scopes[grid].parent;

    for (int i = 0; i < description->variable_count; i++)
        if (description->variables[i].kind != VARIABLE_LETTER &&
            description->variables[i].kind != VARIABLE_BIG &&
            !description->variables[i].words.count)
            measure_variable(instance, i, features);
    FOR_EACH (rule, &description->rules)
        if (!rule->is_implied && (rule->test->op == OP_LESS || rule->test->op == OP_AT_MOST))
            measure_rule(instance, rule, features);
    if (grid != NONE && description->scopes[rows].parent == ROOT &&
        instance_count(instance, rows) && variable_named(description, "rows") == NONE)
        buf_printf(features, "rows %d\ncolumns %d\n", instance_count(instance, rows),
                   instance_count(instance, grid) / instance_count(instance, rows));
}
