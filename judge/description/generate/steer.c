#include "description/generate/steer.h"

#include "description/arithmetic.h"
#include "description/check.h"
#include "description/generate/steer_line.h"
#include "description/generate/steer_value.h"

/* The filler knows nothing of multisets, and its instance is a draft. Each row here starts as a
 * copy of one of the draft, and steer_line changes what it must. Under `one of`, a shape decides
 * whether a line adds or removes, and an alternative that cannot work gives way to another. The
 * draft's rows of each alternative are used up in their order, so that their shapes survive. */

typedef struct {
    Steering steering;
    Instance *instance;
    Numbers origins[MOST_SCOPES]; /* For each row, the draft's that it was copied from, or NONE. */
    int used[MOST_SCOPES];        /* The next of an alternative's rows in the draft. */
    bool is_too_large;
} Builder;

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

static int *current_rows(Builder *builder)
{
    return builder->steering.replay.evaluator.rows;
}

static int current_origin(Builder *builder, int scope)
{
    return (int)builder->origins[scope].items[current_rows(builder)[scope]];
}

static Span draft_rows(Builder *builder, int scope)
{
    int origin = current_origin(builder, builder->steering.description->scopes[scope].parent);

    return origin == NONE ? (Span){0, 0}
                          : instance_children(builder->steering.draft, scope, origin);
}

static int64_t draw_value(Steering *steering, int variable)
{
    enum { MOST_ABOVE_LEAST_SIZE = 2 };
    Interval range = steer_range(steering, variable);

    if (steering->filler->plan->variables[variable].is_size)
        range.high = MIN(range.high, range.low + MOST_ABOVE_LEAST_SIZE);
    steering->changed |= BIT(variable);
    return steering->is_mending && !steering->description->variables[variable].members.count
               ? (int64_t)wide_clamp(0, range)
               : steer_draw(steering, variable, range);
}

static void add_row(Builder *builder, int scope, int row, int origin)
{
    Steering *steering = &builder->steering;
    const Description *description = steering->description;

    current_rows(builder)[scope] = row;
    if (description->scopes[scope].kind != SCOPE_LETTERS)
        PUSH(&builder->origins[scope], origin);
    FOR_EACH (variable, &steering->filler->plan->scopes[scope].order)
        PUSH(&builder->instance->columns[*variable],
             origin == NONE ? draw_value(steering, *variable)
                            : steering->draft->columns[*variable].items[origin]);
}

/* Gives the current row of the scope's parent its rows, unless an earlier line has. */
static void open_rows(Builder *builder, int scope, Span origins)
{
    const Scope *own = &builder->steering.description->scopes[scope];

    if (builder->instance->rows[scope].starts.count > (size_t)current_rows(builder)[own->parent])
        return;
    Wide count = evaluate(&builder->steering.replay.evaluator, own->count);
    builder->is_too_large |=
        count < 0 || count + instance_count(builder->instance, scope) > MOST_GENERATED_ROWS;
    count = builder->is_too_large ? 0 : count;
    int first = instance_count(builder->instance, scope);
    instance_add_rows(builder->instance, scope, (int)count);
    for (int i = 0; i < count; i++)
        add_row(builder, scope, first + i,
                origins.first + i < origins.end ? origins.first + i : NONE);
}

/* Takes back the scope's rows from that row of its parent on. */
static void drop_rows(Builder *builder, int scope, int parent_row)
{
    const Description *description = builder->steering.description;
    Rows *rows = &builder->instance->rows[scope];
    int first = instance_children(builder->instance, scope, parent_row).first;

    rows->starts.count = MIN(rows->starts.count, (size_t)parent_row);
    rows->parents.count = (size_t)first;
    builder->origins[scope].count = MIN(builder->origins[scope].count, (size_t)first);
    FOR_EACH (variable, &builder->steering.filler->plan->scopes[scope].order)
        builder->instance->columns[*variable].count = (size_t)first;
    for (int inner = scope + 1; description->scopes[scope].below >> inner; inner++)
        if (description->scopes[inner].parent == scope)
            drop_rows(builder, inner, first);
}

static bool build_items(Builder *builder, const LayoutItem *parent, int scope, bool is_needed);

static bool build_rows(Builder *builder, const LayoutItem *item, Span origins, bool is_needed)
{
    Steering *steering = &builder->steering;
    int scope = item->scope, parent = steering->description->scopes[scope].parent;
    bool works = true;

    open_rows(builder, scope, origins);
    Span rows = instance_children(builder->instance, scope, current_rows(builder)[parent]);
    for (; rows.first < rows.end && (works || is_needed); rows.first++) {
        replay_enter(&steering->replay, scope, rows.first);
        for (int i = 0; i < steering->description->multiset_count; i++)
            if (steering->description->multisets[i].scope == scope)
                steering->cursors[i] = (Cursors){0};
        works &= build_items(builder, item, scope, is_needed);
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

static int wish_alternative(Builder *builder, const LayoutItem *choice, int scope)
{
    Steering *steering = &builder->steering;
    KitRandom *random = &steering->filler->random;
    int wish = (int)*steering_value(steering, choice->variable), direction = 0,
        repetition = scope_repetition(steering->description, scope);

    if (steering->is_mending || repetition == ROOT || !direction_of(&choice->items.items[wish]))
        return wish;
    Span rows =
        instance_children(builder->instance, repetition,
                          current_rows(builder)[steering->description->scopes[repetition].parent]);
    double progress =
        (double)(current_rows(builder)[repetition] - rows.first) / (rows.end - rows.first);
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

/* The next of the draft's rows of the alternative in this test. When they run out, they repeat. */
static Span next_draft_row(Builder *builder, int branch)
{
    const Description *description = builder->steering.description;
    int outer = description->scopes[scope_repetition(description, branch)].parent;

    if (builder->steering.is_mending || outer == NONE || current_origin(builder, outer) == NONE)
        return draft_rows(builder, branch);
    Span all =
        instance_within(builder->steering.draft, branch, outer, current_origin(builder, outer));
    if (builder->used[branch] < all.first || builder->used[branch] >= all.end)
        builder->used[branch] = all.first;
    return (Span){builder->used[branch], all.end};
}

/* The rules about the choice itself, such as those with seen(). */
static bool may_choose(Builder *builder, int variable)
{
    Steering *steering = &builder->steering;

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
static bool try_alternative(Builder *builder, const LayoutItem *choice, int chosen, bool is_needed,
                            bool is_last)
{
    Steering *steering = &builder->steering;
    const LayoutItem *branch = &choice->items.items[chosen];
    int scope = steering->description->scopes[branch->scope].parent;
    size_t kept = steering->replay.changes.count;
    Span origins = next_draft_row(builder, branch->scope), own = draft_rows(builder, branch->scope);

    *steering_value(steering, choice->variable) = chosen;
    if (!is_last && !may_choose(builder, choice->variable))
        return false;
    if (origins.first != own.first || own.first == own.end)
        steering->changed |= steering->description->scopes[branch->scope].variables;
    bool works = build_rows(builder, branch, origins, is_needed);
    if (works || is_last) {
        builder->used[branch->scope]++;
        return works;
    }
    replay_undo(&steering->replay, kept);
    drop_rows(builder, branch->scope, current_rows(builder)[scope]);
    return false;
}

/* The wish, then the others, and then all of them with more patience. */
static bool build_choice(Builder *builder, const LayoutItem *choice, int scope, bool is_needed)
{
    Steering *steering = &builder->steering;
    int count = (int)choice->items.count, wish = wish_alternative(builder, choice, scope),
        other = steering->is_mending ? 0 : kit_between(&steering->filler->random, 0, count - 1);
    bool works = try_alternative(builder, choice, wish, false, false);

    for (int i = 0; i < count && !works; i++)
        works = (other + i) % count != wish &&
                try_alternative(builder, choice, (other + i) % count, false, false);
    for (int i = 1; i <= count && !works && is_needed; i++)
        works = try_alternative(builder, choice, (wish + i) % count, true, i == count);
    if (works || is_needed)
        FOR_EACH (branch, &choice->items)
            open_rows(builder, branch->scope, (Span){0, 0});
    return works;
}

static void open_field(Builder *builder, const LineField *field)
{
    const Description *description = builder->steering.description;
    int scope = field_scope(description, field),
        letters = description->variables[field->variable].scope;
    Span rows = {current_rows(builder)[scope], current_rows(builder)[scope] + 1};

    if (field->is_array) {
        open_rows(builder, scope, draft_rows(builder, scope));
        rows = instance_children(builder->instance, scope,
                                 current_rows(builder)[description->scopes[scope].parent]);
    }
    for (; rows.first < rows.end && letters != scope; rows.first++) {
        current_rows(builder)[scope] = rows.first;
        open_rows(builder, letters, draft_rows(builder, letters));
    }
}

static bool build_line(Builder *builder, const LayoutItem *line, bool is_needed)
{
    Steering *steering = &builder->steering;

    FOR_EACH (field, &line->fields)
        if (!field->literal)
            open_field(builder, field);
    return !line->step || builder->is_too_large || steer_line(steering, line->step, is_needed);
}

/* What `is_needed` is built to its end, whether it works or not. */
static bool build_items(Builder *builder, const LayoutItem *parent, int scope, bool is_needed)
{
    bool works = true;

    FOR_EACH (item, &parent->items) {
        if (item->kind == ITEM_CHOICE)
            works &= build_choice(builder, item, scope, is_needed);
        else if (item->kind == ITEM_ROWS || item->kind == ITEM_OPEN_ROWS)
            works &= build_rows(builder, item, draft_rows(builder, item->scope), is_needed);
        else
            works &= build_line(builder, item, is_needed);
        if (!works && !is_needed)
            break;
    }
    return works;
}

bool steer_instance(Filler *filler)
{
    enum { LEAST_EFFORT = 2000, EFFORT_PER_ROW = 4 };
    const Description *description = filler->description;

    if (!description->multiset_count)
        return true;
    AUTO(Instance) draft = *filler->instance;
    AUTO(Arena) arena = {0};
    Builder builder = {
        {filler, description, &draft, filler->pattern != NULL, .effort = LEAST_EFFORT},
        .instance = filler->instance};
    Steering *steering = &builder.steering;

    *filler->instance = instance_new(description);
    for (int i = 0; i < description->scope_count; i++)
        steering->effort += EFFORT_PER_ROW * (int64_t)instance_count(&draft, i);
    FOR_EACH (property, &description->properties)
        steering->structured |=
            property->kind == PROPERTY_DISTINCT ? 0 : property_variables(property);
    steer_plan_lines(steering, &arena);
    replay_start(&steering->replay, filler->instance);
    steering->replay.evaluator.has_changing_strings = true;
    add_row(&builder, ROOT, 0, 0);
    build_items(&builder, &description->layout, ROOT, true);
    replay_free(&steering->replay);
    key_index_free(&steering->hashes);
    free(steering->strings.items);
    free(steering->letters.items);
    for (int i = 0; i < description->scope_count; i++)
        free(builder.origins[i].items);
    for (size_t i = 0; i < description->properties.count; i++)
        key_index_free(&steering->taken[i].keys);
    return !builder.is_too_large && instance_has_counts(filler->instance);
}
