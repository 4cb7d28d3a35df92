#include "description/generate/wish_kinds.h"

/* How the shapes of ASPECT_KINDS choose among a variable's words. */
typedef struct {
    const char *name;
    int favourite_share; /* The per cent of rows that get one word, which is drawn first. */
    bool uses_two;       /* Only that word and one other occur. */
    bool is_sorted;      /* All rows of one word come before those of the next. */
} KindShape;

static const KindShape KIND_SHAPES[] = {
    {"all-kinds", .favourite_share = 0},
    {"mostly-one-kind", .favourite_share = 85},
    {"one-kind", .favourite_share = 100},
    {"kinds-in-turn", .is_sorted = true},
    {"some-kinds", .uses_two = true},
    {"some-kinds-in-turn", .uses_two = true, .is_sorted = true},
};

static KindShape kind_shape(const Shapes *shapes)
{
    for (size_t i = 0; i < COUNT(KIND_SHAPES); i++)
        if (shape_is(shapes, ASPECT_KINDS, KIND_SHAPES[i].name))
            return KIND_SHAPES[i];
    return (KindShape){0};
}

void wish_kinds(Filler *filler, int variable, Span span)
{
    const KindShape shape = kind_shape(&filler->shapes);
    Interval range = filler->hull[variable];
    int64_t *values = filler_column(filler, variable), favourite = filler_draw(filler, range);
    const int64_t pair[] = {favourite, filler_draw(filler, range)};

    for (int row = span.first; row < span.end; row++) {
        if (shape.uses_two)
            values[row] = pair[kit_next(&filler->random) % 2];
        else if (shape.favourite_share && kit_chance(&filler->random, shape.favourite_share))
            values[row] = favourite;
        else
            values[row] = filler_draw(filler, range);
    }
    if (shape.is_sorted)
        kit_order(&filler->random, "sorted", values + span.first, (size_t)(span.end - span.first));
}
