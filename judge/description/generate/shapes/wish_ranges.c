#include "description/generate/shapes/wish_ranges.h"

#include "description/generate/shapes/wish_graph.h"

/* How far an end of a short or a long range may be from that of the shortest or the longest. */
static int draw_slack(KitRandom *random, Interval range)
{
    return kit_between(random, 0, (int)MIN(range.high - range.low, 3));
}

static Interval ends_as_drawn(KitRandom *random, Interval drawn, Interval range)
{
    (void)random, (void)range;
    return (Interval){MIN(drawn.low, drawn.high), MAX(drawn.low, drawn.high)};
}

static Interval ends_of_point(KitRandom *random, Interval drawn, Interval range)
{
    (void)random, (void)range;
    return (Interval){drawn.low, drawn.low};
}

static Interval ends_of_short(KitRandom *random, Interval drawn, Interval range)
{
    return (Interval){drawn.low, drawn.low + draw_slack(random, range)};
}

static Interval ends_of_whole(KitRandom *random, Interval drawn, Interval range)
{
    (void)random, (void)drawn;
    return range;
}

static Interval ends_of_long(KitRandom *random, Interval drawn, Interval range)
{
    drawn.low = range.low + draw_slack(random, range);
    drawn.high = range.high - draw_slack(random, range);
    return drawn;
}

const Shape QUERY_SHAPES[] = {
    {"any-ranges", 12, .ends = ends_as_drawn},
    {"points", 1, .ends = ends_of_point, .planned = {1}},
    {"whole", 1, .ends = ends_of_whole, .planned = {1}},
    {"short", 1, .ends = ends_of_short},
    {"long", 1, .ends = ends_of_long, .planned = {1}},
    {"far", 2, .ends = ends_of_whole, .traits = IS_FAR},
    {0},
};

void wish_range(Filler *filler, int second, Span span)
{
    int first = filler->plan->variables[second].follows;
    int64_t *lows = filler_column(filler, first), *highs = filler_column(filler, second);
    const Interval range = {filler->hull[first].low, filler->hull[second].high};
    const Shape *shape = filler->shapes.chosen[ASPECT_QUERIES];

    filler->wraps &= ~(BIT(first) | BIT(second));
    for (int row = span.first; row < span.end; row++) {
        Interval ends = shape->ends(&filler->random, (Interval){lows[row], highs[row]}, range);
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
