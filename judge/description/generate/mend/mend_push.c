#include "description/generate/mend/mend_push.h"

#include "description/arithmetic.h"
#include "description/generate/mend/mend_cell.h"
#include "description/generate/mend/mend_element.h"
#include "description/generate/mend/mend_plan.h"
#include "description/generate/mend/operand_targets.h"
#include "description/generate/mend/tour.h"

#include <math.h>

/* One row of an aggregate does not move what all its rows share, such as k in sum(a * k). */
static bool can_move(const Mender *mender, const Expression *expression)
{
    if (!expression || !(expression->variables & mender->movable))
        return false;
    int scope = expression->op == OP_ELEMENT
                    ? mender->description->variables[expression->variable].scope
                    : expression->scope;
    return scope_within(mender->description, scope, mender->within) ||
           (expression->op == OP_ELEMENT &&
            (can_move(mender, expression->a) || can_move(mender, expression->b)));
}

/* An input that is edited or shrunk should change little, and should not grow. */
static bool is_editing(const Mender *mender)
{
    return mender->filler->pattern;
}

static bool chance(Mender *mender, int per_cent)
{
    return kit_chance(&mender->filler->random, per_cent);
}

/* ---- Two operands ---- */

/* A result that is wanted of `op` on the two sides. A comparison is one of their difference. */
typedef struct {
    Operator op;
    const Expression *sides[2];
    Interval wanted;
} Goal;

static Wide side_value(Mender *mender, const Goal *goal, int side)
{
    return goal->sides[side] ? mender_value(mender, goal->sides[side]) : 0;
}

static bool is_met(Mender *mender, const Goal *goal)
{
    return interval_has(goal->wanted, wide_apply(goal->op, side_value(mender, goal, 0),
                                                 side_value(mender, goal, 1)));
}

/* The better of two targets comes first: the nearer one or, when editing, the smaller. */
static Targets targets_of(Mender *mender, const Goal *goal, int side)
{
    Operand operand = {goal->op, !side, side_value(mender, goal, side),
                       side_value(mender, goal, !side)};

    if (goal->op == OP_MULTIPLY && expressions_equal(goal->sides[0], goal->sides[1]))
        operand = (Operand){OP_POWER, true, operand.own, 2};
    Targets targets = operand_targets(operand, goal->wanted);
    Wide from = is_editing(mender) && goal->op != OP_ABS ? 0 : operand.own;
    if (targets.count == 2 && wide_abs(wide_clamp(operand.own, targets.items[1]) - from) <
                                  wide_abs(wide_clamp(operand.own, targets.items[0]) - from))
        return (Targets){{targets.items[1], targets.items[0]}, 2};
    return targets;
}

/* Moves one side alone. If that is not enough, it stays as near as it came, or goes back. */
static bool push_side(Mender *mender, const Goal *goal, int side, bool keeps_progress)
{
    if (!can_move(mender, goal->sides[side]))
        return false;
    Targets targets = targets_of(mender, goal, side);
    size_t kept = mender->changes.count;

    for (int i = 0; i < targets.count; i++) {
        mend_push(mender, goal->sides[side], targets.items[i]);
        if (is_met(mender, goal))
            return true;
        if (!keeps_progress || i + 1 < targets.count)
            cells_undo(mender, kept);
    }
    return false;
}

/* Moves one side a random part of the way, so that both sides keep something of what they were. A
 * factor goes by ratio, or the other would nearly always end as 1. */
static void push_side_partly(Mender *mender, const Goal *goal, int side)
{
    Targets targets = targets_of(mender, goal, side);
    Wide own = side_value(mender, goal, side);

    if (targets.count != 1)
        return;
    Wide target = wide_clamp(own, targets.items[0]);
    double part = mender_fraction(mender);
    Wide value = goal->op == OP_MULTIPLY && own > 0 && target >= 0
                     ? (Wide)((double)own * pow((double)MAX(target, 1) / (double)own, part))
                     : own + (Wide)((double)(target - own) * part);
    mend_push(mender, goal->sides[side],
              target > own ? (Interval){value, MAX(value, targets.items[0].high)}
                           : (Interval){MIN(value, targets.items[0].low), value});
}

static bool would_get_smaller(Mender *mender, const Goal *goal, int side)
{
    Targets targets = targets_of(mender, goal, side);
    Wide own = side_value(mender, goal, side);

    return targets.count && wide_abs(wide_clamp(own, targets.items[0])) < wide_abs(own);
}

static bool is_earlier_element(const Expression *expression)
{
    return expression->op == OP_ELEMENT && expression->a->op == OP_SUBTRACT &&
           expression->a->a->op == OP_POSITION;
}

/* Which side gives way. In sum(a) == k it is k, if k can go all the way, since the array then keeps
 * its shape. Now and then k stays instead, so that its own extremes occur too. Two sides of one
 * kind share the way, except when editing, where the one that gets smaller goes. But a[i - 1] has
 * had its turn, and goes last. */
static bool push_goal(Mender *mender, const Goal *goal)
{
    enum { SINGLE_VALUE_GIVES_WAY = 75 }; /* Per cent. */
    int first = !can_move(mender, goal->sides[0]);

    if (can_move(mender, goal->sides[0]) && can_move(mender, goal->sides[1])) {
        first = expression_has_aggregate(goal->sides[1]);
        if (expression_has_aggregate(goal->sides[0]) != first) {
            if ((is_editing(mender) || mender->filler->shapes.named ||
                 chance(mender, SINGLE_VALUE_GIVES_WAY)) &&
                push_side(mender, goal, !first, false))
                return true;
        } else if (is_earlier_element(goal->sides[0]) || is_earlier_element(goal->sides[1])) {
            first = is_earlier_element(goal->sides[0]);
        } else if (is_editing(mender) && !mender->is_forceful) {
            first = !would_get_smaller(mender, goal, 0);
        } else {
            first = chance(mender, 50);
            push_side_partly(mender, goal, !first);
        }
    }
    /* The first side has another turn, as the second may have changed what it needs. */
    return is_met(mender, goal) || push_side(mender, goal, first, true) ||
           (can_move(mender, goal->sides[!first]) &&
            (push_side(mender, goal, !first, true) || push_side(mender, goal, first, true)));
}

/* ---- Conditions ---- */

static bool push_difference(Mender *mender, const Expression *test, Interval wanted)
{
    return push_goal(mender, &(Goal){OP_SUBTRACT, {test->a, test->b}, wanted});
}

static void push_apart(Mender *mender, const Expression *test)
{
    const Interval ways[] = {{-UNBOUNDED, -1}, {1, UNBOUNDED}};
    size_t kept = mender->changes.count;
    int first = !is_editing(mender) && chance(mender, 50);

    if (!push_difference(mender, test, ways[first])) {
        cells_undo(mender, kept);
        push_difference(mender, test, ways[!first]);
    }
}

/* Gives the current row of a variable one of its members for which the condition is as wanted. */
static bool push_by_members(Mender *mender, const Expression *test, int variable, bool holds)
{
    const Numbers *members = &mender->description->variables[variable].members;
    size_t kept = mender->changes.count,
           start = is_editing(mender) ? 0 : kit_next(&mender->filler->random);

    for (size_t i = 0; i < members->count; i++) {
        int64_t member = members->items[(start + i) % members->count];
        if (test->op == OP_AMONG && numbers_contain(&test->members, member) != holds)
            continue;
        cell_move(mender, variable, (Interval){member, member});
        if (mender_value(mender, test) == holds)
            return true;
        cells_undo(mender, kept);
    }
    return false;
}

/* Strings are made to differ in one letter, anywhere. */
static void push_strings_apart(Mender *mender, const Expression *test, const Expression *string)
{
    Span letters = tallied_rows(&mender->tallies, string);
    int length = letters.end - letters.first;
    int start = kit_between(&mender->filler->random, 0, MAX(length - 1, 0));

    for (int i = 0; i < length && mender->effort > 0; i++, mender->effort -= length) {
        mender_rows(mender)[string->over] = letters.first + (start + i) % length;
        if (push_by_members(mender, test, string->a->variable, test->op == OP_UNEQUAL))
            return;
    }
}

/* `model` is another string, or one that is written out. */
static void copy_string(Mender *mender, const Expression *string, const Expression *model)
{
    Span letters = tallied_rows(&mender->tallies, string);
    Numbers copied = model->members;

    if (model->op == OP_HASH) {
        Span span = tallied_rows(&mender->tallies, model);
        copied.items = filler_column(mender->filler, model->a->variable) + span.first;
        copied.count = (size_t)(span.end - span.first);
    }
    for (int i = 0; (int)copied.count == letters.end - letters.first && i < (int)copied.count;
         i++) {
        mender_rows(mender)[string->over] = letters.first + i;
        mend_push(mender, string->a, (Interval){copied.items[i], copied.items[i]});
    }
}

static void push_equality(Mender *mender, const Expression *test, bool are_equal)
{
    const Expression *string = test->b->op == OP_HASH ? test->b : test->a;

    if (string->op != OP_HASH && are_equal)
        push_difference(mender, test, (Interval){0, 0});
    else if (string->op != OP_HASH)
        push_apart(mender, test);
    else if (are_equal)
        copy_string(mender, string, string == test->a ? test->b : test->a);
    else if (can_move(mender, string->a))
        push_strings_apart(mender, test, string);
}

static void push_condition(Mender *mender, const Expression *test, bool holds)
{
    const Interval wanted = {holds, holds};
    int gap = test->op == OP_LESS;

    if (test->op == OP_LESS || test->op == OP_AT_MOST) {
        push_difference(mender, test,
                        holds ? (Interval){-UNBOUNDED, -gap} : (Interval){1 - gap, UNBOUNDED});
    } else if (test->op == OP_EQUAL || test->op == OP_UNEQUAL) {
        push_equality(mender, test, (test->op == OP_EQUAL) == holds);
    } else if ((test->op == OP_AND) == holds) {
        mend_push(mender, test->a, wanted);
        mend_push(mender, test->b, wanted);
    } else {
        const Expression *either[] = {test->a, test->b};
        int first = chance(mender, 50);
        if (!mend_push_or_undo(mender, either[first], wanted))
            mend_push(mender, either[!first], wanted);
    }
}

/* ---- Aggregates ---- */

/* What the terms of a sum move towards: the end of their range. It is zero if they and the wanted
 * total are all on one side of that, since the range of a term such as r - l is too wide. `room`
 * gets how far they are from it in all. */
static Wide find_end(Mender *mender, const Expression *sum, const Tour *tour, Wide wanted,
                     double *room)
{
    const Wide total = mender_value(mender, sum);
    const int sign = wanted > total ? 1 : -1;
    Interval range =
        is_condition(sum->a) ? (Interval){0, 1} : filler_static_range(mender->filler, sum->a);
    Wide end = sign > 0 ? range.high : range.low, term;
    bool stops_at_zero = room && sign * end > 0 && sign * wanted <= 0;
    int count = 0;

    for (int step = 0; room && tour_goes_on(mender, tour, step); step++)
        if (tour_visit(mender, sum, tour, step, &term)) {
            count++;
            stops_at_zero &= sign * term <= 0;
        }
    end = stops_at_zero ? 0 : end;
    if (room)
        *room = (double)wide_abs(wide_multiply(end, count) - total);
    return end;
}

/* Raises the term that a falling sum comes to last, so that the others make room for it. */
static void raise_last(Mender *mender, const Expression *sum, const Tour *tour)
{
    Wide term, most = filler_static_range(mender->filler, sum->a).high;

    if (tour_goes_on(mender, tour, 0) &&
        tour_visit(mender, sum, tour, tour->rows.end - tour->rows.first - 1, &term))
        mend_push(mender, sum->a, (Interval){most, UNBOUNDED});
}

typedef enum { IN_PROPORTION, GREEDILY, CONCENTRATING } Sharing;

/* One pass over the rows of a sum. In proportion, each row takes a part of the way that
 * is left, by how far its term is from the end of its range. That scales the array, and so keeps
 * its shape. Parts are rounded at random, so a count changes rows that are spread evenly. What a
 * row cannot take falls to the later ones. Otherwise each row takes all that it can, which
 * concentrates what is left in the last rows. */
static void spread_once(Mender *mender, const Expression *sum, Interval wanted, int pass,
                        Sharing sharing)
{
    Wide total = mender_value(mender, sum), term;
    const bool rises = total < wanted.low;
    const Tour tour = tour_plan(mender, sum, rises, pass);
    double room_left = 0;
    const Wide end = find_end(mender, sum, &tour, wide_clamp(total, wanted),
                              sharing == GREEDILY ? NULL : &room_left);

    if (sharing == CONCENTRATING && mender->filler->concentration == IN_ONE_ROW && !rises &&
        !is_condition(sum->a)) {
        raise_last(mender, sum, &tour);
        total = mender_value(mender, sum);
    }
    for (int step = 0; tour_goes_on(mender, &tour, step); step++) {
        Wide way = rises ? wanted.low - total : total - wanted.high, part = way;
        if (way <= 0)
            return;
        if (!tour_visit(mender, sum, &tour, step, &term) || term == end)
            continue;
        double room = (double)wide_abs(end - term);
        if (sharing == IN_PROPORTION && room < room_left)
            part = (Wide)((double)way * room / room_left + mender_fraction(mender));
        room_left -= room;
        if (!(part = MIN(MIN(part, way), wide_abs(end - term))))
            continue;
        Interval share = rises ? (Interval){term + part, term + (wanted.high - total)}
                               : (Interval){term - (total - wanted.low), term - part};
        share = (Interval){MAX(share.low, -UNBOUNDED), MIN(share.high, UNBOUNDED)};
        if (is_condition(sum->a))
            mend_push_or_undo(mender, sum->a, (Interval){end, end});
        else
            mend_push(mender, sum->a, share);
        total = mender_value(mender, sum);
    }
}

/* Two passes in proportion, one each way, meet nearly every sum. Two greedy ones take what they
 * leave. Where guards let the first pass go almost nowhere, force is the quicker way. An input that
 * concentrates its sums has a pass for that before them. */
static void push_sum(Mender *mender, const Expression *sum, Interval wanted)
{
    enum { PROPORTIONAL_PASSES = 2, PASSES = 4, ALMOST_NOWHERE = 100 /* One part in so many. */ };
    const Wide start = mender_value(mender, sum), way = wide_abs(wide_clamp(start, wanted) - start);

    if (mender->filler->concentration && !mender->is_forceful && !mender->is_greedy) {
        spread_once(mender, sum, wanted, 0, CONCENTRATING);
        if (interval_has(wanted, mender_value(mender, sum)))
            return;
    }
    for (int pass = mender->is_greedy ? PROPORTIONAL_PASSES : 0; pass < PASSES; pass++) {
        spread_once(mender, sum, wanted, pass,
                    pass < PROPORTIONAL_PASSES ? IN_PROPORTION : GREEDILY);
        Wide total = mender_value(mender, sum);
        if (interval_has(wanted, total) || (mender->was_held_back && !mender->is_forceful &&
                                            wide_abs(total - start) < way / ALMOST_NOWHERE))
            return;
    }
}

/* The factors first share what is allowed, in proportion to their logarithms.
 * Then each in turn takes all that is still missing. Only positive factors move. */
static void push_product(Mender *mender, const Expression *product, Interval wanted)
{
    const Tour tour = tour_plan(mender, product, false, 0);
    double logs = 0;
    Wide term;

    for (int step = 0; tour_goes_on(mender, &tour, step); step++)
        logs += tour_visit(mender, product, &tour, step, &term) && term > 0 ? log((double)term) : 0;
    double allowed = log((double)MAX(wanted.high, 1));
    for (int step = 0; logs > allowed && logs > 0 && tour_goes_on(mender, &tour, step); step++) {
        if (!tour_visit(mender, product, &tour, step, &term) || term <= 1)
            continue;
        double own = log((double)term), share = exp(own * allowed / MAX(logs, own));
        mend_push(mender, product->a, (Interval){1, (Wide)MAX(1, share)});
        allowed -= log((double)MAX(mender_value(mender, product->a), 1));
        logs -= own;
    }
    for (int step = 0; tour_goes_on(mender, &tour, step); step++) {
        Wide total = mender_value(mender, product);
        if (interval_has(wanted, total))
            return;
        if (!tour_visit(mender, product, &tour, step, &term) || term < 1 || total < 1)
            continue;
        Wide high = MAX(wanted.high / (total / term), 1),
             low = -wide_divide(-wanted.low, total / term);
        mend_push(mender, product->a, (Interval){wide_clamp(low, (Interval){1, high}), high});
    }
}

/* The next two functions speak of a greatest value. With `sign` -1 they do the same for a least
 * one, as the greatest of the negated terms. */
static Interval signed_interval(int sign, Wide low, Wide high)
{
    return sign > 0 ? (Interval){low, high} : (Interval){-high, -low};
}

/* Brings all terms down to `limit`. Cutting off those above it would leave most of them equal, so
 * that is only done when editing. Otherwise they are scaled towards the least of them. If that is
 * not enough, as for distinct values in little room, they go down as far as they can. */
static void lower_all(Mender *mender, const Expression *extreme, int sign, Wide limit)
{
    enum { CUT, SCALE, FLATTEN, FLATTEN_BACKWARDS, WAYS };
    Interval range = filler_static_range(mender->filler, extreme->a);
    const Wide floor = sign > 0 ? range.low : -range.high;
    Wide most, term;

    for (int way = is_editing(mender) ? CUT : SCALE;
         way < WAYS && (most = sign * mender_value(mender, extreme)) > limit; way++) {
        const Tour tour = tour_plan(mender, extreme, sign < 0, way == FLATTEN_BACKWARDS);
        Wide least = most;
        for (int step = 0; way != CUT && tour_goes_on(mender, &tour, step); step++)
            if (tour_visit(mender, extreme, &tour, step, &term))
                least = MIN(least, sign * term);
        const Wide from = least;
        if (way == SCALE && least >= limit) /* They all move down together, as far as they fit. */
            least = MIN(MAX(floor, limit - (most - least)), limit);
        else if (way > SCALE)
            least = MAX(floor, MIN(least, limit - (tour.rows.end - tour.rows.first)));
        double ratio =
            way == SCALE && most > from ? (double)(limit - least) / (double)(most - from) : 0;
        for (int step = 0; tour_goes_on(mender, &tour, step); step++) {
            if (!tour_visit(mender, extreme, &tour, step, &term))
                continue;
            Wide scaled = least + (Wide)((double)(sign * term - from) * ratio);
            bool is_at_limit = way == CUT || (way == SCALE && sign * term == most);
            mend_push(mender, extreme->a,
                      signed_interval(sign, -UNBOUNDED, is_at_limit ? limit : MIN(scaled, limit)));
        }
    }
}

/* Brings one term up into the interval: the greatest if it can, and else any. */
static void raise_one(Mender *mender, const Expression *extreme, int sign, Interval wanted)
{
    const Tour tour = tour_plan(mender, extreme, sign > 0, 0);
    Wide most = mender_value(mender, extreme), term;

    for (int takes_any = false; takes_any <= true; takes_any++)
        for (int step = 0; tour_goes_on(mender, &tour, step); step++)
            if (tour_visit(mender, extreme, &tour, step, &term) && (term == most) != takes_any &&
                mend_push_or_undo(mender, extreme->a, wanted))
                return;
}

static void push_aggregate(Mender *mender, const Expression *aggregate, Interval wanted)
{
    int held = mender_rows(mender)[aggregate->over], sign = aggregate->op == OP_LEAST ? -1 : 1;
    int was_within = mender->within;
    bool was_spreading = mender->is_spreading;

    mender->within = aggregate->over;
    mender->is_spreading = !is_condition(aggregate->a);
    if (aggregate->op == OP_SUM) {
        push_sum(mender, aggregate, wanted);
    } else if (aggregate->op == OP_PRODUCT) {
        push_product(mender, aggregate, wanted);
    } else {
        lower_all(mender, aggregate, sign, sign > 0 ? wanted.high : -wanted.low);
        if (sign * mender_value(mender, aggregate) < (sign > 0 ? wanted.low : -wanted.high))
            raise_one(mender, aggregate, sign, wanted);
    }
    mender->within = was_within;
    mender->is_spreading = was_spreading;
    mender_rows(mender)[aggregate->over] = held;
}

/* ---- Any expression ---- */

/* A value that many rows pick from, such as a grid's cell for each query, stays if the row can pick
 * another. Where one position picks, that stays if the value can change. */
static void push_element(Mender *mender, const Expression *element, Interval wanted)
{
    const bool moves[] = {can_move(mender, element->a), can_move(mender, element->b)};

    if (element_is_queried(mender->description, element) &&
        element_move_nearby(mender, element, moves, wanted, mend_push))
        return;
    if (!element_change(mender, element, wanted))
        element_move_anywhere(mender, element, moves, wanted, mend_push);
}

bool mend_push(Mender *mender, const Expression *expression, Interval wanted)
{
    if (interval_has(wanted, mender_value(mender, expression)))
        return true;
    if (!can_move(mender, expression) || wanted.low > wanted.high || mender->effort-- <= 0)
        return false;
    if (expression->op == OP_VALUE)
        cell_move(mender, expression->variable, wanted);
    else if (expression->op == OP_ELEMENT)
        push_element(mender, expression, wanted);
    else if (expression->op == OP_AMONG)
        push_by_members(mender, expression, expression->a->variable, wanted.low > 0);
    else if (is_aggregate(expression) && expression->op != OP_HASH)
        push_aggregate(mender, expression, wanted);
    else if (expression->op >= OP_LESS)
        push_condition(mender, expression, wanted.low > 0);
    else if (expression->op >= OP_ADD)
        push_goal(mender, &(Goal){expression->op, {expression->a, expression->b}, wanted});
    return interval_has(wanted, mender_value(mender, expression));
}

bool mend_push_or_undo(Mender *mender, const Expression *expression, Interval wanted)
{
    size_t kept = mender->changes.count;

    if (mend_push(mender, expression, wanted))
        return true;
    cells_undo(mender, kept);
    return false;
}
