#include "description/big_rules.h"

#include "description/arithmetic.h"
#include "description/big_arithmetic.h"
#include "description/big_constants.h"
#include "description/expression.h"
#include "description/parse_expression.h"
#include "description/ranges.h"

/* An interval's end beyond this may have come from UNBOUNDED. */
#define TRUSTED (UNBOUNDED >> 5)
/* Numbers that may be longer have sizes, as strings do. */
enum { MOST_PLAIN_DIGITS = 40 };

static bool has_big_constant(const Expression *expression)
{
    return expression && (is_big_constant(expression) || has_big_constant(expression->a) ||
                          has_big_constant(expression->b));
}

static Str shifted(const Description *description, Str number, Wide by)
{
    Buf text = {0};

    if (!by || !number.length)
        return number;
    buf_set(&text, number);
    big_shift(&text, by);
    return str(arena_keep(description->arena, buf_take(&text)));
}

static Str negated(const Description *description, Str number)
{
    Buf text = {0};

    big_subtract(&text, str("0"), number);
    return str(arena_keep(description->arena, buf_take(&text)));
}

/* An empty bound is none. */
static void tighten(Str *bound, Str other, int direction)
{
    if (other.length && (!bound->length || big_compare(other, *bound) == direction))
        *bound = other;
}

typedef struct {
    const Description *description;
    BigRange ranges[MOST_VARIABLES];
} BoundFinder;

static BigRange range_of_side(const BoundFinder *finder, const Expression *side)
{
    if (side->op == OP_VALUE)
        return finder->ranges[side->variable];
    Str text = side->op == OP_NUMBER ? big_constant_text(finder->description, side) : (Str){0};
    return (BigRange){text, text};
}

/* From small + gap <= large. Only a bound that gets tighter is copied, since it may be long. */
static void follow(BoundFinder *finder, const Expression *small, const Expression *large, int gap)
{
    const Description *description = finder->description;
    Str high = range_of_side(finder, large).high, low = range_of_side(finder, small).low;
    int below = expression_variable(small->op == OP_ABS ? small->a : small),
        above = expression_variable(large);

    if (small->decimals || large->decimals)
        return;
    if (below != NONE && high.length) {
        BigRange *range = &finder->ranges[below];
        if (!range->high.length || big_compare(high, range->high) < gap)
            range->high = shifted(description, high, -gap);
        if (small->op == OP_ABS && (!range->low.length || range->low.length > high.length ||
                                    big_compare(big_abs(range->low), high) > -gap))
            tighten(&range->low, negated(description, shifted(description, high, -gap)), 1);
    }
    if (above != NONE && low.length &&
        (!finder->ranges[above].low.length || big_compare(low, finder->ranges[above].low) > -gap))
        finder->ranges[above].low = shifted(description, low, gap);
}

/* The intervals find the bounds that they can hold, and chains of comparisons carry the others. */
static void find_bounds(BoundFinder *finder, Description *trial)
{
    enum { LONGEST_CHAIN = 12 };
    Interval values[MOST_VARIABLES];
    Ranges ranges = {trial, values, .active = NONE, .ignores_counts = true, .has_changed = true};
    Rules all = trial->rules;
    bool has_any = false;

    trial->rules = (Rules){0};
    FOR_EACH (rule, &all)
        if (!has_big_constant(rule->test))
            ARENA_PUSH(trial->arena, &trial->rules, *rule);
    for (int i = 0; i < trial->variable_count; i++) {
        const Numbers *members = &trial->variables[i].members;
        values[i] = members->count
                        ? (Interval){members->items[0], members->items[members->count - 1]}
                        : (Interval){trial->variables[i].kind == VARIABLE_LENGTH ? 0 : -UNBOUNDED,
                                     UNBOUNDED};
    }
    for (int left = MOST_VARIABLES; left-- && ranges.has_changed;) {
        ranges.has_changed = false;
        if (!ranges_sweep(&ranges, ROOT))
            return;
    }
    for (int i = 0; i < trial->variable_count; i++)
        has_any |= values[i].low < INT64_MIN || values[i].high > INT64_MAX;
    for (int i = 0; i < trial->variable_count && has_any; i++) {
        Expression low = {OP_NUMBER, .number = values[i].low},
                   high = {OP_NUMBER, .number = values[i].high};
        if (low.number > -TRUSTED)
            finder->ranges[i].low = big_constant_text(trial, &low);
        if (high.number < TRUSTED)
            finder->ranges[i].high = big_constant_text(trial, &high);
    }
    for (int round = 0; round < MIN(LONGEST_CHAIN, trial->variable_count) && has_any; round++)
        FOR_EACH (rule, &all) {
            const Expression *test = rule->test;
            if (test->op == OP_LESS || test->op == OP_AT_MOST || test->op == OP_EQUAL)
                follow(finder, test->a, test->b, test->op == OP_LESS);
            if (test->op == OP_EQUAL)
                follow(finder, test->b, test->a, 0);
        }
}

/* What that means is not known until the number is known to be big or not. */
static bool has_length_of_number(const Description *description, Phrase tokens)
{
    for (const InputToken *token = tokens.at; token + 2 < tokens.end; token++) {
        int variable = token_says(token, "len") ? variable_named(description, token[2].text) : NONE;
        if (variable != NONE && description->variables[variable].kind == VARIABLE_NUMBER)
            return true;
    }
    return false;
}

static bool has_unknown_constant(const Expression *expression)
{
    return expression &&
           ((is_big_constant(expression) && !expression->digits.length) ||
            has_unknown_constant(expression->a) || has_unknown_constant(expression->b));
}

static bool require_known_constants(const Description *description, Error *err)
{
    FOR_EACH (rule, &description->rules)
        if (has_unknown_constant(rule->test))
            return description_error(
                description, rule->place, err,
                "a constant in %s cannot be worked out: it may have %d digits if it is a power of "
                "ten and fewer if not, and a divisor is from 1 to 2^63 - 1",
                rule->text, MOST_BIG_DIGITS);
    return true;
}

static bool require_plain_digits(const Description *description, Error *err)
{
    FOR_EACH (rule, &description->rules)
        for (int i = 0; i < description->variable_count && has_big_constant(rule->test); i++) {
            const Variable *variable = &description->variables[i];
            if ((rule->test->variables >> i & 1) && (variable->decimals || variable->width))
                return description_error(description, rule->place, err,
                                         "%s has decimals or a fixed width, so it must fit in 64 "
                                         "bits, and %s does not keep it there",
                                         variable->name, rule->text);
        }
    return true;
}

static bool make_big(Description *description, int index, BigRange range, Error *err)
{
    Variable *variable = &description->variables[index];

    if (big_compare(range.low, range.high) > 0)
        return description_error(description, variable->place, err,
                                 "the rules cannot all hold: they leave no value for %s",
                                 variable->name);
    if (description->variable_count == MOST_VARIABLES)
        return description_error(
            description, variable->place, err,
            "this is past the limit of %d names, in which a number past 64 bits counts twice",
            MOST_VARIABLES);
    variable->kind = VARIABLE_BIG;
    variable->big = (BigNumber){range, .length = description->variable_count++};
    description->variables[variable->big.length] =
        (Variable){arena_keep(description->arena, text_format("len(%s)", variable->name)),
                   VARIABLE_BIG_LENGTH, variable->scope, .place = variable->place};
    description->scopes[variable->scope].variables |= BIT(variable->big.length);
    description->big_variables |= BIT(index);
    return true;
}

bool big_declare(Description *description, const TokenLines *comparisons, Error *err)
{
    /* The rules are read into a copy. A mistake in one is reported when they are read in earnest.
     */
    Description *trial = arena_allocate(description->arena, 1, sizeof *trial);
    BoundFinder finder = {.description = description};
    Error later;

    *trial = *description;
    FOR_EACH (line, comparisons)
        if (!has_length_of_number(trial, line->tokens))
            parse_condition(trial, line->tokens, NONE, &trial->rules, &later);
    if (!require_known_constants(trial, err) || !require_plain_digits(trial, err))
        return false;
    find_bounds(&finder, trial);
    for (int i = 0, count = description->variable_count; i < count; i++) {
        const Variable *variable = &description->variables[i];
        BigRange range = finder.ranges[i];
        if (variable->kind == VARIABLE_NUMBER && !variable->decimals && !variable->width &&
            !variable->members.count && range.low.length && range.high.length &&
            (big_to_wide(range.low) < INT64_MIN || big_to_wide(range.high) > INT64_MAX) &&
            !make_big(description, i, range, err))
            return false;
    }
    return true;
}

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
    Wide known = MAX(big->modulus, 1), wanted = rule->other->number, common = known,
         next = rule->modulus, inverse = 1, next_inverse = 0;

    while (next) { /* Euclid's algorithm, which keeps inverse × known ≡ common. */
        Wide quotient = common / next, rest = common % next,
             rest_inverse = inverse - quotient * next_inverse;
        common = next;
        next = rest;
        inverse = next_inverse;
        next_inverse = rest_inverse;
    }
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
        range->low = shifted(description, range->low, wide_apply(OP_REMAINDER, up, big->modulus));
        range->high =
            shifted(description, range->high, -wide_apply(OP_REMAINDER, down, big->modulus));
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

    if (!require_known_constants(description, err) || !keep_from_multisets(description, err))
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

static bool stays_exact(Ranges *ranges, const Expression *expression)
{
    Interval range = range_of(ranges, expression);

    return !has_big_constant(expression) && range.low > -TRUSTED && range.high < TRUSTED;
}

/* A constant that was cut to UNBOUNDED still compares rightly with what stays below that. */
static bool is_exact(Ranges *ranges, const Expression *test)
{
    if (!has_big_constant(test))
        return true;
    if (test->op == OP_AND || test->op == OP_OR)
        return is_exact(ranges, test->a) && is_exact(ranges, test->b);
    return test->op >= OP_LESS && test->op <= OP_UNEQUAL &&
           ((is_big_constant(test->a) && stays_exact(ranges, test->b)) ||
            (is_big_constant(test->b) && stays_exact(ranges, test->a)));
}

static bool refuse_inexact(const Description *description, const char *text, Place place,
                           Error *err)
{
    return description_error(description, place, err,
                             "%s needs arithmetic past 2^120, which is the limit; only a name by "
                             "itself can be compared with a larger constant",
                             text);
}

bool big_require_exactness(const Description *description, Error *err)
{
    Interval values[MOST_VARIABLES];
    Ranges ranges = {description, values, .active = NONE};

    for (int i = 0; i < description->variable_count; i++)
        values[i] = description->variables[i].range;
    FOR_EACH (rule, &description->rules)
        if (!rule->is_implied && !is_exact(&ranges, rule->test))
            return refuse_inexact(description, rule->text, rule->place, err);
    FOR_EACH (rule, &description->big_rules)
        if (!rule->constant.length && !stays_exact(&ranges, rule->other))
            return refuse_inexact(description, rule->source.text, rule->source.place, err);
    for (int i = 1; i < description->scope_count; i++)
        if (!is_exact(&ranges, description->scopes[i].count))
            return refuse_inexact(description, "this", description->scopes[i].place, err);
    return true;
}
