#include "description/rules/replay.h"

#include "description/arithmetic.h"

void replay_start(Replay *replay, const Instance *instance)
{
    *replay = (Replay){.evaluator = {.instance = instance, .multisets = replay->multisets}};
    for (int i = 0; i < instance->description->multiset_count; i++)
        replay->multisets[i].declared = &instance->description->multisets[i];
}

void replay_free(Replay *replay)
{
    for (int i = 0; i < MOST_MULTISETS; i++)
        multiset_clear(&replay->multisets[i]);
    free(replay->changes.items);
    evaluator_free(&replay->evaluator);
}

void replay_enter(Replay *replay, int scope, int row)
{
    const Description *description = replay->evaluator.instance->description;

    replay->evaluator.rows[scope] = row;
    for (int i = 0; i < description->multiset_count; i++)
        if (description->multisets[i].scope == scope)
            multiset_clear(&replay->multisets[i]);
}

Span replay_rows(const Replay *replay, const Step *step, int scope)
{
    const Evaluator *evaluator = &replay->evaluator;

    if (scope_within(evaluator->instance->description, step->scope, scope))
        return (Span){evaluator->rows[scope], evaluator->rows[scope] + 1};
    return instance_children(evaluator->instance, scope, evaluator->rows[step->scope]);
}

bool replay_holds(Replay *replay, const Expression *test)
{
    replay->evaluator.is_missing = false;
    return evaluate(&replay->evaluator, test) || replay->evaluator.is_missing;
}

/* An effect on a value that is not there, such as the least of nothing, does nothing. */
static bool apply_effect(Replay *replay, const Effect *effect)
{
    Evaluator *evaluator = &replay->evaluator;
    Multiset *set = &replay->multisets[effect->member->over];
    Key key;

    evaluator->is_missing = false;
    if (!evaluate_key(evaluator, effect->member, &key))
        return true;
    int64_t before = multiset_copies(set, key);
    Wide copies =
        effect->copies ? evaluate(evaluator, effect->copies) : (Wide)before + effect->step;
    if (evaluator->is_missing)
        return true;
    PUSH(&replay->changes, (Change){effect->member->over, key, before});
    return multiset_put(set, key, (int64_t)wide_clamp(copies, (Interval){0, INT64_MAX})) ||
           !set->declared->acyclic.text;
}

const Effect *replay_effects(Replay *replay, const Step *step)
{
    FOR_EACH (effect, &step->effects)
        for (Span rows = replay_rows(replay, step, effect->scope); rows.first < rows.end;
             rows.first++) {
            replay->evaluator.rows[effect->scope] = rows.first;
            if (!apply_effect(replay, effect))
                return effect;
        }
    return NULL;
}

void replay_undo(Replay *replay, size_t kept)
{
    while (replay->changes.count > kept) {
        Change change = replay->changes.items[--replay->changes.count];
        Multiset *set = &replay->multisets[change.multiset];
        size_t departures = set->departures.count;
        multiset_put(set, change.key, change.copies);
        set->departures.count = departures; /* What never came has not gone. */
    }
}

/* The line's values stand for it, or else the word that chose it. */
static Violation blame(const Replay *replay, const Step *step, int scope, Mask variables,
                       const Rule *rule)
{
    const Description *description = replay->evaluator.instance->description;

    scope = scope_within(description, scope, step->scope) ? scope : step->scope;
    variables = variables & step->variables ? variables & step->variables : step->variables;
    if (!variables && description->scopes[scope].kind == SCOPE_BRANCH) {
        variables = description->scopes[scope].count->variables;
        scope = description->scopes[scope].parent;
    }
    return (Violation){.scope = scope,
                       .row = replay->evaluator.rows[scope],
                       .variables = variables,
                       .text = rule->text,
                       .cause = "breaks the rule",
                       .place = rule->place};
}

static bool keeps_rules(Replay *replay, const Step *step, const Rules *rules, Violation *violation)
{
    FOR_EACH (rule, rules) {
        int scope = rule->test->scope;
        for (Span rows = replay_rows(replay, step, scope); rows.first < rows.end; rows.first++) {
            replay->evaluator.rows[scope] = rows.first;
            if (replay_holds(replay, rule->test))
                continue;
            *violation = blame(replay, step, scope, rule->test->variables, rule);
            return false;
        }
    }
    return true;
}

static bool check_line(Replay *replay, const Step *step, Violation *violation)
{
    replay->changes.count = 0;
    if (!keeps_rules(replay, step, &step->before, violation))
        return false;
    const Effect *closing = replay_effects(replay, step);
    if (closing)
        *violation = blame(replay, step, closing->scope, closing->member->variables,
                           &replay->multisets[closing->member->over].declared->acyclic);
    return !closing && keeps_rules(replay, step, &step->after, violation);
}

typedef struct {
    Replay replay;
    Violations *violations;
    int tests; /* After a violation, the check goes on with the next row of this scope; or NONE. */
    bool holds;
    int64_t lines_left;
} Checker;

static bool check_items(Checker *checker, const LayoutItem *parent, int scope)
{
    Replay *replay = &checker->replay;

    FOR_EACH (item, &parent->items) {
        Violation violation;
        if (item->step && checker->lines_left-- <= 0)
            return false;
        if (item->step && !check_line(replay, item->step, &violation)) {
            if (checker->violations)
                PUSH(checker->violations, violation);
            return checker->holds = false;
        }
        if (item->kind == ITEM_CHOICE && !check_items(checker, item, scope))
            return false;
        if (item->kind != ITEM_ROWS && item->kind != ITEM_OPEN_ROWS)
            continue;
        Span rows = instance_children(replay->evaluator.instance, item->scope,
                                      replay->evaluator.rows[scope]);
        for (; rows.first < rows.end; rows.first++) {
            replay_enter(replay, item->scope, rows.first);
            if (!check_items(checker, item, item->scope) && item->scope != checker->tests)
                return false;
        }
    }
    return true;
}

static bool check_lines(const Instance *instance, bool all, int64_t lines, Violations *violations)
{
    const Description *description = instance->description;

    if (!description->multiset_count)
        return true;
    Checker checker = {.violations = violations, .tests = NONE, .holds = true, .lines_left = lines};
    if (all)
        checker.tests = description->multisets[0].scope;
    replay_start(&checker.replay, instance);
    check_items(&checker, &description->layout, ROOT);
    replay_free(&checker.replay);
    return checker.holds;
}

bool replay_check(const Instance *instance, bool all, Violations *violations)
{
    return check_lines(instance, all, INT64_MAX, violations);
}

bool replay_check_lines(const Instance *instance, int64_t lines)
{
    return check_lines(instance, false, lines, NULL);
}
