#include "description/bounds.h"

#include "description/arithmetic.h"
#include "description/expression.h"
#include "description/ranges.h"

bool bounds_relate(const Description *description, Operator op, int a, int b)
{
    FOR_EACH (rule, &description->rules) {
        int left = expression_variable(rule->test->a), right = expression_variable(rule->test->b);
        if (rule->test->op == op &&
            ((left == a && right == b) || (op >= OP_EQUAL && left == b && right == a)))
            return true;
    }
    return false;
}

/* One that depends on the input says more than a constant. */
static const Expression *tighter(Description *description, const Expression *known,
                                 const Expression *other, bool is_high)
{
    if (!known || (other && known->op == OP_NUMBER && other->op != OP_NUMBER))
        return other;
    if (!other || expressions_equal(known, other) ||
        (known->op != OP_NUMBER && other->op == OP_NUMBER))
        return known;
    return expression_apply(description, is_high ? OP_MIN : OP_MAX, known, other);
}

/* In 1 <= l < r <= n, both get 1 and n: the range that they are drawn from. */
static const Expression *find_bound(Description *description, int index, bool is_high,
                                    Mask *visited)
{
    const Variable *variable = &description->variables[index];
    int repetition = scope_repetition(description, variable->scope);
    const Expression *direct = NULL, *inherited = NULL;

    *visited |= BIT(index);
    FOR_EACH (rule, &description->rules) {
        const Expression *test = rule->test;
        bool is_left = test->op == OP_EQUAL ? expression_variable(test->a) == index : is_high;
        if (test->op < OP_LESS || test->op > OP_EQUAL ||
            expression_variable(is_left ? test->a : test->b) != index)
            continue;
        const Expression *other = is_left ? test->b : test->a;
        int link = expression_variable(other);
        if (other->op == OP_NUMBER ||
            (!scope_within(description, other->scope, repetition) && !other->is_positional))
            direct = tighter(description, direct,
                             expression_plus(description, other,
                                             test->op != OP_LESS ? 0
                                             : is_high           ? -1
                                                                 : 1),
                             is_high);
        else if (link != NONE && !(*visited >> link & 1) && other->scope == variable->scope)
            inherited = tighter(description, inherited,
                                find_bound(description, link, is_high, visited), is_high);
    }
    return direct && (direct->op != OP_NUMBER || !inherited || inherited->op == OP_NUMBER)
               ? direct
               : inherited;
}

void bounds_find(Description *description)
{
    for (int i = 0; i < description->variable_count; i++) {
        description->variables[i].low = find_bound(description, i, false, &(Mask){0});
        description->variables[i].high = find_bound(description, i, true, &(Mask){0});
    }
}

void bounds_imply(Description *description, const Expression *a, Operator op, const Expression *b,
                  const char *text, Place place)
{
    const Expression *test = expression_apply(description, op, a, b);

    if (test)
        ARENA_PUSH(description->arena, &description->rules, (Rule){test, text, place, true});
}

void bounds_imply_remainder(Description *description, const Property *property, Wide modulus,
                            const Expression *like)
{
    const Expression *count = description->scopes[property->scope].count,
                     *divisor = expression_number(description, modulus, 0),
                     *remainder = expression_apply(description, OP_REMAINDER, like, divisor);

    for (size_t i = 0, known = description->rules.count; i <= known; i++) {
        const Expression *test = i < known ? description->rules.items[i].test : NULL,
                         *length = count;
        if (test && (test->op != OP_EQUAL ||
                     !(expressions_equal(test->a, count) || expressions_equal(test->b, count))))
            continue;
        if (test)
            length = expressions_equal(test->a, count) ? test->b : test->a;
        bounds_imply(description, expression_apply(description, OP_REMAINDER, length, divisor),
                     OP_EQUAL, remainder, property->text, property->place);
    }
}

static const Expression *width_of(Description *description, const Expression *low,
                                  const Expression *high)
{
    const Expression *difference = expression_apply(description, OP_SUBTRACT, high, low);

    return expression_make(
        description,
        (Expression){OP_ADD, difference, expression_number(description, 1, 0), .decimals = 0});
}

/* How many pairs there are of so many values: `same` is 1 if both may be equal and -1 if not. */
static const Expression *pairs_of(Description *description, const Expression *width, int same,
                                  bool is_ordered)
{
    const Expression *product =
        expression_apply(description, OP_MULTIPLY, width,
                         expression_plus(description, width, is_ordered ? MIN(same, 0) : same));

    return is_ordered ? product
                      : expression_apply(description, OP_DIVIDE, product,
                                         expression_number(description, 2, 0));
}

static bool are_related(const Description *description, Operator op, int a, int b)
{
    return bounds_relate(description, op, a, b) || bounds_relate(description, op, b, a);
}

/* Folds in what other rules say of the two ends. */
void bounds_imply_graph(Description *description, Property *graph)
{
    int u = graph->operands[0]->variable, v = graph->operands[1]->variable;
    bool is_sorted =
             are_related(description, OP_LESS, u, v) || are_related(description, OP_AT_MOST, u, v),
         is_directed = graph->edges & EDGES_DIRECTED;
    const Expression *count = description->scopes[graph->scope].count,
                     *width = width_of(description, graph->low, graph->high);
    const Property *distinct = property_of(description, PROPERTY_DISTINCT, u);

    if (are_related(description, OP_LESS, u, v) || bounds_relate(description, OP_UNEQUAL, u, v) ||
        (graph->edges & EDGES_ACYCLIC))
        graph->edges |= EDGES_NO_LOOPS;
    if (distinct && distinct->operand_count == 2 &&
        distinct == property_of(description, PROPERTY_DISTINCT, v) && (is_sorted || is_directed))
        graph->edges |= EDGES_NO_REPEATS;
    if (description->scopes[graph->scope].kind != SCOPE_REPEAT)
        return;
    if (graph->edges & EDGES_CONNECTED)
        bounds_imply(description, expression_plus(description, width, -1), OP_AT_MOST, count,
                     graph->text, graph->place);
    if ((graph->edges & EDGES_ACYCLIC) && !is_directed)
        bounds_imply(
            description, count, OP_LESS,
            expression_apply(description, OP_MAX, width, expression_number(description, 1, 0)),
            graph->text, graph->place);
    if (graph->edges & EDGES_NO_REPEATS)
        bounds_imply(description, count, OP_AT_MOST,
                     pairs_of(description, width, graph->edges & EDGES_NO_LOOPS ? -1 : 1,
                              is_directed && !is_sorted && !(graph->edges & EDGES_ACYCLIC)),
                     graph->text, graph->place);
    if ((graph->edges & EDGES_NO_REPEATS) && (graph->edges & EDGES_BIPARTITE)) {
        const Expression *across = expression_apply(
            description, OP_DIVIDE, expression_apply(description, OP_MULTIPLY, width, width),
            expression_number(description, 4, 0));
        bounds_imply(description, count, OP_AT_MOST,
                     is_directed && !is_sorted && !(graph->edges & EDGES_ACYCLIC)
                         ? expression_apply(description, OP_ADD, across, across)
                         : across,
                     graph->text, graph->place);
    }
    if (graph->edges & EDGES_NO_LOOPS)
        bounds_imply(description, graph->operands[0], OP_UNEQUAL, graph->operands[1], graph->text,
                     graph->place);
}

/* There must be as many different values, or tuples, as rows. */
void bounds_imply_distinct(Description *description, Property *property)
{
    const Expression *room = expression_number(description, 1, 0), *width = NULL;
    int first = property->operands[0]->variable,
        last = property->operands[property->operand_count - 1]->variable;

    for (int i = 0; i < property->operand_count; i++) {
        const Variable *variable = &description->variables[property->operands[i]->variable];
        if (property->operands[i]->op != OP_VALUE ||
            description->scopes[property->scope].kind != SCOPE_REPEAT ||
            (!variable->members.count && (!variable->low || !variable->high)))
            return;
        width = variable->members.count
                    ? expression_number(description, (Wide)variable->members.count, 0)
                    : width_of(description, variable->low, variable->high);
        room = expression_apply(description, OP_MULTIPLY, room, width);
    }
    bool is_strict = are_related(description, OP_LESS, first, last),
         is_sorted = is_strict || are_related(description, OP_AT_MOST, first, last);
    if (property->operand_count == 2 &&
        (is_sorted || bounds_relate(description, OP_UNEQUAL, first, last)) &&
        expressions_equal(description->variables[first].high, description->variables[last].high))
        room = pairs_of(description, width, is_sorted && !is_strict ? 1 : -1, !is_sorted);
    bounds_imply(description, description->scopes[property->scope].count, OP_AT_MOST, room,
                 property->text, property->place);
}

/* From 1 <= a <= n - i follows 1 <= n - i at the first and at the last position, if there are any.
 */
static void imply_at_ends(Description *description, Rule rule)
{
    const Expression *test = rule.test;
    const Scope *scope = &description->scopes[test->scope];

    if ((test->op != OP_LESS && test->op != OP_AT_MOST) || scope->kind != SCOPE_REPEAT)
        return;
    bool is_left = test->b->is_positional;
    int bounded = expression_variable(is_left ? test->a : test->b);
    if (bounded == NONE || !test->is_positional ||
        description->variables[bounded].scope != test->scope)
        return;
    const Expression *bound =
        is_left ? description->variables[bounded].low : description->variables[bounded].high;
    const Expression *ends[] = {expression_number(description, 1, 0), scope->count};
    for (size_t i = 0; i < COUNT(ends) && bound; i++) {
        const Expression *at_end =
            expression_at_position(description, is_left ? test->b : test->a, test->scope, ends[i]);
        rule.test = expression_make(description,
                                    (Expression){test->op, is_left ? bound : at_end,
                                                 is_left ? at_end : bound, .scope = test->scope});
        rule.is_implied = true;
        if (at_end->scope != test->scope && at_end->decimals == bound->decimals)
            ARENA_PUSH(description->arena, &description->rules, rule);
    }
}

/* For s == "END", or a count of that: the same with len(s) == 3, which is never less. Else NULL. */
static const Expression *by_length(Description *description, const Expression *expression)
{
    if (expression->op == OP_SUM) {
        const Expression *term = by_length(description, expression->a);
        return term ? expression_aggregate(description, OP_SUM, term, expression->over,
                                           expression->scope)
                    : NULL;
    }
    if (expression->op != OP_EQUAL || expression->a->op != OP_HASH || !expression->b->members.count)
        return NULL;
    return expression_apply(description, OP_EQUAL, description->scopes[expression->a->over].count,
                            expression_number(description, (Wide)expression->b->members.count, 0));
}

/* A string gets its length before its letters, so it must know what it is to spell. */
static void imply_lengths(Description *description, Rule rule)
{
    const Expression *test = rule.test, *lengths = by_length(description, test);

    if (lengths)
        bounds_imply(description, lengths->a, OP_EQUAL, lengths->b, rule.text, rule.place);
    else if (test->op == OP_EQUAL && (lengths = by_length(description, test->a)))
        bounds_imply(description, test->b, OP_AT_MOST, lengths, rule.text, rule.place);
    else if (test->op >= OP_LESS && test->op <= OP_EQUAL &&
             (lengths = by_length(description, test->b)))
        bounds_imply(description, test->a, MIN(test->op, OP_AT_MOST), lengths, rule.text,
                     rule.place);
}

/* Under max(a) - min(a) <= 10, at most 11 values can differ. */
static void imply_from_spread(Description *description, Rule rule)
{
    const Expression *test = rule.test, *spread = test->a;

    if (test->op < OP_LESS || test->op > OP_EQUAL || spread->op != OP_SUBTRACT ||
        spread->a->op != OP_MOST || spread->b->op != OP_LEAST ||
        !expressions_equal(spread->a->a, spread->b->a))
        return;
    FOR_EACH (property, &description->properties)
        if (property_separates(property, spread->a->a))
            bounds_imply(
                description,
                expression_plus(description, description->scopes[spread->a->over].count, -1),
                MIN(test->op, OP_AT_MOST), test->b, rule.text, rule.place);
}

static void add_implied_rules(Description *description)
{
    for (size_t i = 0, count = description->rules.count; i < count; i++) {
        imply_at_ends(description, description->rules.items[i]);
        imply_lengths(description, description->rules.items[i]);
        imply_from_spread(description, description->rules.items[i]);
    }
    FOR_EACH (property, &description->properties)
        if (property->type->imply)
            property->type->imply(description, property);
}

static bool sweep(Description *description, Ranges *ranges, Error *err)
{
    /* Enough to see through a chain of all the variables, and most short circles. */
    for (int left = MOST_VARIABLES + 100; left-- && ranges->has_changed;) {
        ranges->has_changed = false;
        if (ranges_sweep(ranges, ROOT) && !ranges->culprit)
            continue;
        if (!ranges->culprit)
            return description_error(description, description->layout.items.items[0].place, err,
                                     "the rules make a count negative");
        return description_error(description, ranges->culprit->place, err,
                                 "the rules cannot all hold: the others leave no value for %s",
                                 ranges->culprit->text);
    }
    return true;
}

static bool require_bounds(const Description *description, const Interval *values, Error *err)
{
    for (int i = 0; i < description->variable_count; i++) {
        const Variable *variable = &description->variables[i];
        bool lacks_high = values[i].high > INT64_MAX;
        Wide bound = lacks_high ? values[i].high : values[i].low;
        if (!lacks_high && values[i].low >= INT64_MIN)
            continue;
        if (variable->kind == VARIABLE_LENGTH)
            return description_error(
                description, variable->place, err,
                "the string %s has no longest length; add a rule such as %s <= 100",
                variable[1].name, variable->name);
        if (wide_abs(bound) < (Wide)1 << 120)
            return description_error(
                description, variable->place, err,
                variable->decimals
                    ? "%s does not fit in 64 bits with its decimals"
                    : "%s may pass 64 bits; give it two constant bounds, such as 1 and 10^100",
                variable->name);
        return description_error(description, variable->place, err,
                                 "%s has no %s bound; add a rule such as 1 <= %s <= 100, or one "
                                 "such as `%s in [a-z]` if it is no number",
                                 variable->name, lacks_high ? "upper" : "lower", variable->name,
                                 variable->name);
    }
    return true;
}

/* A string is not empty, unless a rule says how short it may be. */
static void bound_lengths(Description *description)
{
    for (int i = 0; i < description->variable_count; i++) {
        const Variable *length = &description->variables[i];
        bool has_least = false;
        FOR_EACH (rule, &description->rules)
            has_least |= !rule->is_implied &&
                         (expression_variable(rule->test->b) == i ||
                          (rule->test->op == OP_EQUAL && expression_variable(rule->test->a) == i));
        if (length->kind == VARIABLE_LENGTH && !has_least)
            ARENA_PUSH(
                description->arena, &description->rules,
                (Rule){expression_apply(description, OP_LESS, expression_number(description, 0, 0),
                                        expression_value(description, i)),
                       arena_keep(description->arena, text_format("0 < %s", length->name)),
                       length->place, false});
    }
}

/* Keeps the rows of nested repetitions within the limit, where their counts alone would not. */
static bool limit_rows(Description *description, Ranges *ranges, Error *err)
{
    for (int i = 1; i < description->scope_count; i++) {
        const Scope *scope = &description->scopes[i];
        const Expression *total =
            expression_aggregate(description, OP_SUM, scope->count, scope->parent, ROOT);
        Interval count = range_of(ranges, scope->count);
        int64_t shift;
        if (count.low > MOST_GENERATED_ROWS ||
            (count.high > MOST_GENERATED_ROWS + 1 &&
             expression_shifted_variable(scope->count, &shift) != NONE))
            return description_error(
                description, scope->place, err,
                "the rules allow more than %d values or lines here, which is the limit",
                MOST_GENERATED_ROWS);
        if (range_of(ranges, total).high > MOST_GENERATED_ROWS)
            bounds_imply(description, total, OP_AT_MOST,
                         expression_number(description, MOST_GENERATED_ROWS, 0),
                         "the limit of 20,000,000 values or lines in all", scope->place);
    }
    return true;
}

bool bounds_settle(Description *description, Error *err)
{
    Interval values[MOST_VARIABLES];
    Ranges ranges = {description, values, .active = NONE, .ignores_counts = true,
                     .has_changed = true};

    bound_lengths(description);
    bounds_find(description);
    for (int i = 0; i < description->variable_count; i++) {
        const Variable *variable = &description->variables[i];
        values[i] = variable->members.count
                        ? (Interval){variable->members.items[0],
                                     variable->members.items[variable->members.count - 1]}
                        : (Interval){variable->kind == VARIABLE_LENGTH ? 0 : -UNBOUNDED, UNBOUNDED};
    }
    if (!sweep(description, &ranges, err) ||
        (!description->is_draft && !require_bounds(description, values, err)))
        return false;
    for (int i = 0; i < description->variable_count; i++)
        description->variables[i].range =
            (Interval){MAX(values[i].low, INT64_MIN), MIN(values[i].high, INT64_MAX)};
    if (description->is_draft)
        return true;
    add_implied_rules(description);
    ranges.ignores_counts = false;
    ranges.has_changed = true;
    if (!sweep(description, &ranges, err) || !limit_rows(description, &ranges, err))
        return false;
    for (int i = 0; i < description->variable_count; i++)
        description->variables[i].range = values[i];
    ranges.has_changed = true;
    return sweep(description, &ranges, err);
}
