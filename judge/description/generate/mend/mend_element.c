#include "description/generate/mend/mend_element.h"

#include "description/generate/mend/mend_cell.h"

/* Other rules turn down most places or few, so a handful of moves tells. */
enum { MOST_MOVES = 12 };

typedef struct {
    Mender *mender;
    const Expression *element;
    Interval wanted;
    Push *push;
    int scope;
    Span rows;  /* That it may pick from. */
    int stride; /* From one of those to the next: a line's length if only the line moves. */
    int moves_left;
} Picker;

static int picked_row(Mender *mender, const Expression *element)
{
    Wide line = element->b ? mender_value(mender, element->b) : 0;

    return evaluate_element_row(&mender->tallies.evaluator, element, line,
                                mender_value(mender, element->a));
}

bool element_change(Mender *mender, const Expression *element, Interval wanted)
{
    int scope = mender->description->variables[element->variable].scope,
        row = picked_row(mender, element), held[MOST_SCOPES];
    size_t size = (size_t)mender->description->scope_count * sizeof *held;

    if (row == NONE || !(mender->movable >> element->variable & 1) ||
        !scope_within(mender->description, scope, mender->within))
        return false;
    memcpy(held, mender_rows(mender), size);
    evaluator_move(&mender->tallies.evaluator, scope, row);
    cell_move(mender, element->variable, wanted);
    memcpy(mender_rows(mender), held, size);
    if (!interval_has(wanted, filler_column(mender->filler, element->variable)[row]))
        return false;
    PUSH(&mender->picked[element->variable], row);
    return true;
}

/* It has no rows if nothing can move. */
static Picker picker_for(Mender *mender, const Expression *element, const bool moves[2],
                         Interval wanted, Push *push)
{
    const Instance *instance = mender->filler->instance;
    const Scope *scopes = mender->description->scopes;
    int scope = mender->description->variables[element->variable].scope,
        outer = element->b ? scopes[scopes[scope].parent].parent : scopes[scope].parent,
        row = picked_row(mender, element);
    Picker picker = {mender, element, wanted, push, scope, .stride = 1, .moves_left = MOST_MOVES};

    if (row == NONE || (!moves[0] && !moves[1]))
        return picker;
    Span line = instance_children(instance, scope, instance->rows[scope].parents.items[row]);
    picker.rows =
        moves[1] ? instance_within(instance, scope, outer, mender_rows(mender)[outer]) : line;
    if (!moves[0]) {
        picker.stride = MAX(1, line.end - line.first);
        picker.rows.first += row - line.first;
    }
    return picker;
}

static int count_choices(const Picker *picker)
{
    return MAX(0, picker->rows.end - picker->rows.first + picker->stride - 1) / picker->stride;
}

static Interval position_of(const Instance *instance, int scope, int row)
{
    int position =
        row + 1 -
        instance_children(instance, scope, instance->rows[scope].parents.items[row]).first;

    return (Interval){position, position};
}

static bool try_row(Picker *picker, int row)
{
    Mender *mender = picker->mender;
    const Instance *instance = mender->filler->instance;
    const Expression *element = picker->element;
    size_t kept = mender->changes.count;

    if (row < picker->rows.first || row >= picker->rows.end ||
        !interval_has(picker->wanted, filler_column(mender->filler, element->variable)[row]) ||
        picker->moves_left-- <= 0)
        return false;
    if ((!element->b ||
         picker->push(mender, element->b,
                      position_of(instance, mender->description->scopes[picker->scope].parent,
                                  instance->rows[picker->scope].parents.items[row]))) &&
        picker->push(mender, element->a, position_of(instance, picker->scope, row)) &&
        picked_row(mender, element) == row)
        return true;
    cells_undo(mender, kept);
    return false;
}

/* A new input looks anywhere, and an edited one at the first places, so that it does not grow.
 * Where few values suit, the latest that did are the best guess, and the cost stays constant. */
bool element_move_nearby(Mender *mender, const Expression *element, const bool moves[2],
                         Interval wanted, Push *push)
{
    enum { LOOKS = 24, REMEMBERED = 64 };
    Picker picker = picker_for(mender, element, moves, wanted, push);
    Numbers *picked = &mender->picked[element->variable];
    KitRandom *random = &mender->filler->random;
    int count = count_choices(&picker), remembered = (int)MIN(picked->count, REMEMBERED);

    for (int i = 0; i < MIN(LOOKS, 2 * count); i++) {
        int row = picker.rows.first +
                  picker.stride * (mender->filler->pattern ? i : kit_between(random, 0, count - 1));
        if (try_row(&picker, row)) {
            PUSH(picked, row);
            return true;
        }
    }
    for (int i = 0; i < MIN(LOOKS, 2 * remembered); i++)
        if (try_row(&picker,
                    (int)picked->items[picked->count - (size_t)kit_between(random, 1, remembered)]))
            return true;
    return false;
}

bool element_move_anywhere(Mender *mender, const Expression *element, const bool moves[2],
                           Interval wanted, Push *push)
{
    Picker picker = picker_for(mender, element, moves, wanted, push);
    int count = count_choices(&picker),
        start = mender->filler->pattern || !count
                    ? 0
                    : kit_between(&mender->filler->random, 0, count - 1);

    for (int i = 0; i < count && picker.moves_left > 0 && mender->effort-- > 0; i++) {
        int row = picker.rows.first + picker.stride * ((start + i) % count);
        if (try_row(&picker, row)) {
            PUSH(&mender->picked[element->variable], row);
            return true;
        }
    }
    return false;
}
