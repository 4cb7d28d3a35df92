#include "description/check.h"

#include "description/arithmetic.h"
#include "description/big/big_values.h"
#include "description/rules/group.h"
#include "description/rules/replay.h"
#include "description/rules/rule_matrix.h"

/* The same for a rule or a set that is about single values. */
static bool report_value(RuleChecker *checker, Violation violation)
{
    return is_on_set_diagonal(checker->instance, violation.variables, violation.scope,
                              violation.row) ||
           report_violation(checker, violation);
}

static bool report_rule(RuleChecker *checker, const Rule *rule, int row)
{
    return report_value(checker, (Violation){rule->test->scope, row, rule->test->variables, rule,
                                             rule->text, NULL, rule->place});
}

/* Most rules compare a variable with a value of an outer scope, which is worked out once for all
 * its rows. */
static bool check_bound(RuleChecker *checker, const Rule *rule)
{
    const Expression *test = rule->test;

    if (test->op != OP_LESS && test->op != OP_AT_MOST)
        return false;
    bool is_left = test->a->scope == test->scope;
    const Expression *own = is_left ? test->a : test->b, *bound = is_left ? test->b : test->a;
    if (own->op != OP_VALUE || bound->scope == test->scope)
        return false;
    const Numbers *column = &checker->instance->columns[own->variable];
    for (int outer = 0; outer < instance_count(checker->instance, bound->scope); outer++) {
        Span span = instance_within(checker->instance, test->scope, bound->scope, outer);
        evaluator_move(&checker->evaluator, bound->scope, outer);
        checker->evaluator.is_missing = false;
        Wide limit = evaluate(&checker->evaluator, bound) + (test->op != OP_LESS ? 0
                                                             : is_left           ? -1
                                                                                 : 1);
        for (int row = span.first;
             row < MIN(span.end, (int)column->count) && !checker->evaluator.is_missing; row++)
            if ((is_left ? column->items[row] > limit : column->items[row] < limit) &&
                !report_rule(checker, rule, row))
                return true;
    }
    return true;
}

static void check_rule(RuleChecker *checker, const Rule *rule)
{
    for (int row = 0; row < instance_count(checker->instance, rule->test->scope); row++) {
        evaluator_move(&checker->evaluator, rule->test->scope, row);
        checker->evaluator.is_missing = false;
        if (!evaluate(&checker->evaluator, rule->test) && !checker->evaluator.is_missing &&
            !report_rule(checker, rule, row))
            return;
    }
}

static void check_members(RuleChecker *checker, int index)
{
    const Variable *variable = &checker->instance->description->variables[index];
    const Numbers *column = &checker->instance->columns[index], *members = &variable->members;
    bool has_gaps = members->count &&
                    (uint64_t)members->items[members->count - 1] - (uint64_t)members->items[0] >=
                        members->count;

    for (size_t row = 0; row < column->count && members->count; row++) {
        int64_t value = column->items[row];
        if ((value < members->items[0] || value > members->items[members->count - 1] ||
             (has_gaps && !numbers_contain(members, value))) &&
            !report_value(checker, (Violation){variable->scope, (int)row, BIT(index), NULL,
                                               variable->set, "is not among", variable->place}))
            return;
    }
}

uint64_t property_key(Evaluator *evaluator, const Property *property)
{
    int64_t values[MOST_OPERANDS] = {0};
    uint64_t key = 0;

    for (int i = 0; i < property->operand_count; i++)
        values[i] = (int64_t)evaluate(evaluator, property->operands[i]);
    bool is_turned = property->kind == PROPERTY_GRAPH && !(property->edges & EDGES_DIRECTED) &&
                     values[0] > values[1];
    for (int i = 0; i < property->operand_count; i++)
        key = hash_step(key, values[i ^ is_turned]);
    return key;
}

static void check_property(RuleChecker *checker, const Property *property)
{
    for (int row = 0; row < instance_count(checker->instance, property->outer); row++) {
        Group group = group_at(&checker->evaluator, property, row);
        Blame blame = group_size(&group)
                          ? (Blame){property->scope, group.span.first, property_variables(property)}
                          : (Blame){property->outer, row, 0};
        const char *cause = property->type->check(&group, &blame);
        if (cause &&
            !report_violation(checker, (Violation){blame.scope, blame.row, blame.variables, NULL,
                                                   property->text, cause, property->place}))
            return;
    }
}

bool instance_check(const Instance *instance, bool is_whole, bool all, Violations *violations)
{
    const Description *description = instance->description;
    RuleChecker checker = {
        instance, {.instance = instance}, .all = all, .holds = true, .violations = violations};

    big_check(&checker, is_whole);
    for (int i = 0; i < description->variable_count; i++)
        check_members(&checker, i);
    FOR_EACH (rule, &description->rules)
        if (!rule->is_implied && (checker.holds || violations) &&
            (is_whole || !expression_has_aggregate(rule->test)) && !check_bound(&checker, rule))
            check_rule(&checker, rule);
    FOR_EACH (property, &description->properties)
        if (is_whole && (checker.holds || violations))
            check_property(&checker, property);
    if (checker.holds || violations)
        checker.holds &= replay_check(instance, all, violations);
    evaluator_free(&checker.evaluator);
    return checker.holds;
}

bool instance_has_counts(const Instance *instance)
{
    AUTO(Evaluator) evaluator = {.instance = instance};

    for (int index = 1; index < instance->description->scope_count; index++) {
        const Scope *scope = &instance->description->scopes[index];
        for (int row = 0; row < instance_count(instance, scope->parent); row++) {
            Span span = instance_children(instance, index, row);
            evaluator_move(&evaluator, scope->parent, row);
            if (evaluate(&evaluator, scope->count) != span.end - span.first)
                return false;
        }
    }
    return true;
}
