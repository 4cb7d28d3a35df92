#include "description/big/big_values.h"

#include "description/arithmetic.h"
#include "description/big/big_arithmetic.h"
#include "description/key_set.h"

/* Handle h is the text that ends at ends[h - 1]. One that is of nothing, such as 0, is zero. */
Str big_value(const Instance *instance, int variable, int row)
{
    const Numbers *ends = &instance->big_ends;
    int64_t handle = instance->columns[variable].items[row];

    if (handle <= 0 || (size_t)handle > ends->count)
        return (Str){"0", 1};
    int64_t start = handle > 1 ? ends->items[handle - 2] : 0;
    return (Str){instance->big_texts.data + start, (size_t)(ends->items[handle - 1] - start)};
}

int64_t big_keep(Instance *instance, Str number)
{
    buf_append(&instance->big_texts, number);
    PUSH(&instance->big_ends, (int64_t)instance->big_texts.length);
    return (int64_t)instance->big_ends.count;
}

void big_set(Instance *instance, int variable, int row, Str number)
{
    instance->columns[variable].items[row] = big_keep(instance, number);
    instance->columns[instance->description->variables[variable].big.length].items[row] =
        (int64_t)number.length;
}

static bool is_big(const Description *description, const Expression *expression)
{
    return expression->variables & description->big_variables;
}

static Str current_value(Evaluator *evaluator, int variable)
{
    const Instance *instance = evaluator->instance;
    int row = evaluator->rows[instance->description->variables[variable].scope];

    if ((size_t)row < instance->columns[variable].count)
        return big_value(instance, variable, row);
    evaluator->is_missing = true;
    return str("0");
}

Str big_other_side(Evaluator *evaluator, const BigRule *rule, Buf *spare)
{
    if (rule->constant.length)
        return rule->constant;
    if (is_big(evaluator->instance->description, rule->other))
        return current_value(evaluator, rule->other->variable);
    big_from_wide(spare, evaluate(evaluator, rule->other));
    return buf_view(spare);
}

bool big_rule_allows(const BigRule *rule, Str number, Str other)
{
    int order = rule->modulus ? big_divide(NULL, number, rule->modulus) != rule->other->number
                              : big_compare(rule->is_absolute ? big_abs(number) : number, other);

    return order < 0 ? rule->allows_less : order > 0 ? rule->allows_greater : rule->allows_equal;
}

uint64_t big_key(Evaluator *evaluator, const Property *distinct, int except)
{
    uint64_t key = 0;

    for (int i = 0; i < distinct->operand_count; i++) {
        const Expression *operand = distinct->operands[i];
        if (!is_big(evaluator->instance->description, operand))
            key = hash_step(key, (int64_t)evaluate(evaluator, operand));
        else if (operand->variable != except)
            key = big_hash(key, current_value(evaluator, operand->variable));
    }
    return key;
}

static void check_rule(RuleChecker *checker, const BigRule *rule)
{
    const Rule *source = &rule->source;
    Evaluator *evaluator = &checker->evaluator;
    AUTO(Buf) spare = {0};

    for (int row = 0; row < instance_count(checker->instance, source->test->scope); row++) {
        evaluator_move(evaluator, source->test->scope, row);
        evaluator->is_missing = false;
        if (!big_rule_allows(rule, current_value(evaluator, rule->variable),
                             big_other_side(evaluator, rule, &spare)) &&
            !evaluator->is_missing &&
            !report_violation(checker,
                              (Violation){source->test->scope, row, source->test->variables, NULL,
                                          source->text, "breaks the rule", source->place}))
            return;
    }
}

static void check_distinct(RuleChecker *checker, const Property *distinct)
{
    int outer = distinct->outer;
    AUTO(KeySet) keys = {0};
    Mask variables = property_variables(distinct);

    for (int outer_row = 0; outer_row < instance_count(checker->instance, outer); outer_row++) {
        Span span = instance_within(checker->instance, distinct->scope, outer, outer_row);
        key_set_reset(&keys, (size_t)(span.end - span.first));
        for (int row = span.first; row < span.end; row++) {
            evaluator_move(&checker->evaluator, distinct->scope, row);
            if (!key_set_add(&keys, big_key(&checker->evaluator, distinct, NONE)) &&
                !report_violation(checker,
                                  (Violation){distinct->scope, row, variables, NULL, distinct->text,
                                              "has occurred before, against", distinct->place}))
                return;
        }
    }
}

/* No text breaks this, but an edit of the hidden length alone does. */
static void check_lengths(RuleChecker *checker, int index)
{
    const Variable *variable = &checker->instance->description->variables[index];
    const Numbers *lengths = &checker->instance->columns[variable->big.length];

    for (int row = 0; row < (int)lengths->count; row++)
        if (lengths->items[row] != (int64_t)big_value(checker->instance, index, row).length &&
            !report_violation(checker, (Violation){variable->scope, row, BIT(index), NULL,
                                                   "its length", "does not have", variable->place}))
            return;
}

void big_check(RuleChecker *checker, bool is_whole)
{
    const Description *description = checker->instance->description;

    if (!description->big_variables)
        return;
    for (int i = 0; i < description->variable_count; i++)
        if (description->big_variables >> i & 1)
            check_lengths(checker, i);
    FOR_EACH (rule, &description->big_rules)
        if (is_whole || !expression_has_aggregate(rule->other))
            check_rule(checker, rule);
    FOR_EACH (distinct, &description->big_distincts)
        if (is_whole)
            check_distinct(checker, distinct);
}
