#include "description/rules/rule_disjoint.h"

#include "description/bounds.h"
#include "description/expression.h"

Piece *disjoint_pieces(const Group *group)
{
    int axes = disjoint_axes(group->property);
    Piece *pieces = allocate((size_t)group_size(group) + 1, sizeof *pieces);

    for (int i = 0; i < group_size(group); i++) {
        pieces[i].high[1] = 1;
        for (int axis = 0; axis < axes; axis++) {
            pieces[i].low[axis] = group_values(group, axis)[i];
            pieces[i].high[axis] =
                (Wide)group_values(group, axes + axis)[i] + disjoint_margin(group->property);
        }
    }
    return pieces;
}

/* One end of a piece along an axis. */
typedef struct {
    Wide at;
    int piece;
    bool is_low;
} End;

static int high_ends_first(const void *a, const void *b)
{
    const End *first = a, *second = b;

    if (first->at != second->at)
        return first->at < second->at ? -1 : 1;
    return first->is_low != second->is_low ? first->is_low - second->is_low
                                           : first->piece - second->piece;
}

/* Returns how many there are. */
static int sort_ends(const Piece *pieces, int count, int axis, End *ends)
{
    int made = 0;

    for (int i = 0; i < count; i++)
        if (pieces[i].low[0] < pieces[i].high[0] && pieces[i].low[1] < pieces[i].high[1]) {
            ends[made++] = (End){pieces[i].low[axis], i, true};
            ends[made++] = (End){pieces[i].high[axis], i, false};
        }
    qsort(ends, (size_t)made, sizeof *ends, high_ends_first);
    return made;
}

/* Fenwick trees, whose places count from 1. */
static void tree_add(int *tree, int size, int place, int step)
{
    for (; place <= size; place += place & -place)
        tree[place] += step;
}

static int tree_sum(const int *tree, int place)
{
    int sum = 0;

    for (; place; place -= place & -place)
        sum += tree[place];
    return sum;
}

static bool overlap(const Piece *a, const Piece *b)
{
    return MAX(a->low[0], b->low[0]) < MIN(a->high[0], b->high[0]) &&
           MAX(a->low[1], b->low[1]) < MIN(a->high[1], b->high[1]);
}

/* A line sweeps along the first axis. Of the pieces that it crosses, a new one overlaps those that
 * start below its top, less those that end below its bottom. */
bool pieces_find_overlap(const Piece *pieces, int count, int pair[2])
{
    AUTO(Arena) arena = {0};
    size_t room = 2 * (size_t)count + 1;
    End *ends = arena_allocate(&arena, room, sizeof *ends);
    int *bottoms = arena_allocate(&arena, room, sizeof(int)),
        *tops = arena_allocate(&arena, room, sizeof(int)),
        *started = arena_allocate(&arena, room, sizeof(int)),
        *ended = arena_allocate(&arena, room, sizeof(int));
    int size = sort_ends(pieces, count, 1, ends);

    for (int i = 0; i < size; i++)
        (ends[i].is_low ? bottoms : tops)[ends[i].piece] = i + 1;
    sort_ends(pieces, count, 0, ends);
    for (const End *end = ends; end < ends + size; end++) {
        int own = end->piece, other = 0;
        if (end->is_low && tree_sum(started, tops[own]) > tree_sum(ended, bottoms[own])) {
            while (other == own || !overlap(&pieces[own], &pieces[other]))
                other++;
            pair[0] = MIN(own, other);
            pair[1] = MAX(own, other);
            return true;
        }
        tree_add(started, size, bottoms[own], end->is_low ? 1 : -1);
        tree_add(ended, size, tops[own], end->is_low ? 1 : -1);
    }
    return false;
}

const char *check_disjoint(const Group *group, Blame *blame)
{
    Piece *pieces = disjoint_pieces(group);
    int pair[2];
    bool is_broken = pieces_find_overlap(pieces, group_size(group), pair);

    free(pieces);
    if (!is_broken)
        return NULL;
    blame->row += pair[1];
    return disjoint_margin(group->property)
               ? "is in a row that touches or overlaps an earlier one, against"
               : "is in a row that overlaps an earlier one, against";
}

bool prepare_disjoint(Description *description, Property *property, Error *err)
{
    int axes = disjoint_axes(property);

    if (property->letters_count && strcmp(property->letters[0], "touching") != 0)
        return description_error(
            description, property->place, err,
            "write \"touching\" if they may touch, and nothing if they may not");
    for (int i = 0; i < property->operand_count; i++) {
        const Variable *variable = &description->variables[property->operands[i]->variable];
        if (variable->decimals || variable->words.count)
            return description_error(description, property->place, err,
                                     "the ends must be whole numbers, and %s is not",
                                     variable->name);
        for (int j = 0; j < i; j++)
            if (property->operands[j]->variable == property->operands[i]->variable)
                return description_error(description, property->place, err, "%s is named twice",
                                         variable->name);
    }
    if (axes == 2 && (bounds_relate(description, OP_LESS, property->operands[0]->variable,
                                    property->operands[1]->variable) ||
                      bounds_relate(description, OP_AT_MOST, property->operands[0]->variable,
                                    property->operands[1]->variable)))
        return description_error(
            description, property->place, err,
            "name the low corner and then the high one, as in disjoint(x1, y1, x2, y2)");
    for (int axis = 0; axis < axes; axis++)
        ARENA_PUSH(
            description->arena, &description->rules,
            (Rule){expression_apply(description, disjoint_margin(property) ? OP_AT_MOST : OP_LESS,
                                    property->operands[axis], property->operands[axes + axis]),
                   property->text, property->place, false});
    return true;
}

/* No more fit than the smallest pieces do, side by side. */
void imply_for_disjoint(Description *description, Property *property)
{
    const Expression *room = expression_number(description, 1, 0);
    int axes = disjoint_axes(property), margin = disjoint_margin(property);

    if (description->scopes[property->scope].kind != SCOPE_REPEAT)
        return;
    for (int axis = 0; axis < axes; axis++) {
        int first = property->operands[axis]->variable,
            last = property->operands[axes + axis]->variable;
        const Expression *low = description->variables[first].low,
                         *high = description->variables[last].high;
        if (!low || !high || low->decimals || high->decimals)
            return;
        const Expression *along = expression_plus(
            description, expression_apply(description, OP_SUBTRACT, high, low), margin);
        if (margin && bounds_relate(description, OP_LESS, first, last))
            along = expression_apply(description, OP_DIVIDE, along,
                                     expression_number(description, 2, 0));
        room = expression_apply(
            description, OP_MULTIPLY, room,
            expression_apply(description, OP_MAX, along, expression_number(description, 0, 0)));
    }
    bounds_imply(description, description->scopes[property->scope].count, OP_AT_MOST, room,
                 property->text, property->place);
}
