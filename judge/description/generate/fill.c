#include "description/generate/fill.h"

#include "description/generate/build/structure.h"
#include "description/generate/fill_big.h"
#include "description/generate/fill_row.h"
#include "description/generate/mend/concentration.h"
#include "description/generate/mend/mend.h"
#include "description/generate/shapes/wish.h"
#include "description/generate/shapes/wish_chains.h"
#include "description/generate/shapes/wish_letters.h"

/* Scopes are filled one after the other, each in four steps. Its rows come from its count. For each
 * batch of them, the rules give every variable a hull, and the shapes write wishes within that.
 * Then fill_row.c moves each wish to the nearest value that the rules about its row allow. Last,
 * mend.c sees to the rules about many rows. */

/* How often rows may be drawn again, in all. That keeps the time linear, and lets a tiny input have
 * ten rows that each use all their tries. */
enum { REDRAWS_PER_ROW = 2, LEAST_REDRAWS = 300 };

/* Whether a row that cannot be filled may be left for the caller, who drops its test. */
static bool may_drop(const RowFiller *rows)
{
    const Filler *filler = rows->filler;
    int tests = filler->plan->tests;

    return tests != NONE && scope_within(filler->description, rows->scope, tests) &&
           instance_count(filler->instance, tests) > 1 && filler->effort > 0;
}

static bool fill_batches(RowFiller *rows)
{
    Filler *filler = rows->filler;
    const ScopePlan *plan = rows->plan;
    bool is_letters = filler->description->scopes[rows->scope].kind == SCOPE_LETTERS,
         has_hull = false;

    for (int batch = 0, context_row = NONE; batch < instance_count(filler->instance, plan->batch);
         batch++) {
        Span span = instance_within(filler->instance, rows->scope, plan->batch, batch);
        if (span.first == span.end)
            continue;
        evaluator_move(&filler->evaluator, rows->scope, span.first);
        if (context_row != filler->evaluator.rows[plan->context])
            has_hull = rows_find_hull(rows);
        context_row = filler->evaluator.rows[plan->context];
        if (has_hull && !is_letters)
            wish_batch(filler, rows->scope, span);
        if (has_hull && !filler->pattern && wish_chains(filler, rows->scope, span))
            rows->is_related = false;
        for (rows->row = span.first; rows->row < span.end; rows->row++) {
            evaluator_move(&filler->evaluator, rows->scope, rows->row);
            if (has_hull && row_fill(rows))
                continue;
            if (!may_drop(rows))
                return false;
            FOR_EACH (variable, &plan->order)
                filler_column(filler, *variable)[rows->row] =
                    (int64_t)filler->description->variables[*variable].range.low;
        }
    }
    return true;
}

/* Makes the scope's rows, and notes for each the row in its place in the pattern. False if a count
 * is negative or too large. */
static bool add_rows(Filler *filler, int index)
{
    const Scope *scope = &filler->description->scopes[index];

    for (int parent = 0; index != ROOT && parent < instance_count(filler->instance, scope->parent);
         parent++) {
        evaluator_move(&filler->evaluator, scope->parent, parent);
        Wide count = evaluate(&filler->evaluator, scope->count);
        if (count < 0 || count + instance_count(filler->instance, index) > MOST_GENERATED_ROWS)
            return false;
        instance_add_rows(filler->instance, index, (int)count);
        int origin = filler_origin(filler, scope->parent, parent);
        Span span =
            origin == NONE ? (Span){0, 0} : instance_children(filler->pattern, index, origin);
        for (int i = 0; i < count && filler->pattern; i++)
            PUSH(&filler->origins[index], span.first + i < span.end ? span.first + i : NONE);
    }
    if (index == ROOT && filler->pattern)
        PUSH(&filler->origins[ROOT], 0);
    size_t count = (size_t)instance_count(filler->instance, index);
    FOR_EACH (variable, &filler->plan->scopes[index].order)
        filler->instance->columns[*variable] =
            (Numbers){allocate(count, sizeof(int64_t)), count, count};
    filler->work += (int64_t)count;
    filler->effort += REDRAWS_PER_ROW * (int64_t)count;
    return true;
}

/* Whether each row takes only about its share of a limited sum. Otherwise the first rows take all
 * that they wish for, which a mixed input should do now and then. */
static bool shares_fairly(Filler *filler, int scope)
{
    enum { FAIR_PER_CENT = 70 };

    if (filler->pattern)
        return false;
    if (scope == filler->plan->tests)
        return !shape_has(&filler->shapes, ASPECT_TESTS, HAS_ONE_HUGE);
    return filler->shapes.named || kit_chance(&filler->random, FAIR_PER_CENT);
}

/* Finds what each row must be tested against. Of the rules about whole arrays, those are the orders
 * and the ones against repeated numbers; the others have builders. */
static void gather_rules(RowFiller *rows)
{
    const Filler *filler = rows->filler;
    const ScopePlan *plan = rows->plan;
    const int scope = rows->scope;

    rows->has_sweeps = plan->links.count || rows->budget_count;
    FOR_EACH (variable, &plan->order) {
        rows->has_closing |= filler->plan->variables[*variable].closing.count > 0;
        rows->has_sweeps |= filler->plan->variables[*variable].is_deep;
    }
    FOR_EACH (property, &filler->description->properties) {
        bool has_string = false;
        rows->is_related &= property->scope != scope || property->scope == property->outer;
        for (int i = 0; i < property->operand_count; i++)
            has_string |= property->operands[i]->op == OP_HASH;
        bool is_pooled = property->pools_values && scope != property->outer &&
                         (rows->has_closing || rows->budget_count);
        if (property->scope == scope && !has_string &&
            (property->kind != PROPERTY_OTHER || is_pooled) &&
            (property->kind != PROPERTY_GRAPH || property_is_keyed(property)))
            PUSH(&rows->properties, property);
    }
    rows->is_loose = plan->is_loose && !rows->is_related && !rows->properties.count;
}

static bool fill_scope(Filler *filler, int scope)
{
    const ScopePlan *plan = &filler->plan->scopes[scope];
    bool is_letters = filler->description->scopes[scope].kind == SCOPE_LETTERS;
    RowFiller rows = {filler, scope, .plan = plan,
                      .budget_count = is_letters ? 0 : MIN(plan->budgets.count, MOST_BUDGETS),
                      .is_related = shape_has(&filler->shapes, ASPECT_RELATIONS, FOLLOWS_ROWS)};

    filler->ranges.active = scope;
    if (!add_rows(filler, scope))
        return false;
    rows.is_fair = shares_fairly(filler, scope);
    gather_rules(&rows);
    Span all = {0, instance_count(filler->instance, scope)};
    if (is_letters) {
        wish_letters(filler, scope);
        structure_build(filler, STAGE_WISH, scope, all);
    }
    /* Letters that no rule ties to anything stay as they were wished. */
    bool filled =
        !plan->order.count ||
        (is_letters && !plan->links.count && !rows.has_closing && plan->context == ROOT) ||
        fill_batches(&rows);
    if (filled)
        structure_build(filler, STAGE_FINISH, scope, all);
    for (size_t i = 0; i < rows.properties.count; i++)
        key_set_free(&rows.keys[i]);
    free(rows.properties.items);
    filler->ranges.finished |= filler->description->scopes[scope].variables;
    if (filled)
        mend_scope(filler, scope);
    return filled;
}

bool fill_instance(Filler *filler)
{
    bool filled = true;

    filler->evaluator = (Evaluator){.instance = filler->instance};
    filler->ranges =
        (Ranges){filler->description, filler->values, &filler->evaluator, .active = ROOT};
    filler->effort = LEAST_REDRAWS;
    filler->concentration = concentration_draw(filler);
    for (int scope = 0; scope < filler->description->scope_count && filled; scope++)
        filled = fill_scope(filler, scope);
    filled = filled && fill_big_numbers(filler);
    for (int scope = 0; scope < filler->description->scope_count; scope++)
        free(filler->origins[scope].items);
    evaluator_free(&filler->evaluator);
    return filled;
}
