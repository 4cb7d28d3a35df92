#include "description/generate/steer/steer_rows.h"

#include "description/arithmetic.h"
#include "description/generate/steer/steer_value.h"

int steer_origin(Steering *steering, int scope)
{
    return (int)steering->origins[scope].items[steering->replay.evaluator.rows[scope]];
}

Span steer_draft_rows(Steering *steering, int scope)
{
    int origin = steer_origin(steering, steering->description->scopes[scope].parent);

    return origin == NONE ? (Span){0, 0} : instance_children(steering->draft, scope, origin);
}

static int64_t draw_value(Steering *steering, int variable)
{
    enum { MOST_ABOVE_LEAST_SIZE = 2 };
    Interval range = steer_range(steering, variable);

    if (steering->filler->plan->variables[variable].is_size)
        range.high =
            MIN(range.high,
                range.low + (steering->rationed >> variable & 1 ? 0 : MOST_ABOVE_LEAST_SIZE));
    steering->changed |= BIT(variable);
    bool is_least = steering->is_mending || (steering->rationed >> variable & 1);
    return is_least && !steering->description->variables[variable].members.count
               ? (int64_t)wide_clamp(0, range)
               : steer_draw(steering, variable, range);
}

void steer_add_row(Steering *steering, int scope, int row, int origin)
{
    const Description *description = steering->description;

    steering->replay.evaluator.rows[scope] = row;
    if (description->scopes[scope].kind != SCOPE_LETTERS)
        PUSH(&steering->origins[scope], origin);
    FOR_EACH (variable, &steering->filler->plan->scopes[scope].order)
        PUSH(&steering->filler->instance->columns[*variable],
             origin == NONE ? draw_value(steering, *variable)
                            : steering->draft->columns[*variable].items[origin]);
}

void steer_open_rows(Steering *steering, int scope, Span origins)
{
    const Scope *own = &steering->description->scopes[scope];

    if (steering->filler->instance->rows[scope].starts.count >
        (size_t)steering->replay.evaluator.rows[own->parent])
        return;
    Wide count = evaluate(&steering->replay.evaluator, own->count);
    steering->is_too_large |=
        count < 0 ||
        count + instance_count(steering->filler->instance, scope) > MOST_GENERATED_ROWS;
    count = steering->is_too_large ? 0 : count;
    int first = instance_count(steering->filler->instance, scope);
    instance_add_rows(steering->filler->instance, scope, (int)count);
    for (int i = 0; i < count; i++)
        steer_add_row(steering, scope, first + i,
                      origins.first + i < origins.end ? origins.first + i : NONE);
}

void steer_drop_rows(Steering *steering, int scope, int parent_row)
{
    const Description *description = steering->description;
    Rows *rows = &steering->filler->instance->rows[scope];
    int first = instance_children(steering->filler->instance, scope, parent_row).first;

    rows->starts.count = MIN(rows->starts.count, (size_t)parent_row);
    rows->parents.count = (size_t)first;
    steering->origins[scope].count = MIN(steering->origins[scope].count, (size_t)first);
    FOR_EACH (variable, &steering->filler->plan->scopes[scope].order)
        steering->filler->instance->columns[*variable].count = (size_t)first;
    for (int inner = scope + 1; description->scopes[scope].below >> inner; inner++)
        if (description->scopes[inner].parent == scope)
            steer_drop_rows(steering, inner, first);
}

void steer_open_field(Steering *steering, const LineField *field)
{
    const Description *description = steering->description;
    int scope = field_scope(description, field),
        letters = description->variables[field->variable].scope;
    Span rows = {steering->replay.evaluator.rows[scope],
                 steering->replay.evaluator.rows[scope] + 1};

    if (field->is_array) {
        steer_open_rows(steering, scope, steer_draft_rows(steering, scope));
        rows =
            instance_children(steering->filler->instance, scope,
                              steering->replay.evaluator.rows[description->scopes[scope].parent]);
    }
    for (; rows.first < rows.end && letters != scope; rows.first++) {
        steering->replay.evaluator.rows[scope] = rows.first;
        steer_open_rows(steering, letters, steer_draft_rows(steering, letters));
    }
}
