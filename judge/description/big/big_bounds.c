#include "description/big/big_bounds.h"

#include "description/big/big_arithmetic.h"
#include "description/big/big_constants.h"
#include "description/big/big_exactness.h"
#include "description/expression.h"
#include "description/ranges.h"
#include "description/syntax/parse_expression.h"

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
            range->high = big_constant_plus(description, high, -gap);
        if (small->op == OP_ABS && (!range->low.length || range->low.length > high.length ||
                                    big_compare(big_abs(range->low), high) > -gap))
            tighten(&range->low, negated(description, big_constant_plus(description, high, -gap)),
                    1);
    }
    if (above != NONE && low.length &&
        (!finder->ranges[above].low.length || big_compare(low, finder->ranges[above].low) > -gap))
        finder->ranges[above].low = big_constant_plus(description, low, gap);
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

/* In k < n <= 2^63, it is only the rule with n that keeps k within 64 bits, and that rule is about
 * to be taken aside. */
static void bound_partners(Description *description, const Rules *rules, const BigRange *ranges)
{
    FOR_EACH (rule, rules)
        for (int side = 0; side < 2 && (rule->test->variables & description->big_variables);
             side++) {
            int index = expression_variable(side ? rule->test->b : rule->test->a);
            if (index == NONE || description->variables[index].kind != VARIABLE_NUMBER ||
                description->variables[index].decimals || !ranges[index].low.length ||
                !ranges[index].high.length)
                continue;
            const Expression *chain[] = {
                expression_number(description, big_to_wide(ranges[index].low), 0),
                expression_value(description, index),
                expression_number(description, big_to_wide(ranges[index].high), 0)};
            for (int i = 0; i < 2; i++)
                ARENA_PUSH(description->arena, &description->rules,
                           (Rule){expression_apply(description, OP_AT_MOST, chain[i], chain[i + 1]),
                                  rule->text, rule->place, true});
        }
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
    if (!big_require_known(trial, err) || !require_plain_digits(trial, err))
        return false;
    Rules rules = trial->rules;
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
    bound_partners(description, &rules, finder.ranges);
    return true;
}
