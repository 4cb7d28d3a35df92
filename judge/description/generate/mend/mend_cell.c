#include "description/generate/mend/mend_cell.h"

#include "description/arithmetic.h"
#include "description/check.h"
#include "description/rules/number_class.h"

/* Three things hold a value back. Its own range and members always do. So do its neighbours, where
 * it has an order or is distinct: it slides only between the next value below and the next above.
 * And its guards do, which are the other rules that mention it: one that held before a move must
 * hold after it, unless the mender is forceful. */

typedef struct {
    int variable, row;
} Cell;

/* A guard in the row where a move broke it. */
typedef struct {
    const Rule *rule;
    Wide slack_before, slack_after; /* If it is < or <=: by how much it held. */
} Breach;

static int scope_of(const Mender *mender, Cell cell)
{
    return mender->description->variables[cell.variable].scope;
}

static const VariablePlan *plan_of(const Mender *mender, Cell cell)
{
    return &mender->filler->plan->variables[cell.variable];
}

static int64_t value_of(const Mender *mender, Cell cell)
{
    return filler_column(mender->filler, cell.variable)[cell.row];
}

/* The rows that the property holds for together with the current one. */
static Span group_of(Mender *mender, const Property *property)
{
    return instance_within(mender->filler->instance, property->scope, property->outer,
                           mender_rows(mender)[property->outer]);
}

/* Makes the cell's row current. */
static void store(Mender *mender, Cell cell, int64_t value)
{
    evaluator_move(&mender->tallies.evaluator, scope_of(mender, cell), cell.row);
    filler_column(mender->filler, cell.variable)[cell.row] = value;
    tallies_update(&mender->tallies, cell.variable, plan_of(mender, cell)->reach);
}

static void change(Mender *mender, Cell cell, int64_t value)
{
    PUSH(&mender->changes, (Change){cell.variable, cell.row, value_of(mender, cell), NONE});
    store(mender, cell, value);
}

static void exchange(Mender *mender, Cell cell, int other_row)
{
    const Ranking *ranking = &mender->rankings[cell.variable];
    const Cell other = {cell.variable, other_row};
    int64_t value = value_of(mender, cell), other_value = value_of(mender, other);
    int rank = ranking->ranks[cell.row];

    store(mender, other, value);
    store(mender, cell, other_value);
    ranking->ranks[cell.row] = ranking->ranks[other_row];
    ranking->ranks[other_row] = rank;
    ranking->rows[ranking->ranks[cell.row]] = cell.row;
    ranking->rows[rank] = other_row;
}

void cells_undo(Mender *mender, size_t kept)
{
    int held[MOST_SCOPES];
    size_t size = (size_t)mender->description->scope_count * sizeof *held;

    memcpy(held, mender_rows(mender), size);
    while (mender->changes.count > kept) {
        Change last = mender->changes.items[--mender->changes.count];
        if (last.swapped_with == NONE)
            store(mender, (Cell){last.variable, last.row}, last.old_value);
        else
            exchange(mender, (Cell){last.variable, last.row}, last.swapped_with);
    }
    memcpy(mender_rows(mender), held, size);
}

const Ranking *cells_ranking(Mender *mender, int variable)
{
    const Instance *instance = mender->filler->instance;
    const Property *distinct = mender->filler->plan->variables[variable].distinct;
    const Numbers *column = &instance->columns[variable];
    Ranking *ranking = &mender->rankings[variable];

    if (ranking->rows)
        return ranking;
    *ranking =
        (Ranking){allocate(column->count, sizeof(int)), allocate(column->count, sizeof(int))};
    int64_t *sorted = allocate(column->count, sizeof *sorted);
    memcpy(sorted, column->items, column->count * sizeof *sorted);
    memset(ranking->rows, NONE, column->count * sizeof(int));
    for (int outer = 0; outer < instance_count(instance, distinct->outer); outer++) {
        Span rows = instance_within(instance, distinct->scope, distinct->outer, outer);
        const Numbers group = {.items = sorted + rows.first,
                               .count = (size_t)(rows.end - rows.first)};
        kit_sort(group.items, group.count);
        for (int row = rows.first; row < rows.end; row++) {
            int rank = rows.first + (int)numbers_rank(&group, column->items[row]);
            while (ranking->rows[rank] != NONE) /* A test that is to be dropped may have repeats. */
                rank++;
            ranking->rows[rank] = row;
            ranking->ranks[row] = rank;
        }
    }
    free(sorted);
    return ranking;
}

/* Narrows the room to what lies between the values of two rows, of which either may be NONE. */
static Interval between_rows(const Mender *mender, Cell cell, int below, int above, int gap,
                             Interval room)
{
    const int64_t *values = filler_column(mender->filler, cell.variable);

    return (Interval){below == NONE ? room.low : MAX(room.low, (Wide)values[below] + gap),
                      above == NONE ? room.high : MIN(room.high, (Wide)values[above] - gap)};
}

static int row_in(Span rows, int row)
{
    return row >= rows.first && row < rows.end ? row : NONE;
}

/* With force, a single value of an ordered array may shove the others along. */
static bool may_shove(const Mender *mender, Cell cell)
{
    const Variable *variable = &mender->description->variables[cell.variable];

    return mender->is_forceful && !mender->is_spreading && plan_of(mender, cell)->order &&
           !variable->members.count && !variable->number_class;
}

static int order_gap(const VariablePlan *plan)
{
    return plan->order->is_strict || plan->distinct;
}

static Interval room_of(Mender *mender, Cell cell)
{
    const VariablePlan *plan = plan_of(mender, cell);
    Interval room = mender->description->variables[cell.variable].range;

    if (may_shove(mender, cell)) {
        Span rows = group_of(mender, plan->order);
        int before = order_gap(plan) * (cell.row - rows.first),
            after = order_gap(plan) * (rows.end - 1 - cell.row);
        room = plan->order->direction > 0 ? (Interval){room.low + before, room.high - after}
                                          : (Interval){room.low + after, room.high - before};
    } else if (plan->order) {
        Span rows = group_of(mender, plan->order);
        room = between_rows(mender, cell, row_in(rows, cell.row - plan->order->direction),
                            row_in(rows, cell.row + plan->order->direction), order_gap(plan), room);
    } else if (plan->distinct) {
        const Ranking *ranking = cells_ranking(mender, cell.variable);
        Span ranks = group_of(mender, plan->distinct);
        int rank = ranking->ranks[cell.row];
        room = between_rows(mender, cell, rank > ranks.first ? ranking->rows[rank - 1] : NONE,
                            rank + 1 < ranks.end ? ranking->rows[rank + 1] : NONE, 1, room);
    }
    return (Interval){MIN(room.low, value_of(mender, cell)),
                      MAX(room.high, value_of(mender, cell))};
}

/* Restores the order on the side that the cell has moved to. */
static void shove(Mender *mender, Cell cell, int direction)
{
    const VariablePlan *plan = plan_of(mender, cell);
    Span rows = group_of(mender, plan->order);
    int step = direction * plan->order->direction;
    Wide value = value_of(mender, cell);

    for (Cell next = {cell.variable, cell.row + step}; row_in(rows, next.row) != NONE;
         next.row += step, mender->effort--) {
        value += (Wide)direction * order_gap(plan);
        if (direction * (value_of(mender, next) - value) >= 0)
            break;
        change(mender, next, (int64_t)value);
    }
    evaluator_move(&mender->tallies.evaluator, scope_of(mender, cell), cell.row);
}

static Wide slack_of(Mender *mender, const Expression *test)
{
    if (test->op != OP_LESS && test->op != OP_AT_MOST)
        return 0;
    return mender_value(mender, test->b) - mender_value(mender, test->a) - (test->op == OP_LESS);
}

/* The rows of a guard that see the cell. */
static Span rows_watching(Mender *mender, Cell cell, const Expression *test)
{
    const Instance *instance = mender->filler->instance;
    int scope = scope_of(mender, cell), row = mender_rows(mender)[test->scope];
    int reach = test->scope == scope && test->is_positional ? plan_of(mender, cell)->reach : 0;

    if (scope_within(mender->description, scope, test->scope))
        return (Span){MAX(row - reach, 0),
                      MIN(row + reach + 1, instance_count(instance, test->scope))};
    return instance_within(instance, test->scope, scope, cell.row);
}

/* Whether the guard fails in the row, and would hold there with the cell's old value. */
static bool is_breached(Mender *mender, Cell cell, int64_t old, int row, Breach *breach)
{
    Evaluator *evaluator = &mender->tallies.evaluator;
    const Expression *test = breach->rule->test;
    int64_t value = value_of(mender, cell);

    evaluator_move(evaluator, test->scope, row);
    if (mender_holds(mender, breach->rule))
        return false;
    breach->slack_after = slack_of(mender, test);
    store(mender, cell, old);
    evaluator_move(evaluator, test->scope, row);
    bool held = mender_holds(mender, breach->rule);
    breach->slack_before = slack_of(mender, test);
    store(mender, cell, value);
    return held;
}

static uint64_t tuple_key(Mender *mender, const Property *property)
{
    return hash_step(property_key(&mender->tallies.evaluator, property),
                     mender_rows(mender)[property->outer]);
}

/* Takes the current row's tuple, if no row has had it. The set never learns that a tuple has become
 * free again, except when it is full and is made anew. */
static bool take_tuple(Mender *mender, const Property *property)
{
    TakenTuples *taken = &mender->tuples[property - mender->description->properties.items];
    Evaluator *evaluator = &mender->tallies.evaluator;
    int own = evaluator->rows[property->scope],
        count = instance_count(evaluator->instance, property->scope);

    if (!taken->room) {
        key_set_reset(&taken->keys, 2 * (size_t)count);
        for (int row = 0; row < count; row++) {
            evaluator_move(evaluator, property->scope, row);
            if (row != own)
                key_set_add(&taken->keys, tuple_key(mender, property));
        }
        evaluator_move(evaluator, property->scope, own);
        taken->room = count;
    }
    bool is_free = key_set_add(&taken->keys, tuple_key(mender, property));
    taken->room -= is_free;
    return is_free;
}

/* The cell has its new value, and is current. */
static bool keeps_guards(Mender *mender, Cell cell, int64_t old, Breach *breach)
{
    const VariablePlan *plan = plan_of(mender, cell);

    FOR_EACH (guard, &plan->guards) {
        const Expression *test = guard->rule->test;
        /* Not even force breaks a bound that only this value could mend again. */
        bool is_firm = guard->is_bound && (test->variables & mender->movable) == BIT(cell.variable);
        if (guard->last_scope > mender->last_scope || (mender->is_forceful && !is_firm))
            continue;
        Span rows = rows_watching(mender, cell, test);
        bool is_broken = false;
        breach->rule = guard->rule;
        for (int row = rows.first; row < rows.end && !is_broken; row++)
            is_broken = (guard->rule != mender->rule || row != mender->rule_row) &&
                        is_breached(mender, cell, old, row, breach);
        evaluator_move(&mender->tallies.evaluator, scope_of(mender, cell), cell.row);
        mender->was_held_back |= is_broken && !is_firm;
        if (is_broken)
            return false;
    }
    *breach = (Breach){0};
    return !plan->tuple || take_tuple(mender, plan->tuple);
}

/* The member that is nearest to the value on the way there from `old`. One beyond the value is
 * taken if it is wanted. */
static Wide nearest_member(const Variable *variable, Wide old, Wide value, Interval wanted)
{
    const Numbers *members = &variable->members;
    size_t rank = numbers_rank(members, value);
    Wide below = rank ? members->items[rank - 1] : old,
         above = rank < members->count ? members->items[rank] : old;

    if (variable_allows(variable, value))
        return value;
    if (!members->count) {
        below = variable->number_class->at_most(value);
        above = variable->number_class->at_least(value);
    }
    Wide beyond = value > old ? above : below, before = value > old ? below : above;
    return interval_has(wanted, beyond) ? beyond : before;
}

/* After a breach of < or <=, the next value to try is where a straight line through the two slacks
 * crosses zero. That is exact for a linear rule. After any other breach it is the next value on. */
static void slide(Mender *mender, Cell cell, Interval wanted)
{
    enum { TRIES = 6 }; /* One for each bound that a value usually has, and a few for != or %. */
    const Variable *variable = &mender->description->variables[cell.variable];
    const int64_t old = value_of(mender, cell);
    Interval room = room_of(mender, cell);
    Wide value = wide_clamp(wide_clamp(old, wanted), room);
    int direction = value > old ? 1 : -1;
    size_t kept = mender->changes.count;
    Breach breach;

    for (int tries = 0; tries < TRIES; tries++) {
        wanted = (Interval){MAX(wanted.low, room.low), MIN(wanted.high, room.high)};
        value = nearest_member(variable, old, value, wanted);
        if (direction * (value - old) <= 0)
            return;
        change(mender, cell, (int64_t)value);
        if (keeps_guards(mender, cell, old, &breach)) {
            if (may_shove(mender, cell))
                shove(mender, cell, direction);
            return;
        }
        cells_undo(mender, kept);
        if (breach.slack_after >= 0 && interval_has(wanted, value + direction)) {
            value += direction;
            continue;
        }
        Wide distance = wide_abs(value - old) - 1;
        if (breach.slack_after < 0)
            distance = MIN(distance, wide_multiply(distance + 1, breach.slack_before) /
                                         (breach.slack_before - breach.slack_after));
        value = old + direction * distance;
        *(direction > 0 ? &room.high : &room.low) = value;
    }
}

/* A distinct value gets past its neighbours by changing places with the row that is nearest to
 * what is wanted, or with one of the next few if a guard objects. */
static void swap_towards(Mender *mender, Cell cell, Interval wanted)
{
    enum { PARTNERS = 4 };
    const Ranking *ranking = cells_ranking(mender, cell.variable);
    const int64_t *values = filler_column(mender->filler, cell.variable), old = values[cell.row];
    Span ranks = group_of(mender, plan_of(mender, cell)->distinct), left = ranks;
    Wide target = wide_clamp(old, wanted);
    int direction = target > old ? 1 : -1;
    size_t kept = mender->changes.count;
    Breach breach;

    while (left.first < left.end) {
        int middle = left.first + (left.end - left.first) / 2;
        if (values[ranking->rows[middle]] < target + (direction < 0))
            left.first = middle + 1;
        else
            left.end = middle;
    }
    int nearest = MAX(ranks.first, MIN(left.first - (direction < 0), ranks.end - 1));
    for (int i = 0; i < PARTNERS && row_in(ranks, nearest + i * direction) != NONE; i++) {
        const Cell partner = {cell.variable, ranking->rows[nearest + i * direction]};
        if (partner.row == cell.row || (i && !interval_has(wanted, values[partner.row])))
            return;
        PUSH(&mender->changes, (Change){cell.variable, cell.row, old, partner.row});
        exchange(mender, partner, cell.row);
        bool is_kept = keeps_guards(mender, partner, values[cell.row], &breach);
        evaluator_move(&mender->tallies.evaluator, scope_of(mender, cell), cell.row);
        if (is_kept && keeps_guards(mender, cell, old, &breach))
            return;
        cells_undo(mender, kept);
    }
}

void cell_move(Mender *mender, int variable, Interval wanted)
{
    const VariablePlan *plan = &mender->filler->plan->variables[variable];
    const Cell cell = {variable,
                       mender_rows(mender)[mender->description->variables[variable].scope]};

    mender->was_held_back |= plan->order && !mender->is_spreading;
    if (plan->distinct && !plan->order && !mender->is_spreading &&
        !interval_has(room_of(mender, cell), wide_clamp(value_of(mender, cell), wanted)))
        swap_towards(mender, cell, wanted);
    slide(mender, cell, wanted);
}
