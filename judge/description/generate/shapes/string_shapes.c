/* The shapes of strings and grids, and how one string echoes another. wish_letters.c applies them.
 */
#include "description/generate/shapes/string_shapes.h"

#include "description/generate/shapes/overlaps.h"

static int draw_place(KitRandom *random, size_t count)
{
    return kit_between(random, 0, (int)count - 1);
}

/* Borders within borders: the text so far is said again after a letter or two, or overlaps itself.
 */
static void draw_bordered(KitRandom *random, char *text, size_t length, const char *letters)
{
    int start = kit_chance(random, 60) ? 0 : draw_place(random, strlen(letters));
    char few[4] = {0};

    for (int i = kit_between(random, 2, 3); i--;)
        few[i] = letters[(size_t)(start + i) % strlen(letters)];
    for (size_t end = 0; end < length;) {
        size_t copied = !end || kit_chance(random, 60) ? end : 1 + (size_t)draw_place(random, end);
        for (int gap = end ? kit_between(random, 0, 2) : 1; gap-- && end < length;)
            text[end++] = kit_pick(random, few);
        copied = MIN(copied, length - end);
        memcpy(text + end, text, copied);
        end += copied;
    }
}

/* Closed walls within each other. */
static void draw_rings(KitRandom *random, KitGrid grid, const char *letters)
{
    size_t count = strlen(letters), first = (size_t)draw_place(random, count);

    for (int row = 0; row < grid.rows; row++)
        for (int column = 0; column < grid.columns; column++) {
            int depth = MIN(MIN(row, grid.rows - 1 - row), MIN(column, grid.columns - 1 - column));
            KIT_AT(grid, row, column) = letters[(first + (size_t)depth % 2) % count];
        }
}

/* Fills the text with the model, going round from a place in it. */
static void copy_round(Str model, size_t start, char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        text[i] = model.data[(start + i) % model.length];
}

static void echo_prefix(KitRandom *random, Str model, char *text, size_t length)
{
    (void)random;
    memcpy(text, model.data, MIN(length, model.length));
}

static void echo_suffix(KitRandom *random, Str model, char *text, size_t length)
{
    size_t shared = MIN(length, model.length);

    (void)random;
    memcpy(text + length - shared, model.data + model.length - shared, shared);
}

static void echo_rotation(KitRandom *random, Str model, char *text, size_t length)
{
    const size_t starts[] = {1, model.length - 1, model.length / 2,
                             (size_t)draw_place(random, model.length)};

    copy_round(model, starts[draw_place(random, COUNT(starts))], text, length);
}

static void echo_reversal(KitRandom *random, Str model, char *text, size_t length)
{
    (void)random;
    for (size_t i = 0; i < MIN(length, model.length); i++)
        text[i] = model.data[model.length - 1 - i];
}

/* A letter is changed, lost, or swapped with the next, often at one end. */
static void echo_near_copy(KitRandom *random, Str model, char *text, size_t length)
{
    const size_t places[] = {0, length - 1, (size_t)draw_place(random, length)};
    size_t at = places[kit_between(random, 0, COUNT(places) - 1)];
    char drawn = text[at];

    copy_round(model, 0, text, length);
    if (at + 1 == length || kit_chance(random, 50)) {
        text[at] = drawn;
    } else if (kit_chance(random, 50)) {
        copy_round(model, at + 1, text + at, length - at);
    } else {
        drawn = text[at];
        text[at] = text[at + 1];
        text[at + 1] = drawn;
    }
}

/* The shorter of the two is a pattern that the longer holds, as often as its borders let it. */
static void echo_overlapping(KitRandom *random, Str model, char *text, size_t length)
{
    if (length > model.length)
        overlaps_fill(random, model, text, length);
    else
        copy_round(model,
                   kit_chance(random, 50) ? 0
                                          : (size_t)draw_place(random, model.length - length + 1),
                   text, length);
}

const Shape STRING_SHAPES[] = {
    {"all-letters", .weight = 4},
    {"one-letter", 1, .planned = {1, .with = "max"}},
    {"one-odd", 1, .planned = {1, HAS_NO_GRID}},
    {"few-letters", 9, .planned = {1, HAS_NO_GRID}},
    {"periodic", 2, .planned = {1, HAS_NO_GRID}},
    {"palindrome", 2, .planned = {1, HAS_NO_GRID}},
    {"fibonacci", 1, .planned = {1, HAS_NO_GRID}},
    {"runs", .weight = 2},
    {"thue-morse", 1, .planned = {1, HAS_NO_GRID}, .traits = COLLIDES},
    {"bordered", 3, .string = draw_bordered, .planned = {1, HAS_NO_GRID}},
    {0},
};

const Shape GRID_SHAPES[] = {
    {"scattered", .weight = 9},       {"open", 4, .planned = {1}},
    {"filled", 1, .planned = {1}},    {"maze", 2, .planned = {1}},
    {"corridor", 1, .planned = {1}},  {"checkered", .weight = 1},
    {"rings", 1, .grid = draw_rings}, {0},
};

const Shape ECHO_SHAPES[] = {
    {"independent", .weight = 18},
    {"overlapping", 4, .echo = echo_overlapping, .planned = {2, .with = "bordered+one-short"}},
    {"near-copy", 2, .echo = echo_near_copy, .planned = {1}},
    {"rotation", 2, .echo = echo_rotation, .planned = {1}},
    {"prefix", 1, .echo = echo_prefix},
    {"suffix", 1, .echo = echo_suffix},
    {"reversal", 1, .echo = echo_reversal},
    {0},
};
