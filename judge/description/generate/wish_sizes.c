#include "description/generate/wish_sizes.h"

#include "description/arithmetic.h"

#include <math.h>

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
