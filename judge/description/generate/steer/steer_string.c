#include "description/generate/steer/steer_string.h"

static void note_string(Steering *steering, const Expression *part)
{
    Evaluator *evaluator = &steering->replay.evaluator;

    if (!part || part->op != OP_HASH)
        return;
    int number = key_index_add(&steering->hashes, (Key){(int64_t)evaluate(evaluator, part), 0});
    if ((size_t)number < steering->strings.count)
        return;
    Span span = instance_children(evaluator->instance, part->over, evaluator->rows[part->scope]);
    int start = (int)steering->letters.count;
    for (int row = span.first; row < span.end; row++)
        PUSH(&steering->letters, (char)filler_column(steering->filler, part->a->variable)[row]);
    PUSH(&steering->strings, (Span){start, (int)steering->letters.count});
}

void steer_note_strings(Steering *steering, const Step *step)
{
    FOR_EACH (effect, &step->effects)
        for (Span rows = replay_rows(&steering->replay, step, effect->scope); rows.first < rows.end;
             rows.first++) {
            steering->replay.evaluator.rows[effect->scope] = rows.first;
            note_string(steering, effect->member->a);
            note_string(steering, effect->member->b);
        }
}

/* Takes its letters away, and returns the column to which the caller adds so many. */
static Numbers *resize(Steering *steering, int letters, int length)
{
    Instance *instance = steering->filler->instance;
    int scope = steering->description->variables[letters].scope;
    Rows *rows = &instance->rows[scope];

    rows->parents.count = instance->columns[letters].count =
        (size_t)rows->starts.items[--rows->starts.count];
    instance_add_rows(instance, scope, length);
    *steering_value(steering, letters - 1) = length;
    steering->changed |= BIT(letters) | BIT(letters - 1);
    return &instance->columns[letters];
}

void steer_recall_string(Steering *steering, int letters, int64_t hash)
{
    int number = key_index_find(&steering->hashes, (Key){hash, 0});

    if (number == NONE)
        return;
    Span span = steering->strings.items[number];
    Numbers *column = resize(steering, letters, span.end - span.first);
    for (int at = span.first; at < span.end; at++)
        PUSH(column, steering->letters.items[at]);
}

void steer_draw_string(Steering *steering, int letters, int length)
{
    const Numbers *members = &steering->description->variables[letters].members;
    Numbers *column = resize(steering, letters, length);

    while (length--)
        PUSH(column,
             members->items[kit_between(&steering->filler->random, 0, (int)members->count - 1)]);
}
