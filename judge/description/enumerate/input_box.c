/* The variables get their domains one after another: the number of tests, the sizes, and then the
 * rest. After each, the rules narrow the ranges of the others. One that has few values left, as a
 * vertex has in a small graph, keeps them all, and needs no mention in what is claimed. */
#include "description/enumerate/input_box.h"

#include "description/arithmetic.h"
#include "description/big/big_arithmetic.h"
#include "description/big/big_values.h"
#include "description/ranges.h"
#include "description/rules/number_class.h"
#include "description/rules/rule_matrix.h"

#include <strings.h>

/* A set of up to so many letters or words is never cut, since each tends to mean something. */
enum { FEW_LETTERS = 4, FEW_WORDS = 8 };
/* More primes are not listed: their range is walked. */
enum { MOST_LISTED_OF_CLASS = 256 };

static const Interval ANY_INT64 = {INT64_MIN, INT64_MAX};

Str big_origin(const Variable *variable)
{
    return big_clamp(str("0"), variable->big.range.low, variable->big.range.high);
}

static Wide from_origin(const Variable *variable, Str number)
{
    AUTO(Buf) distance = {0};

    big_subtract(&distance, number, big_origin(variable));
    return big_to_wide(buf_view(&distance));
}

static bool narrow(const BoxMaker *maker, Interval *values)
{
    Ranges ranges = {maker->certain, values, .active = NONE, .has_changed = true};

    for (int left = MOST_VARIABLES; left-- && ranges.has_changed;) {
        ranges.has_changed = false;
        if (!ranges_sweep(&ranges, ROOT))
            return false;
    }
    return true;
}

/* It is all that the input has besides the tests, and is called t or counts blocks with arrays. */
static int find_tests(const FillPlan *plan)
{
    const Description *description = plan->description;
    int count =
        description->scope_count > 1 ? expression_variable(description->scopes[1].count) : NONE;

    if (count == NONE || description->scopes[ROOT].variables != BIT(count) ||
        description->scopes[1].kind != SCOPE_REPEAT)
        return NONE;
    bool is_tests = !strcasecmp(description->variables[count].name, "t");
    for (int i = 2; i < description->scope_count; i++)
        is_tests |= plan->has_whole_tests && scope_within(description, i, 1) &&
                    description->scopes[i].kind == SCOPE_REPEAT;
    return is_tests ? count : NONE;
}

/* A variable's own `range` will not do: the rules that guide the generator have narrowed it, and
 * some of those leave out valid inputs. Nor may a rule narrow that does not hold in every row, as
 * where its element is missing, or on a diagonal that is set. */
void box_maker_open(BoxMaker *maker, const FillPlan *plan)
{
    const Description *description = plan->description;
    Mask with_diagonal = 0;

    *maker = (BoxMaker){plan, allocate(1, sizeof *description), .tests = find_tests(plan)};
    *maker->certain = *description;
    maker->certain->rules = (Rules){0};
    for (int i = 0; i < description->variable_count; i++) {
        const Variable *variable = &description->variables[i];
        const Numbers *members = &variable->members;
        Interval *range = &maker->ranges[i];
        *range = members->count ? (Interval){members->items[0], members->items[members->count - 1]}
                                : ANY_INT64;
        if (variable->number_class)
            range->low = MAX(range->low, variable->number_class->at_least(1));
        if (property_checked_by(description, check_diagonal, i)) {
            with_diagonal |= BIT(i);
            *range = variable->range;
        }
        if (variable->kind == VARIABLE_BIG)
            *range =
                (Interval){wide_clamp(from_origin(variable, variable->big.range.low), ANY_INT64),
                           wide_clamp(from_origin(variable, variable->big.range.high), ANY_INT64)};
    }
    FOR_EACH (rule, &description->rules)
        if (!rule->is_implied && !expression_has_element(rule->test) &&
            !(rule->test->variables & with_diagonal))
            PUSH(&maker->certain->rules, *rule);
    narrow(maker, maker->ranges);
}

void box_maker_close(BoxMaker *maker)
{
    if (maker->certain)
        free(maker->certain->rules.items);
    free(maker->certain);
    maker->certain = NULL;
}

/* The nearest value of its set or class, from this one on, in the direction 1 or -1. */
static Wide allowed_from(const Variable *variable, Wide value, int direction)
{
    const Numbers *members = &variable->members;

    if (members->count) {
        size_t rank = numbers_rank(members, value + (direction < 0)) - (direction < 0);
        return rank < members->count ? members->items[rank] : direction * UNBOUNDED;
    }
    if (variable->number_class)
        return (direction > 0 ? variable->number_class->at_least
                              : variable->number_class->at_most)(value);
    return value;
}

/* Moves up to `count` values from one end of `rest` to the list. */
static void take_end(const Variable *variable, Interval *rest, int direction, int64_t count,
                     Numbers *list)
{
    Wide *end = direction > 0 ? &rest->low : &rest->high;

    for (; rest->low <= rest->high; count--) {
        *end = allowed_from(variable, *end, direction);
        if (rest->low > rest->high || count <= 0)
            return;
        PUSH(list, (int64_t)*end);
        *end += direction;
    }
}

/* The `count` values that are nearest to 0, and `ends` more from each end. */
static Domain choose_values(const Variable *variable, Interval range, int64_t count, int64_t ends)
{
    Wide first = MAX(range.low, MIN(-(count - 1) / 2, range.high - count + 1));
    Domain domain = {{first, MIN(first + count - 1, range.high)}, .is_limited = true};
    bool is_sparse = variable->members.count || variable->number_class;
    Interval below = {range.low, first - 1}, above = {first, range.high};

    if (is_sparse || ends) {
        take_end(variable, &above, 1,
                 variable->number_class ? MIN(count, MOST_LISTED_OF_CLASS) : count, &domain.list);
        take_end(variable, &below, -1, count - (int64_t)domain.list.count, &domain.list);
    }
    if (variable->number_class && count > MOST_LISTED_OF_CLASS && above.low <= above.high) {
        free(domain.list.items);
        domain.list = (Numbers){0};
    }
    if (!domain.list.count) {
        domain.is_limited = domain.range.low > range.low || domain.range.high < range.high;
        return domain;
    }
    take_end(variable, &below, 1, ends, &domain.list);
    take_end(variable, &above, -1, ends, &domain.list);
    SORT(&domain.list, numbers_order);
    domain.range = (Interval){domain.list.items[0], domain.list.items[domain.list.count - 1]};
    domain.is_limited = below.low <= below.high || above.low <= above.high;
    return domain;
}

static bool is_in_equation(const Description *description, int index)
{
    FOR_EACH (rule, &description->rules)
        if (rule->test->op == OP_EQUAL && (expression_variable(rule->test->a) == index ||
                                           expression_variable(rule->test->b) == index))
            return true;
    return false;
}

typedef enum { PART_TESTS, PART_SIZE, PART_VALUE, PART_NONE } Part;

static Part part_of(const BoxMaker *maker, int index)
{
    if (maker->certain->variables[index].kind == VARIABLE_BIG_LENGTH)
        return PART_NONE;
    if (index == maker->tests)
        return PART_TESTS;
    return maker->plan->variables[index].is_size ? PART_SIZE : PART_VALUE;
}

static int64_t values_wanted(const BoxMaker *maker, BoxDials dials, int index, Interval range)
{
    const Description *description = maker->certain;
    const Variable *variable = &description->variables[index];
    Wide width = range.high - range.low + 1;
    int64_t members = (int64_t)variable->members.count;
    Part part = part_of(maker, index);
    bool follows_others = range.high < maker->ranges[index].high &&
                          width <= (Wide)(dials.sizes + 1) * (dials.sizes + 1);

    if (follows_others && (part == PART_VALUE || is_in_equation(description, index)))
        return (int64_t)width;
    if (part != PART_VALUE)
        return (part == PART_TESTS ? dials.tests : dials.sizes) + (range.low <= 0);
    if (variable->kind == VARIABLE_CHOICE ||
        (members && members <= (variable->kind == VARIABLE_WORD ? FEW_WORDS : FEW_LETTERS)))
        return members;
    /* A single value multiplies the box only once, so it can have more. */
    bool is_single = variable->scope == ROOT || (maker->tests != NONE && variable->scope == 1);
    return is_single ? 2 * dials.values : dials.values;
}

bool input_box_make(const BoxMaker *maker, BoxDials dials, InputBox *box)
{
    const Description *description = maker->plan->description;
    Interval ranges[MOST_VARIABLES];

    memcpy(ranges, maker->ranges, sizeof ranges);
    *box =
        (InputBox){description, allocate((size_t)description->variable_count + 1, sizeof(Domain))};
    for (Part part = PART_TESTS; part < PART_NONE; part++)
        for (int i = 0; i < description->variable_count; i++) {
            Domain *domain = &box->domains[i];
            if (part_of(maker, i) != part)
                continue;
            bool is_big = description->variables[i].kind == VARIABLE_BIG,
                 has_ends = part == PART_VALUE && !is_big;
            *domain =
                choose_values(&description->variables[i], ranges[i],
                              values_wanted(maker, dials, i, ranges[i]), has_ends ? dials.ends : 0);
            /* Such a number has more values than its distances can tell. */
            domain->is_limited |= is_big;
            domain->starts_lowest =
                domain->range.low <= ranges[i].low && (part != PART_VALUE || !dials.ends);
            domain->is_size = part != PART_VALUE;
            if (!domain->is_limited)
                continue;
            ranges[i] = domain->range;
            if (!narrow(maker, ranges)) {
                input_box_free(box);
                return false;
            }
        }
    return true;
}

void input_box_free(InputBox *box)
{
    for (int i = 0; box->domains && i < box->description->variable_count; i++)
        free(box->domains[i].list.items);
    free(box->domains);
    box->domains = NULL;
}

bool input_box_is_whole(const InputBox *box)
{
    for (int i = 0; i < box->description->variable_count; i++)
        if (box->domains[i].is_limited)
            return false;
    return true;
}

static bool domain_holds(const Domain *outer, const Domain *inner)
{
    if (!outer->list.count)
        return outer->range.low <= inner->range.low && inner->range.high <= outer->range.high;
    if (domain_count(inner) > domain_count(outer))
        return false;
    for (int64_t i = 0; i < domain_count(inner); i++)
        if (!domain_has(outer, domain_value(inner, i)))
            return false;
    return true;
}

bool input_box_holds(const InputBox *outer, const InputBox *inner)
{
    for (int i = 0; i < outer->description->variable_count; i++)
        if (outer->domains[i].is_limited && !domain_holds(&outer->domains[i], &inner->domains[i]))
            return false;
    return true;
}

bool input_box_has(const InputBox *box, const Instance *instance)
{
    for (int i = 0; i < box->description->variable_count; i++) {
        const Variable *variable = &box->description->variables[i];
        const Numbers *column = &instance->columns[i];
        for (int row = 0; box->domains[i].is_limited && row < (int)column->count; row++)
            if (!domain_has(&box->domains[i],
                            variable->kind == VARIABLE_BIG
                                ? from_origin(variable, big_value(instance, i, row))
                                : column->items[row]) &&
                !is_on_set_diagonal(instance, BIT(i), variable->scope, row))
                return false;
    }
    return true;
}
