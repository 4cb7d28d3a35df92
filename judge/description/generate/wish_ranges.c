#include "description/generate/wish_ranges.h"

#include "description/generate/wish_graph.h"

/* How the shapes of ASPECT_QUERIES place the two ends of a range. */
typedef struct {
    const char *name;
    enum { RANGES_AS_DRAWN, RANGES_SHORT, RANGES_LONG } length;
    int slack; /* How far an end may be from where the shortest or the longest range has it. */
} RangeShape;

static const RangeShape RANGE_SHAPES[] = {
    {"any-ranges", RANGES_AS_DRAWN, 0}, {"points", RANGES_SHORT, 0}, {"short", RANGES_SHORT, 3},
    {"whole", RANGES_LONG, 0},          {"long", RANGES_LONG, 3},    {"far", RANGES_LONG, 0},
};

static RangeShape range_shape(const Shapes *shapes)
{
    for (size_t i = 0; i < COUNT(RANGE_SHAPES); i++)
        if (shape_is(shapes, ASPECT_QUERIES, RANGE_SHAPES[i].name))
            return RANGE_SHAPES[i];
    return (RangeShape){0};
}

void wish_range(Filler *filler, int second, Span span)
{
    int first = filler->plan->variables[second].follows;
    int64_t *lows = filler_column(filler, first), *highs = filler_column(filler, second);
    const Interval range = {filler->hull[first].low, filler->hull[second].high};
    const RangeShape shape = range_shape(&filler->shapes);
    int slack = shape.slack ? (int)MIN(range.high - range.low, shape.slack) : 0;

    filler->wraps &= ~(BIT(first) | BIT(second));
    for (int row = span.first; row < span.end; row++) {
        Interval ends = {MIN(lows[row], highs[row]), MAX(lows[row], highs[row])};
        if (shape.length == RANGES_SHORT) {
            ends = (Interval){lows[row], (Wide)lows[row] + kit_between(&filler->random, 0, slack)};
        } else if (shape.length == RANGES_LONG) {
            ends.low = range.low + kit_between(&filler->random, 0, slack);
            ends.high = range.high - kit_between(&filler->random, 0, slack);
        }
        lows[row] = (int64_t)ends.low;
        highs[row] = (int64_t)MIN(ends.high, INT64_MAX);
    }
}

/* The row's positions take the two far ends in turn. */
void wish_far(Filler *filler, int variable, int turn, Span span)
{
    int64_t pair[] = {(int64_t)filler->hull[variable].low, (int64_t)filler->hull[variable].high};

    wish_far_pair(filler, filler->plan->variables[variable].indexes, pair);
    for (int row = span.first; row < span.end; row++)
        filler_column(filler, variable)[row] = pair[(row + turn) % 2];
}
