#include "description/generate/shapes/wish_kinds.h"

static int64_t draw_kind(KitRandom *random, Interval range)
{
    return kit_between64(random, (int64_t)range.low, (int64_t)range.high);
}

/* So many per cent of the values are one kind, and the rest are any. */
static void favour_one(KitRandom *random, int share, int64_t *values, size_t count, Interval range)
{
    int64_t favourite = draw_kind(random, range);

    for (size_t i = 0; i < count; i++)
        values[i] = share && kit_chance(random, share) ? favourite : draw_kind(random, range);
}

static void draw_all(KitRandom *random, int64_t *values, size_t count, Interval range)
{
    favour_one(random, 0, values, count, range);
}

static void draw_mostly_one(KitRandom *random, int64_t *values, size_t count, Interval range)
{
    favour_one(random, 85, values, count, range);
}

static void draw_one(KitRandom *random, int64_t *values, size_t count, Interval range)
{
    favour_one(random, 100, values, count, range);
}

static void draw_two(KitRandom *random, int64_t *values, size_t count, Interval range)
{
    int64_t first = draw_kind(random, range), second = draw_kind(random, range);

    for (size_t i = 0; i < count; i++)
        values[i] = kit_next(random) % 2 ? first : second;
}

static void draw_all_in_turn(KitRandom *random, int64_t *values, size_t count, Interval range)
{
    draw_all(random, values, count, range);
    kit_sort(values, count);
}

static void draw_two_in_turn(KitRandom *random, int64_t *values, size_t count, Interval range)
{
    draw_two(random, values, count, range);
    kit_sort(values, count);
}

const Shape KIND_SHAPES[] = {
    {"all-kinds", 8, .kinds = draw_all},
    {"mostly-one-kind", 2, .kinds = draw_mostly_one},
    {"one-kind", 1, .kinds = draw_one, .planned = {2}},
    {"kinds-in-turn", 1, .kinds = draw_all_in_turn, .planned = {1, .with = "long"}},
    {"some-kinds", 2, .kinds = draw_two},
    {"some-kinds-in-turn", 1, .kinds = draw_two_in_turn},
    {0},
};

void wish_kinds(Filler *filler, int variable, Span span)
{
    filler->shapes.chosen[ASPECT_KINDS]->kinds(
        &filler->random, filler_column(filler, variable) + span.first,
        (size_t)(span.end - span.first), filler->hull[variable]);
}
