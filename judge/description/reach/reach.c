/* A gap is a part of a range, a member of a set or a branch that no input had. Before an end of a
 * range is called reachable, the rules are asked whether they leave it. Once a value is reported as
 * small it is held to what it had, so that what is small only because of it is not reported too. */
#include "description/reach/reach.h"

#include "base/wire.h"
#include "description/arithmetic.h"
#include "description/big/big_arithmetic.h"
#include "description/big/big_values.h"
#include "description/evaluate.h"
#include "description/generate/fill_plan.h"
#include "description/measure.h"
#include "description/reach/room.h"

enum {
    NEAR_PARTS =
        4, /* An end was nearly reached if no more than one such part of the way is left. */
    MOST_LISTED = 6,  /* Members in one sentence. */
    SMALL_VALUE = 10, /* A least value up to this is an edge case, which must occur exactly. */
};

/* Such as sum(n) <= 2e5 or n * m <= 1e6. The rules of innermost rows would cost too much. */
static bool limits_total(const Description *description, const Rule *rule)
{
    const Expression *test = rule->test;
    Str small, large;

    return !rule->is_implied && (test->op == OP_LESS || test->op == OP_AT_MOST) &&
           test->b->op == OP_NUMBER && !test->is_positional &&
           (test->a->op == OP_SUM || test->a->op == OP_ADD || test->a->op == OP_MULTIPLY) &&
           (test->scope == ROOT || description->scopes[test->scope].below != BIT(test->scope)) &&
           rule_sides(rule, &small, &large);
}

static void note_total(Extent *extent, Evaluator *evaluator, const Expression *total)
{
    for (int row = 0; row < instance_count(evaluator->instance, total->scope); row++) {
        evaluator_move(evaluator, total->scope, row);
        Wide value = evaluate(evaluator, total);
        extent_widen(extent, (Interval){value, value});
    }
}

/* Of a number that may pass 64 bits, only the sign is noted. Its length has an extent of its own.
 */
static void note_signs(Extent *extent, const Instance *instance, int variable)
{
    for (size_t row = 0; row < instance->columns[variable].count; row++) {
        int sign = big_sign(big_value(instance, variable, (int)row));
        extent_widen(extent, (Interval){sign, sign});
        extent->had_zero |= !sign;
    }
}

void reach_note(Reach *reach, const Instance *instance)
{
    const Description *description = instance->description;
    AUTO(Evaluator) evaluator = {.instance = instance};
    size_t totals = 0;

    reach->inputs++;
    for (int i = 0; i < description->scope_count; i++)
        reach->scopes |= instance_count(instance, i) ? BIT(i) : 0;
    for (int i = 0; i < description->variable_count; i++)
        if (description->variables[i].kind == VARIABLE_BIG)
            note_signs(extents_at(&reach->variables, (size_t)i), instance, i);
        else
            extent_note(extents_at(&reach->variables, (size_t)i), &instance->columns[i],
                        description->variables[i].members.count);
    FOR_EACH (rule, &description->rules)
        if (limits_total(description, rule))
            note_total(extents_at(&reach->totals, totals++), &evaluator, rule->test->a);
}

void reach_pack(const Reach *reach, Buf *message)
{
    WIRE_PUT(message, reach->inputs);
    WIRE_PUT(message, reach->scopes);
    extents_pack(&reach->variables, message);
    extents_pack(&reach->totals, message);
}

void reach_unpack(Reach *reach, Str *message)
{
    Reach packed;

    WIRE_GET(message, packed.inputs);
    WIRE_GET(message, packed.scopes);
    reach->inputs += packed.inputs;
    reach->scopes |= packed.scopes;
    extents_unpack(&reach->variables, message);
    extents_unpack(&reach->totals, message);
}

void reach_free(Reach *reach)
{
    extents_free(&reach->variables);
    extents_free(&reach->totals);
    *reach = (Reach){0};
}

typedef struct {
    const Reach *reach;
    const Description *description;
    Room allowed; /* By the rules. */
    Room held;    /* By the rules and the gaps so far. */
    Mask uncertain, stayed_small;
    Strings *gaps;
} GapFinder;

/* A number or a total that had values. */
typedef struct {
    Str name;
    Expression expression;
    Interval seen, bounds;
} Quantity;

static bool is_uncertain(const GapFinder *finder, const Quantity *quantity)
{
    return quantity->expression.variables & finder->uncertain;
}

static void say_of_end(const GapFinder *finder, const Quantity *quantity, bool is_high)
{
    Wide seen = is_high ? quantity->seen.high : quantity->seen.low;
    Wide end = room_farthest(&finder->allowed, &quantity->expression, seen,
                             is_high ? quantity->bounds.high : quantity->bounds.low);
    Buf text = {0};

    buf_append(&text, quantity->name);
    if (!is_high && seen >= 0 && end < 0) {
        buf_append(&text, str(" was never negative"));
    } else {
        buf_append(&text, str(is_high ? " never passed " : " was never below "));
        wide_print(&text, seen, quantity->expression.decimals, 0);
    }
    if (is_uncertain(finder, quantity))
        buf_append(&text, str("; other rules may keep it from its bound of "));
    else
        buf_append(&text, str(is_high ? ", and may reach " : ", and may be "));
    wide_print(&text, end, quantity->expression.decimals, 0);
    PUSH(finder->gaps, buf_take(&text));
}

/* The way to an end is counted from the other end, or from 0 if that is nearer. */
static bool is_far(Wide seen, Wide end, Wide other_end)
{
    return NEAR_PARTS * wide_abs(end - seen) > MIN(wide_abs(end - other_end), wide_abs(end));
}

static bool find_high_gap(const GapFinder *finder, const Quantity *quantity)
{
    Wide seen = quantity->seen.high;

    if (!is_far(seen,
                room_farthest(&finder->held, &quantity->expression, seen, quantity->bounds.high),
                quantity->bounds.low))
        return false;
    say_of_end(finder, quantity, true);
    return true;
}

static void find_low_gap(const GapFinder *finder, const Quantity *quantity)
{
    Wide seen = quantity->seen.low,
         end = room_farthest(&finder->held, &quantity->expression, seen, quantity->bounds.low);
    Wide width = quantity->bounds.high - end;
    bool is_edge_case = end >= 0 && end <= SMALL_VALUE;

    if (is_uncertain(finder, quantity) && end >= 0
            ? NEAR_PARTS * (seen - end) > width
            : (is_edge_case && seen > end) || is_far(seen, end, quantity->bounds.high))
        say_of_end(finder, quantity, false);
}

/* False for one that had no value, or that has a set instead of a range. */
static bool quantity_of(const GapFinder *finder, int index, Quantity *quantity)
{
    const Variable *variable = &finder->description->variables[index];
    const Extent *extent = &finder->reach->variables.items[index];

    *quantity = (Quantity){
        str(variable->kind == VARIABLE_COUNT ? "the number of repetitions" : variable->name),
        {OP_VALUE, .variable = index, .decimals = variable->decimals, .scope = variable->scope,
         .variables = BIT(index)},
        extent->seen,
        variable->range};
    return !extent_is_empty(extent) && !variable->members.count && variable->kind != VARIABLE_BIG;
}

static void find_small_values(GapFinder *finder, Mask variables)
{
    Quantity quantity;

    for (int i = 0; i < finder->description->variable_count; i++) {
        if (!(variables >> i & 1) || !quantity_of(finder, i, &quantity) ||
            !find_high_gap(finder, &quantity))
            continue;
        finder->stayed_small |= BIT(i);
        finder->held.values[i].high = quantity.seen.high;
    }
}

static void find_small_totals(const GapFinder *finder)
{
    const Extent *next = finder->reach->totals.items;
    Str limit;

    FOR_EACH (rule, &finder->description->rules) {
        if (!limits_total(finder->description, rule))
            continue;
        const Expression *test = rule->test;
        const Extent *extent = next++;
        Quantity total = {.expression = *test->a,
                          .seen = extent->seen,
                          .bounds = {-UNBOUNDED, test->b->number - (test->op == OP_LESS)}};
        if (!extent_is_empty(extent) && !(test->variables & finder->stayed_small) &&
            rule_sides(rule, &total.name, &limit))
            find_high_gap(finder, &total);
    }
}

static void find_low_values(const GapFinder *finder)
{
    Quantity quantity;

    for (int i = 0; i < finder->description->variable_count; i++) {
        if (!quantity_of(finder, i, &quantity))
            continue;
        find_low_gap(finder, &quantity);
        if (quantity.seen.low < 0 && quantity.bounds.high >= 0 &&
            !finder->reach->variables.items[i].had_zero && !is_uncertain(finder, &quantity) &&
            room_allows(&finder->held, &quantity.expression, (Interval){0, 0}))
            PUSH(finder->gaps, text_format("%.*s was never 0", STR_ARGS(quantity.name)));
    }
}

static void find_missing_signs(const GapFinder *finder, int index)
{
    const Variable *variable = &finder->description->variables[index];
    const Extent *extent = &finder->reach->variables.items[index];

    if (variable->kind != VARIABLE_BIG || extent_is_empty(extent) ||
        (finder->uncertain >> index & 1))
        return;
    int least = big_sign(variable->big.range.low), most = big_sign(variable->big.range.high);
    if (least < 0 && extent->seen.low >= 0)
        PUSH(finder->gaps, text_format("%s was never negative", variable->name));
    if (most > 0 && extent->seen.high <= 0)
        PUSH(finder->gaps, text_format("%s was never positive", variable->name));
    if (least <= 0 && most >= 0 && !extent->had_zero)
        PUSH(finder->gaps, text_format("%s was never 0", variable->name));
}

static void print_member(Buf *text, const Variable *variable, int64_t member)
{
    if (variable->kind == VARIABLE_LETTER)
        buf_printf(text, is_word_letter((int)member) ? "%c" : "\"%c\"", (int)member);
    else if (variable->words.count)
        buf_append(text, str(variable->words.items[member]));
    else
        wide_print(text, member, variable->decimals, 0);
}

/* A member that the rules exclude is named too: it was declared, so a rule may have a slip. */
static void find_missing_members(const GapFinder *finder, int index)
{
    const Variable *variable = &finder->description->variables[index];
    const Extent *extent = &finder->reach->variables.items[index];
    Numbers missing = {0};
    Buf text = {0};

    FOR_EACH (member, &variable->members)
        if (!extent_is_empty(extent) && !extent_had_member(extent, *member))
            PUSH(&missing, *member);
    if (!missing.count)
        return;
    if (variable->kind == VARIABLE_CHOICE)
        buf_append(&text, str("no line of `one of` started with "));
    else
        buf_printf(&text,
                   variable->kind == VARIABLE_LETTER ? "%s never held the letter "
                                                     : "%s was never ",
                   variable->name);
    for (size_t i = 0; i < MIN(missing.count, MOST_LISTED); i++) {
        if (i)
            buf_append(&text, str(i + 1 == missing.count ? " or " : ", "));
        print_member(&text, variable, missing.items[i]);
    }
    if (missing.count > MOST_LISTED)
        buf_printf(&text, " or %zu more", missing.count - MOST_LISTED);
    PUSH(finder->gaps, buf_take(&text));
    free(missing.items);
}

static void find_unmet_conditions(const GapFinder *finder)
{
    const Description *description = finder->description;
    Mask choices = 0, had_rows = finder->reach->scopes;

    for (int i = 0; i < description->variable_count; i++)
        choices |= description->variables[i].kind == VARIABLE_CHOICE ? BIT(i) : 0;
    for (int i = ROOT + 1; i < description->scope_count; i++) {
        const Scope *scope = &description->scopes[i];
        if (scope->kind == SCOPE_BRANCH && !(scope->count->variables & choices) &&
            (had_rows >> scope->parent & 1) && !(had_rows >> i & 1))
            PUSH(finder->gaps, text_format("the `if` at %s:%d:%d never held", description->file,
                                           scope->place.line, scope->place.column));
    }
}

void reach_gaps(const Reach *reach, const Description *description, Strings *gaps)
{
    if (!reach->inputs)
        return;
    const FillPlan *plan = fill_plan_make(description);
    GapFinder finder = {reach,
                        description,
                        room_of(description),
                        room_of(description),
                        room_uncertain(description),
                        .gaps = gaps};
    Mask sizes = 0, tests = plan->tests == NONE ? 0 : BIT(plan->tests_count);

    for (int i = 0; i < description->variable_count; i++)
        sizes |= plan->variables[i].is_size ? BIT(i) : 0;
    find_small_values(&finder, sizes & ~tests);
    find_small_values(&finder, tests);
    for (int i = 0; i < description->variable_count; i++)
        find_missing_members(&finder, i);
    find_unmet_conditions(&finder);
    find_small_values(&finder, ~sizes);
    find_small_totals(&finder);
    find_low_values(&finder);
    for (int i = 0; i < description->variable_count; i++)
        find_missing_signs(&finder, i);
}
