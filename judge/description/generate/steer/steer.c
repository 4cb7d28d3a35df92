#include "description/generate/steer/steer.h"

#include "description/check.h"
#include "description/generate/fill.h"
#include "description/generate/steer/steer_line.h"
#include "description/generate/steer/steer_rows.h"
#include "description/generate/steer/steer_value.h"

/* The filler knows nothing of multisets, and its instance is a draft. Each row here starts as a
 * copy of one of the draft, and steer_line changes what it must. Under `one of`, a shape decides
 * whether a line adds or removes, and an alternative that cannot work gives way to another. The
 * draft's rows of each alternative are used up in their order, so that their shapes survive. */

/* The shapes of the flow. See Shape. */
static int grow_then_drain(double progress, KitRandom *random)
{
    (void)random;
    return progress < 0.5 ? 1 : -1;
}

static int growing(double progress, KitRandom *random)
{
    (void)progress;
    return kit_chance(random, 85) ? 1 : -1;
}

static int nearly_empty(double progress, KitRandom *random)
{
    (void)progress;
    return kit_chance(random, 30) ? 1 : -1;
}

static int churn(double progress, KitRandom *random)
{
    return progress < 0.4 || kit_chance(random, 50) ? 1 : -1;
}

static int waves(double progress, KitRandom *random)
{
    enum { WAVES = 5 };

    (void)random;
    return (int)(progress * 2 * WAVES) % 2 ? -1 : 1;
}

const Shape FLOW_SHAPES[] = {
    {"any-flow", .weight = 4},
    {"grow-then-drain", 3, .flow = grow_then_drain, .planned = {1}},
    {"growing", 3, .flow = growing, .planned = {1, .with = "small"}},
    {"nearly-empty", 1, .flow = nearly_empty, .planned = {1}},
    {"churn", 3, .flow = churn},
    {"waves", 2, .flow = waves},
    {0},
};

static bool build_items(Steering *steering, const LayoutItem *parent, int scope, bool is_needed);

/* The variables that decide which of the item's `if` blocks a row has. */
static Mask find_switches(const Steering *steering, const LayoutItem *item)
{
    const Description *description = steering->description;
    Mask switches = 0;

    FOR_EACH (inner, &item->items)
        if (inner->kind == ITEM_ROWS && description->scopes[inner->scope].kind == SCOPE_BRANCH)
            switches |= description->scopes[inner->scope].count->variables;
    FOR_EACH (variable, &steering->filler->plan->scopes[item->scope].order)
        if (steering->filler->plan->variables[*variable].is_size ||
            description->variables[*variable].kind > VARIABLE_WORD)
            switches &= ~BIT(*variable);
    return switches & description->scopes[item->scope].variables;
}

/* A row whose `if` block cannot work gets other values, and so other blocks. */
static bool build_row(Steering *steering, const LayoutItem *item, Mask switches, bool is_needed)
{
    enum { TRIES = 12 };
    size_t kept = steering->replay.changes.count;

    for (int tries = 0; switches && tries < TRIES; tries++) {
        if (build_items(steering, item, item->scope, false))
            return true;
        replay_undo(&steering->replay, kept);
        FOR_EACH (inner, &item->items)
            if (inner->kind == ITEM_ROWS &&
                steering->description->scopes[inner->scope].kind == SCOPE_BRANCH)
                steer_drop_rows(steering, inner->scope,
                                steering->replay.evaluator.rows[item->scope]);
        FOR_EACH (variable, &steering->filler->plan->scopes[item->scope].order)
            if (switches >> *variable & 1)
                *steering_value(steering, *variable) =
                    steer_draw(steering, *variable, steer_range(steering, *variable));
        steering->changed |= switches;
    }
    return build_items(steering, item, item->scope, is_needed);
}

static bool build_rows(Steering *steering, const LayoutItem *item, Span origins, bool is_needed)
{
    int scope = item->scope, parent = steering->description->scopes[scope].parent;
    Mask switches = find_switches(steering, item);
    bool works = true;

    steer_open_rows(steering, scope, origins);
    Span rows = instance_children(steering->filler->instance, scope,
                                  steering->replay.evaluator.rows[parent]);
    for (; rows.first < rows.end && (works || is_needed); rows.first++) {
        replay_enter(&steering->replay, scope, rows.first);
        for (int i = 0; i < steering->description->multiset_count; i++)
            if (steering->description->multisets[i].scope == scope)
                steering->cursors[i] = (Cursors){0};
        works &= build_row(steering, item, switches, is_needed);
    }
    return works;
}

/* Whether the item adds more than it removes (1), or less (-1). */
static int direction_of(const LayoutItem *item)
{
    int sum = 0;

    if (item->step)
        FOR_EACH (effect, &item->step->effects)
            sum += effect->step;
    FOR_EACH (inner, &item->items)
        sum += direction_of(inner);
    return (sum > 0) - (sum < 0);
}

static int wish_alternative(Steering *steering, const LayoutItem *choice, int scope)
{
    KitRandom *random = &steering->filler->random;
    int wish = (int)*steering_value(steering, choice->variable), direction = 0,
        repetition = scope_repetition(steering->description, scope);

    if (steering->is_mending || repetition == ROOT || !direction_of(&choice->items.items[wish]))
        return wish;
    Span rows = instance_children(
        steering->filler->instance, repetition,
        steering->replay.evaluator.rows[steering->description->scopes[repetition].parent]);
    double progress = (double)(steering->replay.evaluator.rows[repetition] - rows.first) /
                      (rows.end - rows.first);
    const Shape *shape = steering->filler->shapes.chosen[ASPECT_FLOW];
    if (shape->flow)
        direction = shape->flow(progress, random);
    if (!direction || direction == direction_of(&choice->items.items[wish]))
        return wish;
    for (int i = 0, seen = 0; i < (int)choice->items.count; i++)
        if (direction_of(&choice->items.items[i]) == direction && !kit_between(random, 0, seen++))
            wish = i;
    return wish;
}

static bool is_rationed(const Steering *steering, int branch)
{
    const Description *description = steering->description;

    for (int scope = branch; description->scopes[branch].below >> scope; scope++)
        if (scope_within(description, scope, branch) &&
            (description->scopes[scope].variables & steering->rationed))
            return !steering->is_mending;
    return false;
}

/* The next of the draft's rows of the alternative in this test. When they run out they repeat,
 * unless they are rationed. */
static Span next_draft_row(Steering *steering, int branch)
{
    const Description *description = steering->description;
    int outer = description->scopes[scope_repetition(description, branch)].parent;

    if (steering->is_mending || outer == NONE || steer_origin(steering, outer) == NONE)
        return steer_draft_rows(steering, branch);
    Span all = instance_within(steering->draft, branch, outer, steer_origin(steering, outer));
    if (steering->used[branch] < all.first ||
        (steering->used[branch] >= all.end && !is_rationed(steering, branch)))
        steering->used[branch] = all.first;
    return (Span){MIN(steering->used[branch], all.end), all.end};
}

/* The rules about the choice itself, such as those with seen(). */
static bool may_choose(Steering *steering, int variable)
{
    FOR_EACH (
        rule,
        &steering->filler->plan->scopes[steering->description->variables[variable].scope].links)
        if (((*rule)->test->variables >> variable & 1) &&
            !expression_has_aggregate((*rule)->test) &&
            !replay_holds(&steering->replay, (*rule)->test))
            return false;
    return true;
}

/* With `is_last`, its rows stay even if it does not work. */
static bool try_alternative(Steering *steering, const LayoutItem *choice, int chosen,
                            bool is_needed, bool is_last)
{
    const LayoutItem *branch = &choice->items.items[chosen];
    int scope = steering->description->scopes[branch->scope].parent;
    size_t kept = steering->replay.changes.count;
    Span origins = next_draft_row(steering, branch->scope),
         own = steer_draft_rows(steering, branch->scope);

    *steering_value(steering, choice->variable) = chosen;
    if (!is_last && !may_choose(steering, choice->variable))
        return false;
    if (!is_needed && origins.first == origins.end && is_rationed(steering, branch->scope))
        return false;
    if (origins.first != own.first || own.first == own.end)
        steering->changed |= steering->description->scopes[branch->scope].variables;
    bool works = build_rows(steering, branch, origins, is_needed);
    if (works || is_last) {
        steering->used[branch->scope] += origins.first < origins.end;
        return works;
    }
    replay_undo(&steering->replay, kept);
    steer_drop_rows(steering, branch->scope, steering->replay.evaluator.rows[scope]);
    return false;
}

/* The wish, then the others, and then all of them with more patience. */
static bool build_choice(Steering *steering, const LayoutItem *choice, int scope, bool is_needed)
{
    int count = (int)choice->items.count, wish = wish_alternative(steering, choice, scope),
        other = steering->is_mending ? 0 : kit_between(&steering->filler->random, 0, count - 1);
    bool works = try_alternative(steering, choice, wish, false, false);

    for (int i = 0; i < count && !works; i++)
        works = (other + i) % count != wish &&
                try_alternative(steering, choice, (other + i) % count, false, false);
    for (int i = 1; i <= count && !works && is_needed; i++)
        works = try_alternative(steering, choice, (wish + i) % count, true, false);
    if (!works && is_needed)
        try_alternative(steering, choice, wish, true, true);
    if (works || is_needed)
        FOR_EACH (branch, &choice->items)
            steer_open_rows(steering, branch->scope, (Span){0, 0});
    return works;
}

static bool build_line(Steering *steering, const LayoutItem *line, bool is_needed)
{
    FOR_EACH (field, &line->fields)
        if (!field->literal)
            steer_open_field(steering, field);
    return !line->step || steering->is_too_large || steer_line(steering, line->step, is_needed);
}

/* What `is_needed` is built to its end, whether it works or not. */
static bool build_items(Steering *steering, const LayoutItem *parent, int scope, bool is_needed)
{
    bool works = true;

    FOR_EACH (item, &parent->items) {
        if (item->kind == ITEM_CHOICE)
            works &= build_choice(steering, item, scope, is_needed);
        else if (item->kind == ITEM_ROWS || item->kind == ITEM_OPEN_ROWS)
            works &= build_rows(steering, item, steer_draft_rows(steering, item->scope), is_needed);
        else
            works &= build_line(steering, item, is_needed);
        if (!works && !is_needed)
            break;
    }
    return works;
}

static Mask folded_in(const Expression *expression)
{
    if (!expression || expression->op == OP_HASH)
        return 0;
    return is_aggregate(expression) ? expression->variables
                                    : folded_in(expression->a) | folded_in(expression->b);
}

static Mask find_rationed(const Description *description)
{
    Mask rationed = 0;

    FOR_EACH (property, &description->properties)
        rationed |= property->kind == PROPERTY_DISTINCT ? 0 : property_variables(property);
    FOR_EACH (rule, &description->rules)
        rationed |= rule->is_implied ? 0 : folded_in(rule->test);
    return rationed;
}

/* `is_doubtful` gets whether a rule about whole columns may no longer hold. */
static bool steer_once(Filler *filler, bool *is_doubtful)
{
    enum { LEAST_EFFORT = 2000, EFFORT_PER_ROW = 4 };
    const Description *description = filler->description;
    AUTO(Instance) draft = *filler->instance;
    AUTO(Arena) arena = {0};
    Steering steering = {filler,
                         description,
                         &draft,
                         filler->pattern != NULL,
                         .rationed = find_rationed(description),
                         .effort = LEAST_EFFORT};

    *filler->instance = instance_new(description);
    for (int i = 0; i < description->scope_count; i++)
        steering.effort += EFFORT_PER_ROW * (int64_t)instance_count(&draft, i);
    steer_plan_lines(&steering, &arena);
    replay_start(&steering.replay, filler->instance);
    steering.replay.evaluator.has_changing_strings = true;
    steer_add_row(&steering, ROOT, 0, 0);
    bool works = build_items(&steering, &description->layout, ROOT, true);
    *is_doubtful = works && (steering.changed & steering.rationed);
    replay_free(&steering.replay);
    key_index_free(&steering.hashes);
    free(steering.strings.items);
    free(steering.letters.items);
    for (int i = 0; i < description->scope_count; i++)
        free(steering.origins[i].items);
    for (size_t i = 0; i < description->properties.count; i++)
        key_index_free(&steering.taken[i].keys);
    return !steering.is_too_large && instance_has_counts(filler->instance);
}

bool steer_instance(Filler *filler)
{
    bool is_doubtful = false;

    if (filler->description->multiset_count && !steer_once(filler, &is_doubtful))
        return false;
    if (!is_doubtful || instance_check(filler->instance, true, false, NULL))
        return true;
    /* The kinds of the lines are right by now, so the filler can fit its sums and orders to them.
     */
    AUTO(Instance) pattern = *filler->instance;
    Filler again = {.plan = filler->plan,
                    .description = filler->description,
                    .instance = filler->instance,
                    .random = filler->random,
                    .shapes = filler->shapes,
                    .size = filler->size,
                    .reach = filler->reach,
                    .pattern = &pattern};
    /* A string that is recalled, or made to differ, may be longer than the one that it replaces. */
    for (int i = 0; i < filler->description->multiset_count; i++)
        again.holds_back |= filler->description->multisets[i].has_strings[0] ||
                            filler->description->multisets[i].has_strings[1];
    *filler->instance = instance_new(filler->description);
    return fill_instance(&again) && steer_once(&again, &is_doubtful);
}
