#include "description/big/big_rules.h"

#include "description/arithmetic.h"
#include "description/big/big_arithmetic.h"
#include "description/big/big_constants.h"
#include "description/big/big_exactness.h"
#include "description/expression.h"

/* Numbers that may be longer have sizes, as strings do. */
enum { MOST_PLAIN_DIGITS = 40 };

static bool refuse(const Description *description, Mask variables, const char *text, Place place,
                   Error *err)
{
    int index = 0;

    while (!((variables & description->big_variables) >> index & 1))
        index++;
    const char *name = description->variables[index].name;
    return description_error(description, place, err,
                             "%s may pass 64 bits, so %s cannot use it. Such a number can be "
                             "compared with one value, and stand in |%s| <= C, %s %% C == C, "
                             "%s %% C != C, len(%s) and distinct(%s), where C is a constant",
                             name, text, name, name, name, name, name);
}

static int big_named(const Description *description, const Expression *side)
{
    int variable = expression_variable(side);

    return variable != NONE && (description->big_variables >> variable & 1) ? variable : NONE;
}

/* The rule seen from one side: false unless that side has a form that is supported. */
static bool read_side(Description *description, const Rule *source, bool is_right, BigRule *rule)
{
    const Expression *test = source->test, *own = is_right ? test->b : test->a,
                     *other = is_right ? test->a : test->b;
    bool is_wrapped = own->op == OP_ABS || own->op == OP_REMAINDER;

    *rule =
        (BigRule){*source,
                  big_named(description, is_wrapped ? own->a : own),
                  .other = other,
                  .is_absolute = own->op == OP_ABS,
                  .allows_less = test->op == OP_UNEQUAL || (test->op != OP_EQUAL && !is_right),
                  .allows_equal = test->op == OP_EQUAL || test->op == OP_AT_MOST,
                  .allows_greater = test->op == OP_UNEQUAL || (test->op != OP_EQUAL && is_right)};
    if (other->op == OP_NUMBER)
        rule->constant = big_constant_text(description, other);
    if (rule->variable == NONE || other->decimals || other->op == OP_HASH)
        return false;
    if (own->op == OP_ABS)
        return other->op == OP_NUMBER && rule->allows_less && !rule->allows_greater;
    if (own->op == OP_REMAINDER) {
        rule->modulus = (int64_t)wide_clamp(own->b->number, (Interval){0, INT64_MAX});
        return own->b->op == OP_NUMBER && rule->modulus == own->b->number && rule->modulus &&
               other->op == OP_NUMBER && rule->allows_less == rule->allows_greater;
    }
    /* Of two big numbers, the rule belongs to the later. */
    return !(other->variables & description->big_variables) ||
           (big_named(description, other) != NONE && other->variable < rule->variable);
}

/* Folds `x % modulus == residue` into the one congruence that the number has, by the Chinese
 * remainder theorem. */
static bool add_congruence(Description *description, const BigRule *rule, Error *err)
{
    BigNumber *big = &description->variables[rule->variable].big;
    Wide known = MAX(big->modulus, 1), wanted = rule->other->number, inverse;
    Wide common = wide_extended_gcd(known, rule->modulus, &inverse);
    Wide factor = rule->modulus / common;

    if (wanted < 0 || wanted >= rule->modulus || (wanted - big->residue) % common)
        return description_error(description, rule->source.place, err,
                                 "the rules cannot all hold: the others leave no value for %s",
                                 rule->source.text);
    if (known * factor > INT64_MAX)
        return description_error(description, rule->source.place, err,
                                 "with %s, the divisors have no common multiple within 64 bits",
                                 rule->source.text);
    big->residue +=
        (int64_t)(known *
                  wide_apply(OP_REMAINDER, (wanted - big->residue) / common * inverse, factor));
    big->modulus = (int64_t)(known * factor);
    if (big->modulus > 1) {
        BigRange *range = &big->range;
        Wide up = (Wide)big->residue - big_divide(NULL, range->low, big->modulus),
             down = (Wide)big_divide(NULL, range->high, big->modulus) - big->residue;
        range->low =
            big_constant_plus(description, range->low, wide_apply(OP_REMAINDER, up, big->modulus));
        range->high = big_constant_plus(description, range->high,
                                        -wide_apply(OP_REMAINDER, down, big->modulus));
    }
    return big_compare(big->range.low, big->range.high) <= 0 ||
           description_error(description, rule->source.place, err,
                             "the rules cannot all hold: the others leave no value for %s",
                             rule->source.text);
}

static void add_limit(Description *description, const Expression *small, const Expression *large,
                      Rule rule)
{
    if ((rule.test = expression_apply(description, OP_AT_MOST, small, large)))
        ARENA_PUSH(description->arena, &description->rules, rule);
}

static void note_length_rules(Description *description, BigNumber *big)
{
    FOR_EACH (rule, &description->rules) {
        const Expression *test = rule->test;
        if (rule->is_implied || !(test->variables >> big->length & 1))
            continue;
        big->is_sized = true;
        big->keeps_length |= (test->op != OP_LESS && test->op != OP_AT_MOST) ||
                             (test->b->variables >> big->length & 1);
    }
    for (int i = 1; i < description->scope_count; i++)
        big->keeps_length |= description->scopes[i].count->variables >> big->length & 1;
}

/* The ordinary rules by which the generator plans the number's length. */
static void bound_length(Description *description, int index)
{
    Variable *variable = &description->variables[index];
    BigRange range = variable->big.range;
    const Expression *length = expression_value(description, variable->big.length),
                     *handle = expression_value(description, index),
                     *zero = expression_number(description, 0, 0);
    size_t most = MAX(range.low.length, range.high.length),
           least = big_sign(range.low) * big_sign(range.high) > 0
                       ? MIN(range.low.length, range.high.length)
                       : 1;
    const char *text = arena_keep(
        description->arena, text_format("%zu <= len(%s) <= %zu", least, variable->name, most));
    Rule stated = {NULL, text, variable->place, false},
         implied = {NULL, "the limit of 20,000,000 digits in all", variable->place, true};

    note_length_rules(description, &variable->big);
    variable->big.is_sized |= most > MOST_PLAIN_DIGITS;
    add_limit(description, expression_number(description, (Wide)least, 0), length, stated);
    add_limit(description, length, expression_number(description, (Wide)most, 0), stated);
    add_limit(description, zero, handle, implied);
    add_limit(description, handle, zero, implied);
    if (variable->big.is_sized && variable->scope != ROOT)
        add_limit(description,
                  expression_aggregate(description, OP_SUM, length, variable->scope, ROOT),
                  expression_number(description, MOST_GENERATED_ROWS, 0), implied);
}

/* Of two numbers that are not negative, the smaller is no longer. */
static void order_lengths(Description *description, const BigRule *rule)
{
    int other = big_named(description, rule->other);

    if (other == NONE)
        return;
    const BigNumber *pair[] = {&description->variables[rule->variable].big,
                               &description->variables[other].big};
    for (int small = 0; small < 2; small++)
        if (!(small ? rule->allows_less : rule->allows_greater) && pair[0]->is_sized &&
            pair[1]->is_sized && !big_is_negative(pair[small]->range.low))
            add_limit(description, expression_value(description, pair[small]->length),
                      expression_value(description, pair[!small]->length),
                      (Rule){NULL, rule->source.text, rule->source.place, true});
}

static bool take_properties(Description *description, Error *err)
{
    size_t kept = 0;

    FOR_EACH (property, &description->properties) {
        Mask variables = property_variables(property);
        for (int i = 0; i < property->value_count; i++)
            variables |= property->values[i] ? property->values[i]->variables : 0;
        if (!(variables & description->big_variables))
            description->properties.items[kept++] = *property;
        else if (!strcmp(property->type->name, "distinct"))
            ARENA_PUSH(description->arena, &description->big_distincts, *property);
        else
            return refuse(description, variables, property->text, property->place, err);
    }
    description->properties.count = kept;
    return true;
}

static bool keep_from_multisets(const Description *description, Error *err)
{
    FOR_EACH (each, &description->steps) {
        const Step *step = *each;
        Mask variables = 0;
        FOR_EACH (rule, &step->before)
            variables |= rule->test->variables;
        FOR_EACH (rule, &step->after)
            variables |= rule->test->variables;
        FOR_EACH (effect, &step->effects)
            variables |=
                effect->member->variables | (effect->copies ? effect->copies->variables : 0);
        if (variables & description->big_variables)
            return refuse(description, variables, "a multiset",
                          description->scopes[step->scope].place, err);
    }
    return true;
}

bool big_take_rules(Description *description, Error *err)
{
    Mask big = description->big_variables;
    size_t kept = 0;

    if (!big_require_known(description, err) || !keep_from_multisets(description, err))
        return false;
    for (const Scope *scope = description->scopes;
         scope < description->scopes + description->scope_count; scope++)
        if (scope->count->variables & big)
            return refuse(description, scope->count->variables, "a count or a condition",
                          scope->place, err);
    FOR_EACH (source, &description->rules) {
        const Expression *test = source->test;
        BigRule rule;
        if (!(test->variables & big)) {
            description->rules.items[kept++] = *source;
            continue;
        }
        if (test->op < OP_LESS || test->op > OP_UNEQUAL ||
            !(read_side(description, source, false, &rule) ||
              read_side(description, source, true, &rule)))
            return refuse(description, test->variables, source->text, source->place, err);
        if (rule.modulus && rule.allows_equal && !add_congruence(description, &rule, err))
            return false;
        ARENA_PUSH(description->arena, &description->big_rules, rule);
    }
    description->rules.count = kept;
    for (int i = 0; i < description->variable_count; i++)
        if (big >> i & 1)
            bound_length(description, i);
    FOR_EACH (rule, &description->big_rules)
        order_lengths(description, rule);
    return take_properties(description, err);
}
