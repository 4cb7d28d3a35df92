#include "description/generate/build/build_disjoint.h"

#include "description/arithmetic.h"
#include "description/rules/rule_disjoint.h"

/* The room is cut into parts again and again, and the pieces are shared among the parts, until each
 * part has one. No part gets more than fit, so even a full room is built at once. */

/* The shapes of disjoint, as properties.c lists them. */
enum { ANY_PIECES, TILES, SPECKS, PEELED, PINWHEELS };

typedef struct {
    KitRandom *random;
    int shape;
    Wide least[2]; /* A piece's size. */
    Piece *pieces;
    int count;
} Cutter;

static Wide draw(const Cutter *cutter, Wide low, Wide high)
{
    return low + kit_between64(cutter->random, 0, (int64_t)MIN(high - low, INT64_MAX));
}

static Wide fit_along(const Cutter *cutter, Piece room, int axis)
{
    return MAX(0, room.high[axis] - room.low[axis]) / cutter->least[axis];
}

static int fit_in(const Cutter *cutter, Piece room)
{
    return (int)MIN(wide_multiply(fit_along(cutter, room, 0), fit_along(cutter, room, 1)),
                    MOST_GENERATED_ROWS);
}

static void place_one(Cutter *cutter, Piece room)
{
    for (int axis = 0; axis < 2 && (cutter->shape == ANY_PIECES || cutter->shape == SPECKS);
         axis++) {
        Wide least = cutter->least[axis];
        if (kit_chance(cutter->random, 70))
            room.low[axis] = draw(cutter, room.low[axis], room.high[axis] - least);
        if (cutter->shape == SPECKS)
            room.high[axis] = room.low[axis] + least;
        else if (kit_chance(cutter->random, 70))
            room.high[axis] = draw(cutter, room.low[axis] + least, room.high[axis]);
    }
    cutter->pieces[cutter->count++] = room;
}

static void place(Cutter *cutter, Piece room, int count);

/* Four arms around a middle, which no straight cut parts. False if they do not fit. */
static bool place_pinwheel(Cutter *cutter, Piece room, int count)
{
    enum { ARMS = 4, PARTS };
    Wide x[] = {room.low[0], 0, 0, room.high[0]}, y[] = {room.low[1], 0, 0, room.high[1]};

    for (int i = 1; i < 3; i++) {
        x[i] = x[0] + (x[3] - x[0]) * i / 3;
        y[i] = y[0] + (y[3] - y[0]) * i / 3;
    }
    const Piece parts[PARTS] = {{{x[0], y[0]}, {x[2], y[1]}},
                                {{x[2], y[0]}, {x[3], y[2]}},
                                {{x[1], y[2]}, {x[3], y[3]}},
                                {{x[0], y[1]}, {x[1], y[3]}},
                                {{x[1], y[1]}, {x[2], y[2]}}};
    for (int i = 0; i < PARTS; i++)
        if (count < ARMS || fit_in(cutter, parts[i]) < (count + ARMS - i) / PARTS)
            return false;
    for (int i = 0; i < PARTS; i++)
        place(cutter, parts[i], (count + ARMS - i) / PARTS);
    return true;
}

/* Cuts a part off the room, and returns how many pieces it is for. */
static int cut_off(Cutter *cutter, Piece *room, int count, Piece *part)
{
    const bool is_peeled = cutter->shape == PEELED;
    int axis = is_peeled ? count % 2 : kit_chance(cutter->random, 50);

    axis = fit_along(cutter, *room, axis) < 2 ? !axis : axis;
    int share = is_peeled ? 1 : kit_between(cutter->random, 1, count / 2);
    Wide along = fit_along(cutter, *room, axis), least = cutter->least[axis],
         spare = room->high[axis] - room->low[axis] - along * least, even = along * share / count,
         steps = wide_clamp(is_peeled ? even : draw(cutter, even / 2, even + even / 2 + 1),
                            (Interval){1, along - 1}),
         length = steps * least + draw(cutter, 0, spare);

    *part = *room;
    if (is_peeled ? count / 2 % 2 : kit_chance(cutter->random, 50))
        part->high[axis] = room->low[axis] += length;
    else
        part->low[axis] = room->high[axis] -= length;
    return (int)wide_clamp(share, (Interval){count - fit_in(cutter, *room), fit_in(cutter, *part)});
}

/* It calls itself only for the smaller share, and so never deeply. */
static void place(Cutter *cutter, Piece room, int count)
{
    while (count > 1) {
        if (cutter->shape == PINWHEELS && place_pinwheel(cutter, room, count))
            return;
        Piece part;
        int share = cut_off(cutter, &room, count, &part);
        bool is_smaller = 2 * share <= count;
        place(cutter, is_smaller ? part : room, is_smaller ? share : count - share);
        room = is_smaller ? room : part;
        count = is_smaller ? count - share : share;
    }
    if (count)
        place_one(cutter, room);
}

/* How far the rules keep the high end from the low one, as in r - l >= 5. */
static Wide least_gap(Filler *filler, int scope, int first, int last)
{
    Interval held[MOST_VARIABLES];
    size_t size = (size_t)filler->description->variable_count * sizeof *held;
    const Rule *culprit = filler->ranges.culprit;
    Wide start = filler->hull[first].high;

    memcpy(held, filler->values, size);
    memcpy(filler->values, filler->hull, size);
    filler->values[first].low = start;
    filler->ranges.is_any_row = true;
    FOR_EACH (rule, &filler->plan->scopes[scope].links)
        ranges_obey(&filler->ranges, *rule);
    Wide gap = filler->values[last].low - start;
    filler->ranges.is_any_row = false;
    filler->ranges.culprit = culprit;
    memcpy(filler->values, held, size);
    return gap;
}

/* Around the values that were wished for, grown within the limits until the pieces fit. */
static Piece room_of_wishes(const Cutter *cutter, int count, Piece limits)
{
    Piece room = cutter->pieces[0];

    for (int i = 1; i < count; i++)
        for (int axis = 0; axis < 2; axis++) {
            room.low[axis] = MIN(room.low[axis], cutter->pieces[i].low[axis]);
            room.high[axis] = MAX(room.high[axis], cutter->pieces[i].high[axis]);
        }
    while (fit_in(cutter, room) < count)
        for (int axis = 0; axis < 2; axis++) {
            Wide more = (room.high[axis] - room.low[axis]) / 2 + 1;
            room.low[axis] = MAX(room.low[axis] - more, limits.low[axis]);
            room.high[axis] = MIN(room.high[axis] + more, limits.high[axis]);
        }
    return room;
}

/* Cuts both back to a line between them, if that leaves them large enough. */
static bool trim_apart(const Cutter *cutter, Piece *a, Piece *b)
{
    Piece *lower = NULL, *upper = NULL;
    int best = 0;

    for (int way = 0; way < 4; way++) {
        Piece *first = way % 2 ? b : a, *second = way % 2 ? a : b;
        int axis = way / 2;
        if (second->high[axis] - first->low[axis] >= 2 * cutter->least[axis] &&
            (!lower ||
             first->high[axis] - second->low[axis] < lower->high[best] - upper->low[best])) {
            lower = first;
            upper = second;
            best = axis;
        }
    }
    if (!lower)
        return false;
    lower->high[best] = MAX(upper->low[best], lower->low[best] + cutter->least[best]);
    upper->low[best] = lower->high[best];
    return true;
}

/* An edit makes few overlaps. One that makes more is given up. */
static void mend_pieces(const Cutter *cutter, int count)
{
    enum { MOST_TRIMS = 8 };
    int pair[2];

    for (int i = 0; i < MOST_TRIMS && pieces_find_overlap(cutter->pieces, count, pair); i++)
        if (!trim_apart(cutter, &cutter->pieces[pair[0]], &cutter->pieces[pair[1]]))
            return;
}

typedef struct {
    Wide key;
    const Piece *piece;
} Ranked;

static int least_key_first(const void *a, const void *b)
{
    const Ranked *first = a, *second = b;

    return first->key != second->key
               ? (first->key > second->key) - (first->key < second->key)
               : (first->piece > second->piece) - (first->piece < second->piece);
}

/* In the order that a rule gives one of the ends, if any. */
static void write_pieces(const Filler *filler, const Group *group, const Piece *pieces)
{
    const Property *property = group->property;
    int axes = disjoint_axes(property), count = group_size(group);
    Ranked *rows = allocate((size_t)count, sizeof *rows);

    for (int row = 0; row < count; row++)
        rows[row].piece = &pieces[row];
    for (int i = 0; i < property->operand_count; i++) {
        const Property *order =
            property_of(filler->description, PROPERTY_ORDER, property->operands[i]->variable);
        if (!order)
            continue;
        for (int row = 0; row < count; row++)
            rows[row].key =
                order->direction * (i < axes ? pieces[row].low[i] : pieces[row].high[i - axes]);
        qsort(rows, (size_t)count, sizeof *rows, least_key_first);
        break;
    }
    for (int row = 0; row < count; row++)
        for (int axis = 0; axis < axes; axis++) {
            group_values(group, axis)[row] = (int64_t)rows[row].piece->low[axis];
            group_values(group, axes + axis)[row] =
                (int64_t)(rows[row].piece->high[axis] - disjoint_margin(property));
        }
    free(rows);
}

void build_disjoint(Filler *filler, const Group *group)
{
    const Property *property = group->property;
    int axes = disjoint_axes(property), count = group_size(group),
        margin = disjoint_margin(property);
    Cutter cutter = {&filler->random, .least = {1, 1}};
    Piece limits = {{0, 0}, {1, 1}};

    for (int axis = 0; axis < axes; axis++) {
        int first = property->operands[axis]->variable,
            last = property->operands[axes + axis]->variable;
        limits.low[axis] = filler->hull[first].low;
        limits.high[axis] = filler->hull[last].high + margin;
        cutter.least[axis] = MAX(1, least_gap(filler, property->scope, first, last) + margin);
    }
    if (fit_in(&cutter, limits) < count)
        return;
    cutter.pieces = disjoint_pieces(group);
    for (Piece *piece = cutter.pieces; piece < cutter.pieces + count; piece++)
        for (int axis = 0; axis < axes; axis++) {
            Wide least = cutter.least[axis];
            piece->low[axis] = wide_clamp(piece->low[axis],
                                          (Interval){limits.low[axis], limits.high[axis] - least});
            piece->high[axis] = wide_clamp(piece->high[axis],
                                           (Interval){piece->low[axis] + least, limits.high[axis]});
        }
    if (filler->pattern) {
        mend_pieces(&cutter, count);
    } else {
        cutter.shape = structure_shape(filler, property);
        place(&cutter,
              shape_is(&filler->shapes, ASPECT_VALUES, "max")
                  ? limits
                  : room_of_wishes(&cutter, count, limits),
              count);
        if (kit_chance(&filler->random, 80))
            kit_shuffle(&filler->random, cutter.pieces, (size_t)count, sizeof *cutter.pieces);
    }
    write_pieces(filler, group, cutter.pieces);
    free(cutter.pieces);
}
