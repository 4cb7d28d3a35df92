#include "description/ranges.h"

#include "description/arithmetic.h"
#include "description/rules/number_class.h"

static const Interval TRUE = {1, 1}, FALSE = {0, 0}, EITHER = {0, 1};

static Interval meet(Interval a, Interval b)
{
    return (Interval){MAX(a.low, b.low), MIN(a.high, b.high)};
}

static Interval join(Interval a, Interval b)
{
    return (Interval){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static Interval point(Wide value)
{
    return (Interval){value, value};
}

static Interval truth(bool is_certain, bool is_possible)
{
    return is_certain ? TRUE : is_possible ? EITHER : FALSE;
}

/* For an operator that is monotonic in each operand. */
static Interval corners(Operator op, Interval a, Interval b)
{
    Interval low = join(point(wide_apply(op, a.low, b.low)), point(wide_apply(op, a.low, b.high)));

    return is_point(a) ? low
                       : join(low, join(point(wide_apply(op, a.high, b.low)),
                                        point(wide_apply(op, a.high, b.high))));
}

static Interval magnitudes(Interval a)
{
    return (Interval){wide_abs(wide_clamp(0, a)), MAX(wide_abs(a.low), wide_abs(a.high))};
}

static Interval combine(Operator op, Interval a, Interval b)
{
    if (is_point(a) && is_point(b))
        return point(wide_apply(op, a.low, b.low));
    switch (op) {
    case OP_DIVIDE:
        return b.low > 0 || b.high < 0 ? corners(op, a, b) : EVERYTHING;
    case OP_REMAINDER:
        return b.low > 0 ? (Interval){0, b.high - 1} : EVERYTHING;
    case OP_POWER:
        if (a.low > 0 && b.low >= 0)
            return corners(op, a, b);
        return is_point(b) && b.low >= 0 ? corners(op, b.low % 2 ? a : magnitudes(a), b)
                                         : EVERYTHING;
    case OP_GCD:
        return (Interval){0, MAX(magnitudes(a).high, magnitudes(b).high)};
    case OP_ABS:
        return magnitudes(a);
    case OP_LESS:
    case OP_AT_MOST:
        return truth(a.high + (op == OP_LESS) <= b.low, a.low + (op == OP_LESS) <= b.high);
    case OP_EQUAL:
    case OP_UNEQUAL:
        return a.low <= b.high && b.low <= a.high ? EITHER : point(op == OP_UNEQUAL);
    default:
        return corners(op, a, b);
    }
}

static bool is_known(const Ranges *ranges, const Expression *expression)
{
    return ranges->evaluator && !(expression->variables & ~ranges->finished) &&
           scope_within(ranges->description, ranges->active, expression->scope) &&
           (expression->scope != ranges->active || !ranges->is_any_row) &&
           (!is_aggregate(expression) ||
            !scope_within(ranges->description, ranges->active, expression->over));
}

static bool is_at_row(const Ranges *ranges, int scope)
{
    return ranges->evaluator && !ranges->is_any_row && scope == ranges->active;
}

/* The element's row if that is certain, or NONE. */
static int element_row(Ranges *ranges, const Expression *element)
{
    int scope = ranges->description->variables[element->variable].scope;
    int outer = ranges->description->scopes[scope].parent;
    Interval position = range_of(ranges, element->a),
             line = element->b ? range_of(ranges, element->b) : FALSE;

    if (!ranges->evaluator || !is_point(position) || !is_point(line) ||
        !(is_at_row(ranges, scope) || (ranges->finished >> element->variable & 1)))
        return NONE;
    if (!scope_within(ranges->description, ranges->active,
                      element->b ? ranges->description->scopes[outer].parent : outer))
        return NONE;
    int row = evaluate_element_row(ranges->evaluator, element, line.low, position.low);
    ranges->is_vacuous |= row == NONE;
    return row;
}

static Interval element_range(Ranges *ranges, const Expression *element)
{
    const Variable *variable = &ranges->description->variables[element->variable];
    int row = element_row(ranges, element);

    if (row == NONE)
        return EVERYTHING; /* It may not exist. */
    int ahead =
        variable->scope == ranges->active ? row - ranges->evaluator->rows[variable->scope] : -1;
    return ahead < 0 ? point(ranges->evaluator->instance->columns[element->variable].items[row])
           : ahead   ? variable->range
                     : ranges->values[element->variable];
}

static Interval row_count(Ranges *ranges, int scope)
{
    Interval count = range_of(ranges, ranges->description->scopes[scope].count);

    return (Interval){MAX(count.low, 0), MAX(count.high, 0)};
}

static Interval seen_range(Ranges *ranges, const Expression *seen)
{
    Interval choice = ranges->values[seen->variable];

    if (!is_at_row(ranges, seen->scope))
        return (Interval){
            0, row_count(ranges, scope_repetition(ranges->description, seen->scope)).high};
    Wide before = evaluate_seen_before(ranges->evaluator, seen);
    return combine(OP_ADD, point(before), combine(OP_EQUAL, choice, point(seen->number)));
}

/* Whether the sum is of values that all differ. */
static bool adds_distinct_values(const Ranges *ranges, const Expression *sum)
{
    FOR_EACH (property, &ranges->description->properties)
        if (property_separates(property, sum->a))
            return true;
    return false;
}

/* Of so many different values, none of them below `least`. */
static Wide least_distinct_sum(Wide count, Wide least)
{
    return wide_apply(OP_ADD, wide_multiply(count, least), wide_multiply(count, count - 1) / 2);
}

static Interval sum_range(const Ranges *ranges, const Expression *sum, Interval count,
                          Interval term)
{
    Interval total = corners(OP_MULTIPLY, count, term);

    if (!adds_distinct_values(ranges, sum))
        return total;
    if (term.low >= 0 || is_point(count))
        total.low = least_distinct_sum(count.low, term.low);
    if (is_point(count))
        total.high = -least_distinct_sum(count.low, -term.high);
    return total;
}

static bool has_singled_row(const Ranges *ranges, const Expression *aggregate)
{
    return ranges->others &&
           scope_within(ranges->description, ranges->singled_out, aggregate->over);
}

/* The aggregate's term in any of its rows, and not only in one that is singled out. */
static Interval any_term(Ranges *ranges, const Expression *aggregate)
{
    const Description *description = ranges->description;
    Interval values[MOST_VARIABLES];

    if (!has_singled_row(ranges, aggregate))
        return range_of(ranges, aggregate->a);
    for (int i = 0; i < description->variable_count; i++)
        values[i] = scope_within(description, description->variables[i].scope, aggregate->over)
                        ? ranges->others[i]
                        : ranges->values[i];
    return range_of(&(Ranges){description, values, .active = NONE}, aggregate->a);
}

/* The row that is singled out, together with the rest. */
static Interval singled_range(Ranges *ranges, const Expression *aggregate, Interval count)
{
    Interval own = range_of(ranges, aggregate->a), any = any_term(ranges, aggregate),
             rest = {MAX(count.low - 1, 0), MAX(count.high - 1, 0)};

    if (aggregate->op == OP_SUM)
        return corners(OP_ADD, own, sum_range(ranges, aggregate, rest, any));
    if (aggregate->op == OP_PRODUCT)
        return any.low > 0 ? corners(OP_MULTIPLY, own, corners(OP_POWER, any, rest)) : EVERYTHING;
    return rest.high ? corners(aggregate->op == OP_LEAST ? OP_MIN : OP_MAX, own, any) : own;
}

static Interval aggregate_range(Ranges *ranges, const Expression *expression)
{
    /* The intervals are those of one of its rows, and say nothing of the others. */
    if (expression->op == OP_HASH ||
        (is_at_row(ranges, ranges->active) &&
         scope_within(ranges->description, ranges->active, expression->over)))
        return EVERYTHING;
    Interval count = row_count(ranges, expression->over);
    if (has_singled_row(ranges, expression))
        return singled_range(ranges, expression, count);
    Interval term = range_of(ranges, expression->a);
    if (expression->op == OP_SUM)
        return sum_range(ranges, expression, count, term);
    if (expression->op == OP_PRODUCT)
        return term.low > 0 ? corners(OP_POWER, term, count) : EVERYTHING;
    return count.low ? term
                     : join(term, point(expression->op == OP_LEAST ? UNBOUNDED : -UNBOUNDED));
}

Interval range_of(Ranges *ranges, const Expression *expression)
{
    if (expression->op == OP_NUMBER)
        return point(expression->number);
    if (expression == ranges->watched)
        return EVERYTHING;
    if (is_known(ranges, expression)) {
        ranges->evaluator->is_missing = false;
        Wide value = evaluate(ranges->evaluator, expression);
        ranges->is_vacuous |= ranges->evaluator->is_missing;
        return point(value);
    }
    switch (expression->op) {
    case OP_VALUE:
        return ranges->values[expression->variable];
    case OP_MULTISET:
        return EVERYTHING;
    case OP_POSITION:
        return (Interval){1, MAX(1, row_count(ranges, expression->scope).high)};
    case OP_ELEMENT:
        return element_range(ranges, expression);
    case OP_SEEN:
        return seen_range(ranges, expression);
    case OP_AMONG:
        return EITHER;
    default:
        if (is_aggregate(expression))
            return aggregate_range(ranges, expression);
        return combine(expression->op, range_of(ranges, expression->a),
                       expression->b ? range_of(ranges, expression->b) : FALSE);
    }
}

static bool narrow_variable(Ranges *ranges, int index, Interval interval)
{
    const Variable *variable = &ranges->description->variables[index];
    const Numbers *members = &variable->members;

    interval = meet(interval, ranges->values[index]);
    if (members->count) {
        size_t first = numbers_rank(members, interval.low),
               end = numbers_rank(members, interval.high + 1);
        interval = first < end ? (Interval){members->items[first], members->items[end - 1]}
                               : (Interval){1, 0};
    }
    if (variable->number_class && interval.low != ranges->values[index].low)
        interval.low = variable->number_class->at_least(interval.low);
    if (variable->number_class && interval.high != ranges->values[index].high)
        interval.high = variable->number_class->at_most(interval.high);
    if (interval.low > interval.high)
        return false;
    if (ranges->description->scopes[variable->scope].depth < ranges->least_depth)
        return true;
    ranges->has_changed |=
        interval.low != ranges->values[index].low || interval.high != ranges->values[index].high;
    ranges->values[index] = interval;
    return true;
}

static bool is_finite(Wide bound)
{
    return wide_abs(bound) < UNBOUNDED / 2;
}

static Wide divide_up(Wide a, Wide b)
{
    return -wide_divide(-a, b);
}

/* The values that give a product in the interval with some value of the other factor. */
static Interval factors(Interval product, Interval other)
{
    if (other.high < 0)
        return factors((Interval){-product.high, -product.low},
                       (Interval){-other.high, -other.low});
    other.low =
        other.low == 0 && other.high && (product.low > 0 || product.high < 0) ? 1 : other.low;
    if (other.low <= 0)
        return EVERYTHING;
    return (Interval){is_finite(product.low) ? MIN(divide_up(product.low, other.low),
                                                   divide_up(product.low, other.high))
                                             : -UNBOUNDED,
                      is_finite(product.high) ? MAX(wide_divide(product.high, other.low),
                                                    wide_divide(product.high, other.high))
                                              : UNBOUNDED};
}

/* The greatest number that keeps the power within the limit, as its base or its exponent. */
static Wide greatest_for_power(Wide fixed, bool is_base, Wide limit)
{
    Wide found = 0;

    for (Wide bit = (Wide)1 << (is_base ? 63 : 7); bit && is_finite(limit); bit /= 2)
        found |=
            (is_base ? wide_power(found | bit, fixed) : wide_power(fixed, found | bit)) <= limit
                ? bit
                : 0;
    return is_finite(limit) ? found : UNBOUNDED;
}

/* How many different values, none below `least` or below 0, fit into the total. */
static Wide most_distinct_values(Wide total, Wide least)
{
    Wide count = 0;

    for (Wide bit = (Wide)1 << 62; bit; bit /= 2)
        count |= least_distinct_sum(count | bit, least) <= total ? bit : 0;
    return count;
}

static bool narrow_sum(Ranges *ranges, const Expression *sum, Interval total)
{
    Interval count = row_count(ranges, sum->over), term = any_term(ranges, sum);
    const Expression *rows = ranges->description->scopes[sum->over].count;

    if (is_at_row(ranges, ranges->active) &&
        scope_within(ranges->description, ranges->active, sum->over))
        return true;
    Interval counts = {term.high > 0 && total.low > 0 ? divide_up(total.low, term.high) : 0,
                       term.low > 0 && is_finite(total.high) ? wide_divide(total.high, term.low)
                                                             : UNBOUNDED};
    if (term.low >= 0 && least_distinct_sum(count.high, term.low) > total.high &&
        adds_distinct_values(ranges, sum))
        counts.high = most_distinct_values(total.high, term.low);
    if (!range_narrow(ranges, rows, (Interval){counts.low ? counts.low : -UNBOUNDED, counts.high}))
        return false;
    /* One row has what the others leave. */
    Interval others =
        corners(OP_MULTIPLY, (Interval){MAX(count.low - 1, 0), MAX(count.high - 1, 0)}, term);
    int depth = ranges->least_depth;
    ranges->least_depth =
        count.low ? depth : MAX(depth, ranges->description->scopes[sum->over].depth);
    bool holds = range_narrow(ranges, sum->a, corners(OP_SUBTRACT, total, others)) || !count.low;
    ranges->least_depth = depth;
    return holds;
}

/* Only from above, and where every factor is positive. */
static bool narrow_product(Ranges *ranges, const Expression *product, Wide most)
{
    Interval count = row_count(ranges, product->over), term = any_term(ranges, product);

    if (term.low < 1 || !is_finite(most) ||
        (is_at_row(ranges, ranges->active) &&
         scope_within(ranges->description, ranges->active, product->over)))
        return true;
    if (term.low > 1 &&
        !range_narrow(ranges, ranges->description->scopes[product->over].count,
                      (Interval){-UNBOUNDED, greatest_for_power(term.low, false, most)}))
        return false;
    int depth = ranges->least_depth;
    ranges->least_depth =
        count.low ? depth : MAX(depth, ranges->description->scopes[product->over].depth);
    bool holds =
        range_narrow(ranges, product->a,
                     (Interval){-UNBOUNDED, most / wide_power(term.low, MAX(count.low - 1, 0))}) ||
        !count.low;
    ranges->least_depth = depth;
    return holds;
}

static bool narrow_unequal(Ranges *ranges, const Expression *side, Interval own, Interval other)
{
    return !is_point(other) || range_narrow(ranges, side,
                                            (Interval){own.low + (own.low == other.low),
                                                       own.high - (own.high == other.low)});
}

/* Each variable keeps what either side would leave it. */
static bool narrow_either(Ranges *ranges, const Expression *either)
{
    size_t size = (size_t)ranges->description->variable_count * sizeof(Interval);
    Interval before[MOST_VARIABLES], first[MOST_VARIABLES];
    bool had_changed = ranges->has_changed;

    memcpy(before, ranges->values, size);
    bool may_be_first = range_narrow(ranges, either->a, TRUE);
    memcpy(first, ranges->values, size);
    memcpy(ranges->values, before, size);
    bool may_be_second = range_narrow(ranges, either->b, TRUE);
    if (!may_be_second)
        memcpy(ranges->values, may_be_first ? first : before, size);
    for (int i = 0; may_be_first && may_be_second && i < ranges->description->variable_count; i++)
        ranges->values[i] = join(first[i], ranges->values[i]);
    ranges->has_changed = had_changed || memcmp(before, ranges->values, size) != 0;
    return may_be_first || may_be_second;
}

static bool narrow_test(Ranges *ranges, const Expression *test, bool holds, Interval a, Interval b)
{
    Operator op = test->op;

    if (op == OP_AND || op == OP_OR) {
        if ((op == OP_AND) == holds)
            return range_narrow(ranges, test->a, point(holds)) &&
                   range_narrow(ranges, test->b, point(holds));
        return !holds || ranges->watched || narrow_either(ranges, test);
    }
    if (op == OP_EQUAL || op == OP_UNEQUAL)
        return (op == OP_EQUAL) == holds
                   ? range_narrow(ranges, test->a, b) && range_narrow(ranges, test->b, a)
                   : narrow_unequal(ranges, test->a, a, b) && narrow_unequal(ranges, test->b, b, a);
    int gap = (op == OP_LESS) == holds;
    return holds ? range_narrow(ranges, test->a, (Interval){-UNBOUNDED, b.high - gap}) &&
                       range_narrow(ranges, test->b, (Interval){a.low + gap, UNBOUNDED})
                 : range_narrow(ranges, test->b, (Interval){-UNBOUNDED, a.high - gap}) &&
                       range_narrow(ranges, test->a, (Interval){b.low + gap, UNBOUNDED});
}

static bool narrow_operands(Ranges *ranges, const Expression *e, Interval wanted, Interval a,
                            Interval b)
{
    const Interval from = {wanted.low, UNBOUNDED}, up_to = {-UNBOUNDED, wanted.high};

    switch (e->op) {
    case OP_ADD:
        return range_narrow(ranges, e->a, corners(OP_SUBTRACT, wanted, b)) &&
               range_narrow(ranges, e->b, corners(OP_SUBTRACT, wanted, a));
    case OP_SUBTRACT:
        return range_narrow(ranges, e->a, corners(OP_ADD, wanted, b)) &&
               range_narrow(ranges, e->b, corners(OP_SUBTRACT, a, wanted));
    case OP_MULTIPLY:
        return range_narrow(ranges, e->a, factors(wanted, b)) &&
               range_narrow(ranges, e->b, factors(wanted, a));
    case OP_DIVIDE:
        return b.low <= 0 || range_narrow(ranges, e->a,
                                          combine(OP_ADD, corners(OP_MULTIPLY, wanted, b),
                                                  (Interval){0, b.high - 1}));
    case OP_REMAINDER:
        return !is_point(wanted) || !is_point(b) || b.low <= 0 || !is_finite(a.low) ||
               !is_finite(a.high) ||
               range_narrow(
                   ranges, e->a,
                   (Interval){a.low + wide_apply(OP_REMAINDER, wanted.low - a.low, b.low),
                              a.high - wide_apply(OP_REMAINDER, a.high - wanted.low, b.low)});
    case OP_POWER:
        if (is_point(a) && a.low > 1)
            return range_narrow(
                ranges, e->b,
                (Interval){-UNBOUNDED, greatest_for_power(a.low, false, wanted.high)});
        if (!is_point(b) || b.low < 1)
            return true;
        Wide root = greatest_for_power(b.low, true, wanted.high);
        return range_narrow(ranges, e->a, (Interval){b.low % 2 ? -UNBOUNDED : -root, root});
    case OP_MIN:
        return range_narrow(ranges, e->a, b.low > wanted.high ? wanted : from) &&
               range_narrow(ranges, e->b, a.low > wanted.high ? wanted : from);
    case OP_MAX:
        return range_narrow(ranges, e->a, b.high < wanted.low ? wanted : up_to) &&
               range_narrow(ranges, e->b, a.high < wanted.low ? wanted : up_to);
    case OP_ABS:
        return range_narrow(ranges, e->a,
                            (Interval){a.low > -wanted.low ? wanted.low : -wanted.high,
                                       a.high < wanted.low ? -wanted.low : wanted.high});
    case OP_GCD:
        return true;
    default:
        return !is_point(wanted) || narrow_test(ranges, e, wanted.low, a, b);
    }
}

bool range_narrow(Ranges *ranges, const Expression *expression, Interval interval)
{
    if (expression == ranges->watched) {
        ranges->allowed = meet(ranges->allowed, interval);
        return true;
    }
    bool is_plain = expression->op < OP_ADD || is_known(ranges, expression);
    Interval a = is_plain ? FALSE : range_of(ranges, expression->a),
             b = is_plain || !expression->b ? FALSE : range_of(ranges, expression->b);
    Interval now = is_plain ? range_of(ranges, expression) : combine(expression->op, a, b),
             wanted = meet(now, interval);

    if (ranges->is_vacuous)
        return true;
    if (wanted.low > wanted.high)
        return false;
    if (wanted.low == now.low && wanted.high == now.high)
        return true;
    if (!is_plain)
        return narrow_operands(ranges, expression, wanted, a, b);
    if (expression->op == OP_VALUE ||
        (expression->op == OP_ELEMENT &&
         is_at_row(ranges, ranges->description->variables[expression->variable].scope) &&
         element_row(ranges, expression) == ranges->evaluator->rows[ranges->active]))
        return narrow_variable(ranges, expression->variable, wanted);
    if (expression->op == OP_LEAST || expression->op == OP_MOST)
        return !row_count(ranges, expression->over).low || is_at_row(ranges, ranges->active) ||
               range_narrow(ranges, expression->a,
                            expression->op == OP_LEAST ? (Interval){wanted.low, UNBOUNDED}
                                                       : (Interval){-UNBOUNDED, wanted.high});
    if (expression->op == OP_PRODUCT)
        return narrow_product(ranges, expression, wanted.high);
    return expression->op != OP_SUM || narrow_sum(ranges, expression, wanted);
}

bool ranges_obey(Ranges *ranges, const Rule *rule)
{
    ranges->is_vacuous = false;
    bool holds = range_narrow(ranges, rule->test, TRUE);

    ranges->is_vacuous = false;
    ranges->culprit = holds ? ranges->culprit : rule;
    return holds;
}

/* `guards` has, for each scope, the innermost that holds it and may have no rows; or NONE. */
static bool guard(Ranges *ranges, const int *guards, int scope)
{
    ranges->least_depth =
        guards[scope] == NONE ? 0 : ranges->description->scopes[guards[scope]].depth;
    return !(ranges->emptied >> scope & 1);
}

/* Something in the scope cannot hold, so it must have no rows. */
static bool make_empty(Ranges *ranges, const int *guards, int scope)
{
    if (guards[scope] == NONE)
        return false;
    const Scope *empty = &ranges->description->scopes[guards[scope]];
    guard(ranges, guards, empty->parent);
    ranges->emptied |= empty->below;
    return range_narrow(ranges, empty->count, FALSE) || make_empty(ranges, guards, empty->parent);
}

bool ranges_sweep(Ranges *ranges, int top)
{
    const Description *description = ranges->description;
    int guards[MOST_SCOPES];
    bool holds = true;

    ranges->emptied = 0;
    guards[top] = NONE;
    for (int index = top + 1; index < description->scope_count && holds; index++) {
        const Scope *scope = &description->scopes[index];
        if (!scope_within(description, index, top))
            continue;
        guards[index] = index;
        if (!guard(ranges, guards, scope->parent))
            continue;
        if (!ranges->ignores_counts &&
            !range_narrow(ranges, scope->count, (Interval){0, UNBOUNDED}))
            holds = make_empty(ranges, guards, scope->parent);
        Interval count = row_count(ranges, index);
        ranges->emptied |= count.high ? 0 : scope->below;
        guards[index] = count.low ? guards[scope->parent] : index;
    }
    FOR_EACH (rule, &description->rules) {
        int scope = rule->test->scope;
        if (holds && scope_within(description, scope, top) && guard(ranges, guards, scope) &&
            !ranges_obey(ranges, rule))
            holds = make_empty(ranges, guards, scope);
    }
    ranges->least_depth = 0;
    return holds;
}
