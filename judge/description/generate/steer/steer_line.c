#include "description/generate/steer/steer_line.h"

#include "description/check.h"
#include "description/generate/steer/steer_string.h"
#include "description/generate/steer/steer_value.h"

/* The first rule that a line breaks says which values to change, and to what: a member, a free key,
 * a vertex of another tree. The other rules are then tested again, and last the effects are tried.
 */

static const Step *last_line_of(const Description *description, Mask variables)
{
    const Step *last = NULL;

    FOR_EACH (step, &description->steps)
        last = (*step)->variables & variables ? *step : last;
    return last;
}

static bool is_within_reach(const Description *description, const Step *step, const LinePlan *line,
                            int scope)
{
    return scope_within(description, step->scope, scope) || (line->arrays >> scope & 1);
}

void steer_plan_lines(Steering *steering, Arena *arena)
{
    const Description *description = steering->description;

    steering->lines = arena_allocate(arena, description->steps.count, sizeof(LinePlan));
    steering->taken = arena_allocate(arena, description->properties.count + 1, sizeof(Taken));
    FOR_EACH (each, &description->steps) {
        const Step *step = *each;
        LinePlan *line = &steering->lines[step->number];
        for (int i = step->scope + 1; i < description->scope_count; i++)
            if (description->scopes[i].parent == step->scope &&
                description->scopes[i].kind == SCOPE_REPEAT &&
                (description->scopes[i].variables & step->variables))
                line->arrays |= BIT(i);
        FOR_EACH (rule, &description->rules)
            if (!rule->is_implied && !expression_has_aggregate(rule->test) &&
                last_line_of(description, rule->test->variables) == step &&
                is_within_reach(description, step, line, rule->test->scope)) {
                ARENA_PUSH(arena, &line->rules, rule);
                line->watched |= rule->test->variables;
            }
        FOR_EACH (property, &description->properties)
            if (property->kind == PROPERTY_DISTINCT && step->multisets &&
                last_line_of(description, property_variables(property)) == step &&
                is_within_reach(description, step, line, property->scope))
                ARENA_PUSH(arena, &line->distinct, property);
    }
}

/* The search is for an array's element, or with the line's own scope for all its other values. */
typedef struct {
    Proposals proposals;
    const LinePlan *line;
    int scope;
    int tries_left;
    bool is_needed;
} LineSearch;

static bool concerns(const LineSearch *search, int scope)
{
    return search->line->arrays >> scope & 1 ? scope == search->scope
                                             : search->scope == search->proposals.step->scope;
}

static bool may_go_on(LineSearch *search)
{
    return search->tries_left-- > 0 ||
           (search->is_needed && search->proposals.steering->effort-- > 0);
}

static KeyIndex *taken_keys(Steering *steering, const Property *property)
{
    Taken *taken = &steering->taken[property - steering->description->properties.items];

    if (taken->outer_row != steering->replay.evaluator.rows[property->outer])
        key_index_free(&taken->keys);
    taken->outer_row = steering->replay.evaluator.rows[property->outer];
    return &taken->keys;
}

static Key distinct_key(Steering *steering, const Property *property)
{
    return (Key){(int64_t)property_key(&steering->replay.evaluator, property), 0};
}

static void take_keys(const LineSearch *search)
{
    Steering *steering = search->proposals.steering;

    FOR_EACH (property, &search->line->distinct)
        if (concerns(search, (*property)->scope))
            key_index_add(taken_keys(steering, *property), distinct_key(steering, *property));
}

typedef enum { LINE_HOLDS, LINE_CHANGED, LINE_HOPELESS } Verdict;

static Verdict changed_if(bool is_changed)
{
    return is_changed ? LINE_CHANGED : LINE_HOPELESS;
}

static Verdict mend_first_broken(LineSearch *search)
{
    Proposals *proposals = &search->proposals;
    Steering *steering = proposals->steering;

    FOR_EACH (rule, &proposals->step->before)
        if (concerns(search, rule->test->scope) && !replay_holds(&steering->replay, rule->test))
            return changed_if(propose_for_test(proposals, rule->test));
    FOR_EACH (rule, &search->line->rules)
        if (concerns(search, (*rule)->test->scope) &&
            !replay_holds(&steering->replay, (*rule)->test))
            return changed_if(propose_for_test(proposals, (*rule)->test));
    FOR_EACH (property, &search->line->distinct)
        if (concerns(search, (*property)->scope) &&
            key_index_find(taken_keys(steering, *property), distinct_key(steering, *property)) !=
                NONE)
            return changed_if(propose_other(proposals, property_variables(*property)));
    return LINE_HOLDS;
}

/* No other value would help such a rule. */
static bool limits_size(const Expression *test)
{
    return test && ((test->op == OP_MULTISET && test->number == ASK_SIZE) || limits_size(test->a) ||
                    limits_size(test->b));
}

static Verdict try_effects(LineSearch *search)
{
    Proposals *proposals = &search->proposals;
    Replay *replay = &proposals->steering->replay;
    size_t kept = replay->changes.count;
    const Effect *closing = replay_effects(replay, proposals->step);
    Verdict verdict = LINE_HOLDS;

    if (closing) {
        replay_undo(replay, replay->changes.count - 1);
        verdict = changed_if(propose_key(proposals, closing->member, ASK_APART));
    }
    FOR_EACH (rule, &proposals->step->after)
        if (verdict == LINE_HOLDS && !replay_holds(replay, rule->test))
            verdict = changed_if(!limits_size(rule->test) &&
                                 propose_other(proposals, proposals->step->variables));
    if (verdict != LINE_HOLDS)
        replay_undo(replay, kept);
    return verdict;
}

/* Sizes stay as they are, and so do the strings of an array. */
static Mask find_movable(const Steering *steering, const Step *step, int scope)
{
    const FillPlan *plan = steering->filler->plan;
    Mask movable = 0;

    FOR_EACH (variable, &plan->scopes[scope].order) {
        VariableKind kind = steering->description->variables[*variable].kind;
        if (kind == VARIABLE_LENGTH && scope == step->scope)
            movable |= BIT(*variable + 1);
        else if (kind <= VARIABLE_WORD && !plan->variables[*variable].is_size)
            movable |= BIT(*variable);
    }
    return movable & step->variables;
}

static bool search_values(Steering *steering, const Step *step, int scope, bool is_needed)
{
    enum { TRIES = 24 };
    LineSearch search = {{.steering = steering, .step = step},
                         &steering->lines[step->number],
                         scope,
                         TRIES,
                         is_needed};
    Verdict verdict;

    search.proposals.movable = find_movable(steering, step, scope);
    if (!steering->is_mending && !(search.proposals.movable & steering->rationed))
        propose_by_shape(&search.proposals, scope);
    do {
        verdict = mend_first_broken(&search);
        if (verdict == LINE_HOLDS && scope == step->scope)
            verdict = try_effects(&search);
    } while (verdict == LINE_CHANGED && may_go_on(&search));
    if (verdict == LINE_HOLDS)
        take_keys(&search);
    return verdict == LINE_HOLDS;
}

bool steer_line(Steering *steering, const Step *step, bool is_needed)
{
    const LinePlan *line = &steering->lines[step->number];

    if (!step->before.count && !step->effects.count && !(line->watched & steering->changed))
        return true;
    for (int scope = step->scope + 1; line->arrays >> scope; scope++) {
        Span rows =
            line->arrays >> scope & 1 ? replay_rows(&steering->replay, step, scope) : (Span){0};
        for (; rows.first < rows.end; rows.first++) {
            steering->replay.evaluator.rows[scope] = rows.first;
            if (!search_values(steering, step, scope, is_needed))
                return false;
        }
    }
    if (!search_values(steering, step, step->scope, is_needed))
        return false;
    steer_note_strings(steering, step);
    return true;
}
