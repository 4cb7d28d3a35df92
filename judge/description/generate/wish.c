#include "description/generate/wish.h"

#include "description/arithmetic.h"
#include "description/generate/wish_graph.h"

#include <math.h>

/* How the shapes of ASPECT_KINDS choose among a variable's words. */
typedef struct {
    const char *name;
    int favourite_share; /* The per cent of rows that get one word, which is drawn first. */
    bool uses_two;       /* Only that word and one other occur. */
    bool is_sorted;      /* All rows of one word come before those of the next. */
} KindShape;

static const KindShape KIND_SHAPES[] = {
    {"all-kinds", .favourite_share = 0},
    {"mostly-one-kind", .favourite_share = 85},
    {"one-kind", .favourite_share = 100},
    {"kinds-in-turn", .is_sorted = true},
    {"some-kinds", .uses_two = true},
    {"some-kinds-in-turn", .uses_two = true, .is_sorted = true},
};

/* How the shapes of ASPECT_QUERIES place the two ends of a range. */
typedef struct {
    const char *name;
    enum { RANGES_AS_DRAWN, RANGES_SHORT, RANGES_LONG } length;
    int slack; /* How far an end may be from where the shortest or the longest range has it. */
} RangeShape;

static const RangeShape RANGE_SHAPES[] = {
    {"any-ranges", RANGES_AS_DRAWN, 0}, {"points", RANGES_SHORT, 0}, {"short", RANGES_SHORT, 3},
    {"whole", RANGES_LONG, 0},          {"long", RANGES_LONG, 3},    {"far", RANGES_LONG, 0},
};

static KindShape kind_shape(const Shapes *shapes)
{
    for (size_t i = 0; i < COUNT(KIND_SHAPES); i++)
        if (shape_is(shapes, ASPECT_KINDS, KIND_SHAPES[i].name))
            return KIND_SHAPES[i];
    return (KindShape){0};
}

static RangeShape range_shape(const Shapes *shapes)
{
    for (size_t i = 0; i < COUNT(RANGE_SHAPES); i++)
        if (shape_is(shapes, ASPECT_QUERIES, RANGE_SHAPES[i].name))
            return RANGE_SHAPES[i];
    return (RangeShape){0};
}

/* These aim at no particular value, so one that is out of range may be taken modulo the range. */
static bool values_may_wrap(const char *shape)
{
    return strings_contain(STRINGS("uniform", "small", "narrow", "log-scale"), shape);
}

static void wish_kinds(Filler *filler, int variable, Span span)
{
    const KindShape shape = kind_shape(&filler->shapes);
    Interval range = filler->hull[variable];
    int64_t *values = filler_column(filler, variable), favourite = filler_draw(filler, range);
    const int64_t pair[] = {favourite, filler_draw(filler, range)};

    for (int row = span.first; row < span.end; row++) {
        if (shape.uses_two)
            values[row] = pair[kit_next(&filler->random) % 2];
        else if (shape.favourite_share && kit_chance(&filler->random, shape.favourite_share))
            values[row] = favourite;
        else
            values[row] = filler_draw(filler, range);
    }
    if (shape.is_sorted)
        kit_order(&filler->random, "sorted", values + span.first, (size_t)(span.end - span.first));
}

/* Where nothing else has a size, the size is that of the numbers. */
static Interval scaled_range(const Filler *filler, Interval range)
{
    Wide centre = wide_clamp(0, range),
         reach =
             kit_log_scaled(filler->size, 0,
                            (int64_t)MIN(MAX(range.high - centre, centre - range.low), INT64_MAX));

    return filler->plan->largest || (filler->shapes.named & 1U << ASPECT_VALUES)
               ? range
               : (Interval){MAX(range.low, centre - reach), MIN(range.high, centre + reach)};
}

/* Whether the variable is a position that is spread evenly, whatever the shape of the values. One
 * that is always the last would hide what the rest of the input holds. */
static bool is_plain_position(Filler *filler, int index)
{
    const Description *description = filler->description;
    const VariablePlan *role = &filler->plan->variables[index];
    int scope = description->variables[index].scope;

    if (role->indexes == NONE || role->is_parent)
        return false;
    if (!filler->shapes.named)
        return kit_chance(&filler->random, 75);
    return aspect_applies(filler->plan, ASPECT_QUERIES) &&
           scope != description->variables[role->indexes].scope &&
           description->scopes[scope].count->variables != BIT(role->indexes);
}

/* Whether the variable limits others, and is kept at its largest. A modulus of 1 would hide the
 * rest of the input too. */
static bool is_widest_limit(Filler *filler, int index)
{
    if (!filler->plan->variables[index].is_limit)
        return false;
    bool is_wanted = filler->shapes.named ? !shape_is(&filler->shapes, ASPECT_VALUES, "min")
                                          : kit_chance(&filler->random, 50);
    return is_wanted && filler->size > 50;
}

static const char *choose_values_shape(Filler *filler, int index)
{
    const char *chosen = filler->shapes.chosen[ASPECT_VALUES];

    if (is_plain_position(filler, index))
        return "uniform";
    if (is_widest_limit(filler, index))
        return "max";
    return chosen ? chosen : kit_draw_shape(&filler->random, KIT_VALUES);
}

static void wish_values(Filler *filler, int index, Span span)
{
    const Variable *variable = &filler->description->variables[index];
    const char *shape = choose_values_shape(filler, index),
               *order = filler->shapes.chosen[ASPECT_ORDER];
    int64_t *values = filler_column(filler, index) + span.first;
    size_t count = (size_t)(span.end - span.first);
    Interval range =
        filler->plan->largest ? filler->hull[index] : scaled_range(filler, filler->hull[index]);

    range = variable->members.count
                ? (Interval){(Wide)numbers_rank(&variable->members, range.low),
                             (Wide)numbers_rank(&variable->members, range.high + 1) - 1}
                : range;
    range.high = MAX(range.low, range.high);
    /* Small decimals are whole numbers as often as not. */
    int64_t unit =
        variable->decimals && !strcmp(shape, "small") && kit_chance(&filler->random, 70)
            ? (int64_t)wide_power(10, variable->decimals - kit_between(&filler->random, 0, 1))
            : 1;
    kit_values(&filler->random, shape, values, count, (int64_t)range.low / unit,
               (int64_t)range.high / unit);
    if (count > 1 && !text_starts_with(shape, "anti-"))
        kit_order(&filler->random, order, values, count);
    for (size_t i = 0; i < count && (unit > 1 || variable->members.count); i++)
        values[i] = variable->members.count ? variable->members.items[values[i]] : values[i] * unit;
    filler->wraps =
        values_may_wrap(shape) ? filler->wraps | BIT(index) : filler->wraps & ~BIT(index);
}

static void wish_range(Filler *filler, int second, Span span)
{
    int first = filler->plan->variables[second].follows;
    int64_t *lows = filler_column(filler, first), *highs = filler_column(filler, second);
    const Interval range = {filler->hull[first].low, filler->hull[second].high};
    const RangeShape shape = range_shape(&filler->shapes);
    int slack = shape.slack ? (int)MIN(range.high - range.low, shape.slack) : 0;

    filler->wraps &= ~(BIT(first) | BIT(second));
    for (int row = span.first; row < span.end; row++) {
        Interval ends = {MIN(lows[row], highs[row]), MAX(lows[row], highs[row])};
        if (shape.length == RANGES_SHORT) {
            ends = (Interval){lows[row], (Wide)lows[row] + kit_between(&filler->random, 0, slack)};
        } else if (shape.length == RANGES_LONG) {
            ends.low = range.low + kit_between(&filler->random, 0, slack);
            ends.high = range.high - kit_between(&filler->random, 0, slack);
        }
        lows[row] = (int64_t)ends.low;
        highs[row] = (int64_t)MIN(ends.high, INT64_MAX);
    }
}

/* The row's positions take the two far ends in turn. */
static void wish_far(Filler *filler, int variable, int turn, Span span)
{
    int64_t pair[] = {(int64_t)filler->hull[variable].low, (int64_t)filler->hull[variable].high};

    wish_far_pair(filler, filler->plan->variables[variable].indexes, pair);
    for (int row = span.first; row < span.end; row++)
        filler_column(filler, variable)[row] = pair[(row + turn) % 2];
}

/* Pairs are spread as single numbers, where those fit. */
static void spread_pairs(Filler *filler, const Property *property, Span span)
{
    int x = property->operands[0]->variable, y = property->operands[1]->variable;
    Interval rows = filler->hull[x], columns = filler->hull[y];
    Wide width = columns.high - columns.low + 1,
         area = wide_multiply(width, rows.high - rows.low + 1);
    int64_t *xs = filler_column(filler, x), *ys = filler_column(filler, y);

    if (area > INT64_MAX || property_of(filler->description, PROPERTY_GRAPH, x) ||
        filler->plan->variables[y].is_linked)
        return;
    for (int row = span.first; row < span.end; row++)
        xs[row] = (int64_t)((wide_clamp(xs[row], rows) - rows.low) * width +
                            wide_clamp(ys[row], columns) - columns.low);
    kit_make_distinct(xs + span.first, (size_t)(span.end - span.first), 0, (int64_t)area - 1);
    for (int row = span.first; row < span.end; row++) {
        ys[row] = (int64_t)(columns.low + xs[row] % (int64_t)width);
        xs[row] = (int64_t)(rows.low + xs[row] / (int64_t)width);
    }
}

static void apply_property(Filler *filler, const Property *property, Span span)
{
    int variable = property->operands[0]->variable;
    size_t count = (size_t)(span.end - span.first);

    if (property->kind == PROPERTY_GRAPH || property->operands[0]->op != OP_VALUE ||
        property->operands[property->operand_count - 1]->op != OP_VALUE)
        return;
    int64_t *values = filler_column(filler, variable) + span.first;
    if (property->operand_count == 2)
        spread_pairs(filler, property, span);
    if (property->operand_count == 1 &&
        (property->kind == PROPERTY_DISTINCT || property->is_strict))
        kit_make_distinct(values, count, (int64_t)filler->hull[variable].low,
                          (int64_t)filler->hull[variable].high);
    if (property->kind == PROPERTY_ORDER)
        kit_order(&filler->random, property->direction > 0 ? "sorted" : "reversed", values, count);
    filler->wraps &= ~BIT(variable);
}

/* On a curve that fills the range of the values that were drawn, turned at random. */
static void wish_points(Filler *filler, int second, Span span)
{
    int64_t *xs = filler_column(filler, second - 1), *ys = filler_column(filler, second);
    Interval range = {UNBOUNDED, -UNBOUNDED};
    bool is_line = shape_is(&filler->shapes, ASPECT_POINTS, "line");
    double turn = kit_between(&filler->random, 0, 359) * M_PI / 180,
           width = shape_is(&filler->shapes, ASPECT_POINTS, "circle")
                       ? 1
                       : 1 / (1 + (double)kit_log_between(&filler->random, 1, 200) / 8);
    int slope = kit_between(&filler->random, -1, 2);

    for (int row = span.first; row < span.end; row++)
        range = (Interval){MIN(range.low, MIN(xs[row], ys[row])),
                           MAX(range.high, MAX(xs[row], ys[row]))};
    Wide centre = (range.low + range.high) / 2;
    double radius = (double)(range.high - range.low) / 2;
    for (int row = span.first; row < span.end; row++) {
        double angle = kit_next(&filler->random) * (2 * M_PI / UINT32_MAX),
               along = radius * cos(angle), across = radius * width * sin(angle);
        Wide x = is_line ? xs[row] - centre : (Wide)round(along * cos(turn) - across * sin(turn)),
             y = is_line ? x * slope : (Wide)round(along * sin(turn) + across * cos(turn));
        xs[row] = (int64_t)wide_clamp(centre + (is_line && slope == 2 ? 0 : x), range);
        ys[row] = (int64_t)wide_clamp(centre + (is_line && slope == 2 ? x : y), range);
    }
}

static void keep_pattern(Filler *filler, int scope, Span span)
{
    FOR_EACH (variable, &filler->plan->scopes[scope].order)
        for (int row = span.first; row < span.end; row++)
            if (filler_origin(filler, scope, row) != NONE)
                filler_column(filler, *variable)[row] =
                    filler->pattern->columns[*variable].items[filler_origin(filler, scope, row)];
    filler->wraps = 0;
}

void wish_batch(Filler *filler, int scope, Span span)
{
    const Description *description = filler->description;
    const ScopePlan *plan = &filler->plan->scopes[scope];
    bool is_new = filler_origin(filler, scope, span.end - 1) == NONE;
    int turn = 0;

    for (int index = 0; index < description->variable_count && is_new; index++) {
        const VariablePlan *role = &filler->plan->variables[index];
        if (description->variables[index].scope != scope || role->is_size)
            continue;
        if (property_of(description, PROPERTY_GRAPH, index))
            filler->wraps &= ~BIT(index);
        else if (description->variables[index].words.count)
            wish_kinds(filler, index, span);
        else if (role->is_parent &&
                 (filler->shapes.named ? !(filler->shapes.named & 1U << ASPECT_ORDER)
                                       : kit_chance(&filler->random, 80)))
            wish_parents(filler, index, span);
        else if (role->indexes != NONE && shape_is(&filler->shapes, ASPECT_QUERIES, "far") &&
                 !property_of(description, PROPERTY_DISTINCT, index) &&
                 description->scopes[scope].count->variables != BIT(role->indexes))
            wish_far(filler, index, turn++, span);
        else
            wish_values(filler, index, span);
    }
    FOR_EACH (variable, &plan->order)
        if (is_new && filler->plan->variables[*variable].follows != NONE &&
            !filler->plan->variables[filler->plan->variables[*variable].follows].is_size &&
            !property_of(description, PROPERTY_GRAPH, *variable) && !turn)
            wish_range(filler, *variable, span);
    FOR_EACH (property, &description->properties)
        if (is_new && property->scope == scope && property->kind == PROPERTY_GRAPH)
            wish_edges(filler, property, span);
    FOR_EACH (variable, &plan->order)
        if (is_new && !shape_is(&filler->shapes, ASPECT_POINTS, "anywhere") &&
            is_second_coordinate(filler->plan, *variable))
            wish_points(filler, *variable, span);
    if (filler->pattern)
        keep_pattern(filler, scope, span);
    FOR_EACH (property, &description->properties)
        if (property->scope == scope)
            apply_property(filler, property, span);
}

/* As many as the sums allow if each is as large as it may be. */
static Wide count_full_tests(Filler *filler)
{
    Wide count = filler->size == 100 ? UNBOUNDED : 1;

    FOR_EACH (budget, &filler->plan->scopes[filler->plan->tests].budgets)
        count = MIN(count, filler_allowed_total(filler, budget).high /
                               MAX(filler_static_range(filler, budget->term).high, 1));
    return MAX(count, 1);
}

static Wide wish_tests(Filler *filler, Wide room)
{
    const Shapes *shapes = &filler->shapes;

    if (shape_is(shapes, ASPECT_TESTS, "one-test"))
        return 0;
    if (shape_is(shapes, ASPECT_TESTS, "full-tests"))
        return count_full_tests(filler) - 1;
    if (shape_is(shapes, ASPECT_TESTS, "few-tests"))
        return kit_between(&filler->random, 1, 2);
    if (shape_is(shapes, ASPECT_TESTS, "even-tests"))
        return MIN(room, (int64_t)sqrt((double)filler->reach) + 1);
    /* Tiny tests must leave the huge one most of a shared limit. */
    return shape_is(shapes, ASPECT_TESTS, "many-tests") ? room : MIN(room, filler->reach / 8 + 1);
}

/* As many letters as so many different strings need. */
static int least_length(const Filler *filler, int variable)
{
    const Description *description = filler->description;
    const Variable *length = &description->variables[variable];
    int letters = 0;

    FOR_EACH (property, &description->properties)
        if (length->kind == VARIABLE_LENGTH && (property->operands[0]->variables >> variable & 1))
            for (Wide strings = 1;
                 strings < 4 * (Wide)instance_count(filler->instance, length->scope); letters++)
                strings *= MAX(length[1].members.count, 2);
    return letters;
}

static bool is_tiny_test(const Filler *filler, int scope)
{
    const FillPlan *plan = filler->plan;

    return plan->tests != NONE && scope_within(filler->description, scope, plan->tests) &&
           (shape_is(&filler->shapes, ASPECT_TESTS, "many-tests") ||
            (shape_is(&filler->shapes, ASPECT_TESTS, "huge-then-tiny") &&
             filler->evaluator.rows[plan->tests]));
}

int64_t wish_size(Filler *filler, int variable, Interval range)
{
    enum { TINY = 3, SMALL = 16 };
    const FillPlan *plan = filler->plan;
    const Shapes *shapes = &filler->shapes;
    int scope = filler->description->variables[variable].scope, turn = 0;
    Wide room = MIN(range.high - range.low, filler->size == 100 ? UNBOUNDED : filler->reach);

    for (int i = 0; i < variable; i++)
        turn += plan->variables[i].is_size && i != plan->tests_count;
    if (variable == plan->tests_count &&
        (plan->has_whole_tests || (shapes->named & 1U << ASPECT_TESTS) ||
         kit_chance(&filler->random, 50)))
        return (int64_t)wide_clamp(MAX(range.low, 1) + wish_tests(filler, room), range);
    if (is_tiny_test(filler, scope))
        return (int64_t)wide_clamp(
            MAX(range.low + kit_between(&filler->random, 0, TINY), least_length(filler, variable)),
            range);
    if (shape_is(shapes, ASPECT_SIZES, turn ? "single-column" : "single-row") && turn < 2)
        return (int64_t)wide_clamp(1, range);
    if (shape_is(shapes, ASPECT_SIZES, turn ? "tall" : "wide") && turn < 2)
        return (int64_t)wide_clamp(kit_between(&filler->random, 2, TINY), range);
    if (plan->graph && shape_is(shapes, ASPECT_GRAPH, "dense")) {
        const Expression *edges = filler->description->scopes[plan->graph->scope].count;
        if (edges->variables == BIT(variable))
            return (int64_t)MIN(range.high, range.low + (Wide)filler->reach * filler->reach);
        if (plan->graph->high->variables == BIT(variable))
            room = MIN(room, MAX(0, (int64_t)sqrt((double)(int64_t)MIN(
                                        2 * filler_static_range(filler, edges).high, INT64_MAX)) +
                                        1 - range.low));
    }
    if (shape_is(shapes, ASPECT_SIZES, "uneven"))
        room = room <= SMALL || kit_chance(&filler->random, 70)
                   ? filler_draw(filler, (Interval){room <= SMALL ? 0 : room / 2, room})
                   : kit_log_between(&filler->random, 0, (int64_t)room);
    return (int64_t)wide_clamp(MAX(range.low + room, least_length(filler, variable)), range);
}

/* From the current rows, or from anywhere before them. */
static Wide draw_earlier(Filler *filler, int own)
{
    const Description *description = filler->description;

    for (int tries = 0; tries < 8; tries++) {
        int index = kit_chance(&filler->random, 40)
                        ? own
                        : kit_between(&filler->random, 0, description->variable_count - 1),
            scope = description->variables[index].scope;
        bool is_current = scope_within(description, filler->ranges.active, scope);
        int last =
            is_current
                ? filler->evaluator.rows[scope] - (scope == filler->ranges.active && index >= own)
            : filler->ranges.finished >> index & 1 ? instance_count(filler->instance, scope) - 1
                                                   : -1;
        if (last >= 0 && description->variables[index].kind == VARIABLE_NUMBER)
            return filler_column(
                filler, index)[is_current && index != own
                                   ? last
                                   : kit_between(&filler->random, MAX(0, last - 20), last)];
    }
    return 0;
}

int64_t wish_related(Filler *filler, int variable, int64_t wish, Interval range)
{
    if (!kit_chance(&filler->random, 50))
        return wish;
    Wide a = draw_earlier(filler, variable), b = draw_earlier(filler, variable);
    const Wide related[] = {a,
                            a,
                            a,
                            a + b,
                            a + b,
                            a - b,
                            a - b,
                            a + 1,
                            a - 1,
                            -a,
                            2 * a,
                            a / 2,
                            wide_multiply(a, b),
                            (a + b) / 2};
    Wide value = related[kit_between(&filler->random, 0, COUNT(related) - 1)];

    return value >= range.low && value <= range.high ? (int64_t)value : wish;
}
