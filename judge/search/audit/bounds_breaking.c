#include "search/audit/bounds_breaking.h"

#include "description/arithmetic.h"
#include "description/check.h"
#include "description/generate/generate.h"
#include "description/parse.h"
#include "description/write.h"

/* Each round mends what the last has disturbed, along a chain such as a <= b <= c <= n. */
enum { MENDING_ROUNDS = 6 };
enum { RANDOM_EDITS = 60 };

static bool applies(const Breaking *breaking, const Promise *other)
{
    return other != breaking->promise && !other->breakers &&
           (!other->group || other->group == breaking->promise->group);
}

static bool keeps_others(const Breaking *breaking, const Instance *instance)
{
    FOR_EACH (other, &breaking->promises->list)
        if (applies(breaking, other) && promise_check(other, instance) == PROMISE_BROKEN)
            return false;
    return true;
}

static BreakResult judge(const Breaking *breaking, const Instance *instance, bool is_twin)
{
    if ((promise_check(breaking->promise, instance) == PROMISE_BROKEN) == is_twin)
        return BREAK_FAILED;
    return keeps_others(breaking, instance) ? BREAK_ALONE : BREAK_WITH_OTHERS;
}

/* Judges the very text that the validators would get. */
static BreakResult judge_text(const Breaking *breaking, Str text, bool is_twin)
{
    AUTO(Instance) instance = instance_new(breaking->promises->layout);

    return layout_read(&instance, text) ? judge(breaking, &instance, is_twin) : BREAK_FAILED;
}

static BreakResult write_and_judge(const Breaking *breaking, const Instance *instance, bool is_twin,
                                   Buf *text)
{
    buf_resize(text, 0);
    instance_write(instance, text);
    BreakResult result = judge_text(breaking, buf_view(text), is_twin);
    /* No layout reads a negative count, but a validator may. */
    return result == BREAK_FAILED && !is_twin &&
                   instance->description == breaking->promises->layout &&
                   !instance_has_counts(instance)
               ? judge(breaking, instance, is_twin)
               : result;
}

static bool is_movable(const Description *layout, const Expression *side)
{
    VariableKind kind =
        side->op == OP_VALUE ? layout->variables[side->variable].kind : VARIABLE_WORD;

    return kind == VARIABLE_NUMBER || kind == VARIABLE_LENGTH;
}

/* The side of a comparison to set: a value of the innermost scope, and of two the later. */
static const Expression *side_to_move(const Promise *promise, Mask fixed)
{
    const Expression *test = promise->test, *best = NULL;

    for (int i = 0; test && i < 2; i++) {
        const Expression *side = i ? test->b : test->a, *other = i ? test->a : test->b;
        if (!is_movable(promise->description, side) || (side->variables & fixed) ||
            (other->variables & side->variables && !other->is_positional))
            continue;
        if (!best || (side->scope == best->scope ? side->variable > best->variable
                                                 : side->scope == test->scope))
            best = side;
    }
    return best;
}

bool promise_bounds_a_value(const Promise *promise)
{
    const Expression *side = side_to_move(promise, 0);

    return side && side->scope == promise->test->scope;
}

/* The value of that side which is nearest to the other side, and keeps the comparison or breaks it.
 * Decimals move by a whole unit, which no validator's tolerance excuses. */
static Wide nearest_value(const Expression *test, const Expression *side, Wide other, bool keeps,
                          int way)
{
    Wide outwards = side == test->a ? 1 : -1;

    if (test->op >= OP_EQUAL)
        outwards = way % 2 ? -1 : 1;
    for (int i = 0; i < side->decimals; i++)
        outwards *= 10;
    if (test->op == OP_LESS || test->op == OP_UNEQUAL)
        return keeps ? other - outwards : other;
    return keeps ? other : other + outwards;
}

static bool set_side(Instance *instance, Evaluator *evaluator, const Expression *test,
                     const Expression *side, int row, bool keeps, int way)
{
    evaluator_move(evaluator, test->scope, row);
    evaluator->is_missing = false;
    Wide other = evaluate(evaluator, side == test->a ? test->b : test->a);
    Wide value = nearest_value(test, side, other, keeps, way);
    if (evaluator->is_missing || value > INT64_MAX || value < INT64_MIN)
        return false;
    instance->columns[side->variable].items[evaluator->rows[side->scope]] = (int64_t)value;
    return true;
}

/* Gives each scope as many rows as its count says, by cutting them or by going round again. An odd
 * way repeats the last row instead, which keeps a grid's one start the only one. */
static BreakResult fit_counts(Instance *instance, int64_t most_rows, int way)
{
    for (int scope = 1; scope < instance->description->scope_count; scope++) {
        const Scope *own = &instance->description->scopes[scope];
        AUTO(Evaluator) evaluator = {.instance = instance};
        AUTO(Arena) arena = {0};
        Numbers chosen = {0};
        bool has_changed = false;
        for (int outer = 0; outer < instance_count(instance, own->parent); outer++) {
            Span span = instance_children(instance, scope, outer);
            evaluator_move(&evaluator, own->parent, outer);
            Wide count = evaluate(&evaluator, own->count), has = span.end - span.first;
            count = MAX(count, 0);
            if (count && !has)
                return BREAK_FAILED;
            if (count != has && count + chosen.count > most_rows)
                return BREAK_TOO_LARGE;
            has_changed |= count != has;
            for (int i = 0; i < count; i++)
                ARENA_PUSH(&arena, &chosen,
                           span.first + (way % 2 ? MIN(i, (int)has - 1) : i % (int)has));
        }
        for (int inner = scope; has_changed && inner < instance->description->scope_count; inner++)
            if (scope_within(instance->description, inner, scope) &&
                (Wide)instance_count(instance, inner) * chosen.count >
                    (Wide)MAX(most_rows, instance_count(instance, inner)) *
                        instance_count(instance, scope))
                return BREAK_TOO_LARGE;
        if (has_changed)
            instance_select(instance, scope, &chosen);
    }
    return BREAK_ALONE;
}

/* Moves a side of the comparison wherever it is broken. Says whether it has moved any. */
static bool mend(const Promise *promise, Instance *instance, Mask fixed, int way)
{
    const Expression *side = side_to_move(promise, fixed), *test = promise->test;
    Instance view = *instance;
    bool has_moved = false;

    if (!side || promise_check(promise, instance) != PROMISE_BROKEN)
        return false;
    view.description = promise->description;
    AUTO(Evaluator) evaluator = {.instance = &view};
    for (int row = 0; row < instance_count(instance, test->scope); row++) {
        evaluator_move(&evaluator, test->scope, row);
        evaluator.is_missing = false;
        if (!evaluate(&evaluator, test) && !evaluator.is_missing)
            has_moved |= set_side(instance, &evaluator, test, side, row, true, way);
    }
    return has_moved;
}

/* With r[i - 1] < l <= r, moving one row disturbs the next. So the rules of such a chain are mended
 * together, row by row. Gives the values that have then to stay. */
static Mask mend_chain(const Breaking *breaking, const Promise *order, Instance *instance,
                       Mask fixed)
{
    ARRAY(const Promise *) links = {0};
    Instance view = *instance;
    int scope = order->test->scope;

    if (promise_check(order, instance) != PROMISE_BROKEN)
        return 0;
    PUSH(&links, order);
    FOR_EACH (other, &breaking->promises->list)
        if (applies(breaking, other) && other->test && other != order &&
            other->test->a->scope == scope && other->test->b->scope == scope)
            PUSH(&links, other);
    view.description = breaking->promises->layout;
    AUTO(Evaluator) evaluator = {.instance = &view};
    for (int row = 0; row < instance_count(instance, scope); row++)
        FOR_EACH (link, &links) {
            const Expression *test = (*link)->test, *side = side_to_move(*link, fixed);
            evaluator_move(&evaluator, scope, row);
            evaluator.is_missing = false;
            if (side && !expression_has_aggregate(test) && !evaluate(&evaluator, test) &&
                !evaluator.is_missing)
                set_side(instance, &evaluator, test, side, row, true, 0);
        }
    free(links.items);
    return order->variables & instance->description->scopes[scope].variables;
}

static bool relates_values(const Promise *guess)
{
    return guess->test && guess->test->a->variables && guess->test->b->variables;
}

/* After the values in `fixed` have been set, makes the rest follow. */
static BreakResult follow(const Breaking *breaking, Instance *instance, Mask fixed, int way)
{
    bool has_moved = true;

    for (int round = 0;; round++) {
        BreakResult fit = has_moved ? fit_counts(instance, breaking->most_rows, way) : BREAK_ALONE;
        if (fit != BREAK_ALONE || !has_moved || round == MENDING_ROUNDS)
            return fit;
        if (budget_is_spent(breaking->budget))
            return BREAK_FAILED;
        has_moved = false;
        FOR_EACH (other, &breaking->promises->list)
            if (!round && applies(breaking, other) && other->test &&
                expression_has_element(other->test))
                fixed |= mend_chain(breaking, other, instance, fixed);
        /* A guess gives way to the promises, unless it is an equation such as len(row) == m. */
        FOR_EACH (guess, &breaking->promises->guesses)
            if (relates_values(guess) && (guess->test->op == OP_EQUAL || (!round && way % 2 == 0)))
                has_moved |= mend(guess, instance, fixed, round);
        FOR_EACH (other, &breaking->promises->list)
            if (applies(breaking, other))
                has_moved |= mend(other, instance, fixed, round);
    }
}

static BreakResult set_value(const Breaking *breaking, const Instance *base, int way, bool is_twin,
                             Buf *text)
{
    const Expression *test = breaking->promise->test, *side = side_to_move(breaking->promise, 0);
    AUTO(Instance) instance = instance_copy(base);
    Instance view = instance;
    int rows = instance_count(base, test->scope);
    /* An order is most likely kept by raising the last value, or lowering the first. */
    bool takes_last = (side == test->a || test->is_positional) != (way % 2 == 1);

    view.description = breaking->promise->description;
    AUTO(Evaluator) evaluator = {.instance = &view};
    if (!rows ||
        !set_side(&instance, &evaluator, test, side, takes_last ? rows - 1 : 0, is_twin, way))
        return BREAK_FAILED;
    BreakResult fit = follow(breaking, &instance, test->variables, way);
    return fit == BREAK_ALONE ? write_and_judge(breaking, &instance, is_twin, text) : fit;
}

static uint64_t draw(uint64_t *state, size_t below)
{
    *state = hash_step(*state, 1);
    return (*state >> 16) % below;
}

/* Copies a row's values to another row, swaps two values, or moves one a little. */
static void edit_at_random(Instance *instance, const Promise *promise, int style, uint64_t *state)
{
    enum { COPY_ROW, COPY_VALUE, SWAP, NUDGE, STYLES };
    const char *strange = promise->has_rivals ? (char[]){STRANGEST_LETTER, 0} : "Aaz0?Z#";
    const Description *layout = instance->description;
    int editable[MOST_VARIABLES], count = 0;

    for (int i = 0; i < layout->variable_count; i++)
        if ((promise->variables >> i & 1) && instance->columns[i].count &&
            (layout->variables[i].kind == VARIABLE_NUMBER ||
             layout->variables[i].kind == VARIABLE_LETTER))
            editable[count++] = i;
    if (!count)
        return;
    int picked = editable[draw(state, (size_t)count)];
    Numbers *column = &instance->columns[picked];
    size_t to = draw(state, column->count), from = draw(state, column->count);
    int64_t old = column->items[to];
    if (declares_kind(promise->left))
        style = NUDGE;
    if (style % STYLES != NUDGE)
        column->items[to] = column->items[from];
    else if (layout->variables[picked].kind == VARIABLE_LETTER)
        column->items[to] = (unsigned char)strange[draw(state, strlen(strange))];
    else if (old > INT64_MIN && old < INT64_MAX)
        column->items[to] += draw(state, 2) ? 1 : -1;
    if (style % STYLES == SWAP)
        column->items[from] = old;
    for (int i = 0; i < count && style % STYLES == COPY_ROW; i++)
        if (layout->variables[editable[i]].scope == layout->variables[picked].scope)
            instance->columns[editable[i]].items[to] = instance->columns[editable[i]].items[from];
}

static BreakResult break_at_random(const Breaking *breaking, const Instance *base, int way,
                                   Breach *breach)
{
    uint64_t state = hash_step((uint64_t)breaking->seed, way);
    bool is_implied = false; /* As a set is by its two ends. */

    for (int edit = 0; edit < RANDOM_EDITS; edit++) {
        AUTO(Instance) instance = instance_copy(base);
        edit_at_random(&instance, breaking->promise, way + edit * 4 / RANDOM_EDITS, &state);
        BreakResult result = fit_counts(&instance, breaking->most_rows, way) == BREAK_ALONE
                                 ? write_and_judge(breaking, &instance, false, &breach->input)
                                 : BREAK_FAILED;
        is_implied |= result == BREAK_WITH_OTHERS && declares_kind(breaking->promise->left);
        if (result == BREAK_ALONE) {
            breach->has_twin = write_and_judge(breaking, base, true, &breach->twin) == BREAK_ALONE;
            return BREAK_ALONE;
        }
    }
    return is_implied ? BREAK_WITH_OTHERS : BREAK_FAILED;
}

BreakResult break_by_editing(const Breaking *breaking, const Instance *base, int way,
                             Breach *breach)
{
    if (!promise_bounds_a_value(breaking->promise))
        return break_at_random(breaking, base, way, breach);
    BreakResult result = set_value(breaking, base, way, false, &breach->input);
    breach->has_twin =
        result == BREAK_ALONE && set_value(breaking, base, way, true, &breach->twin) == BREAK_ALONE;
    return result;
}

static bool has_promised_bound(const Breaking *breaking, const Expression *side, bool is_upper)
{
    FOR_EACH (promise, &breaking->promises->list)
        if ((promise == breaking->promise || applies(breaking, promise)) && promise->test &&
            promise->test->op <= OP_EQUAL &&
            expressions_equal(is_upper ? promise->test->a : promise->test->b, side))
            return true;
    return false;
}

/* A guess is needed for a bound that the statement does not give. */
static bool takes_guess(const Breaking *breaking, const Promise *guess, bool follows_guesses)
{
    const Expression *test = guess->test;

    if (!test)
        return follows_guesses;
    if (test->op == OP_EQUAL && relates_values(guess))
        return true;
    if (expression_has_aggregate(test) || test->variables == breaking->promise->variables)
        return test->op <= OP_AT_MOST && !expression_has_aggregate(test) &&
               !relates_values(guess) &&
               !has_promised_bound(breaking, test->a->variables ? test->a : test->b,
                                   test->a->variables != 0);
    if (test->op <= OP_AT_MOST &&
        !has_promised_bound(breaking, test->a->variables ? test->a : test->b,
                            test->a->variables != 0))
        return true;
    return follows_guesses && relates_values(guess);
}

/* Puts the promise's left side just past its right one, or at it. A product may have to miss that
 * by a little. */
static void add_wish(const Promise *promise, bool is_twin, bool is_exact, Buf *rules)
{
    bool is_upper = promise->test->a->variables != 0;
    const char *side = is_upper ? promise->left : promise->right;
    const char *bound = is_upper ? promise->right : promise->left;
    int step = (promise->test->op == OP_LESS ? -is_twin : !is_twin) * (is_upper ? 1 : -1);

    if (is_exact)
        buf_printf(rules, "%s == (%s) + (%d)\n", side, bound, step);
    else if (is_upper != is_twin)
        buf_printf(rules, "(%2$s) + (%3$d) <= %1$s\n8 * (%1$s) <= 9 * (%2$s) + 16\n", side, bound,
                   step);
    else
        buf_printf(rules, "%1$s <= (%2$s) + (%3$d)\n9 * (%1$s) + 16 >= 8 * (%2$s)\n", side, bound,
                   step);
}

/* At least so many rows has the largest scope of any input. */
static Wide least_rows(const Description *description)
{
    Wide rows[MOST_SCOPES] = {1}, most = 1;

    for (int scope = 1; scope < description->scope_count; scope++) {
        int64_t shift = 0;
        int count = expression_shifted_variable(description->scopes[scope].count, &shift);
        Wide least = count == NONE ? 1 : description->variables[count].range.low;
        rows[scope] = MIN(rows[description->scopes[scope].parent] * MAX(least, 1), INT64_MAX);
        most = MAX(most, rows[scope]);
    }
    return most;
}

static BreakResult generate(const Breaking *breaking, bool follows_guesses, bool is_twin,
                            bool is_exact, Buf *text)
{
    const Promises *promises = breaking->promises;
    const Expression *test = breaking->promise->test;
    AUTO(Arena) arena = {0};
    AUTO(Buf) source = {0};
    const Description *description;
    Error why;

    buf_set(&source, str(promises->layout_text));
    add_wish(breaking->promise, is_twin, is_exact, &source);
    FOR_EACH (other, &promises->list)
        if (applies(breaking, other) && !declares_kind(other->left))
            buf_printf(&source, "%s\n", (char *)arena_keep(&arena, promise_text(other)));
    FOR_EACH (guess, &promises->guesses)
        if (takes_guess(breaking, guess, follows_guesses))
            buf_printf(&source, "%s\n", (char *)arena_keep(&arena, promise_text(guess)));
    if (!description_parse((DescriptionText){buf_text(&source), "", {1, 1}}, NULL, &arena,
                           &description, &why))
        return BREAK_FAILED;
    if (least_rows(description) > breaking->most_rows ||
        (!promise_bounds_a_value(breaking->promise) && test->b->op == OP_NUMBER &&
         test->b->number > breaking->most_rows && breaking->most_rows < MOST_ROWS_OF_BREACH))
        return BREAK_TOO_LARGE;
    AUTO(Instance) instance = instance_new(description);
    if (!description_generate(fill_plan_make(description), (Draw){NULL, breaking->seed, 1},
                              &instance, NULL, &why))
        return BREAK_FAILED;
    return write_and_judge(breaking, &instance, is_twin, text);
}

static BreakResult generate_near(const Breaking *breaking, bool follows_guesses, bool is_twin,
                                 Buf *text)
{
    BreakResult result = generate(breaking, follows_guesses, is_twin, true, text);

    return result == BREAK_FAILED && !promise_bounds_a_value(breaking->promise)
               ? generate(breaking, follows_guesses, is_twin, false, text)
               : result;
}

BreakResult break_by_generating(const Breaking *breaking, bool follows_guesses, Breach *breach)
{
    const Expression *test = breaking->promise->test;

    if (!test || test->op == OP_UNEQUAL)
        return BREAK_FAILED;
    BreakResult result = generate_near(breaking, follows_guesses, false, &breach->input);
    breach->has_twin = result == BREAK_ALONE &&
                       generate_near(breaking, follows_guesses, true, &breach->twin) == BREAK_ALONE;
    return result;
}
