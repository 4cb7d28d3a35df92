#include "description/generate/shapes/wish_points.h"

#include "description/arithmetic.h"

#include <math.h>

/* On an ellipse that fills the range, turned at random. A width of 1 makes it a circle. */
static void draw_curve(KitRandom *random, double width, int64_t *xs, int64_t *ys, size_t count,
                       Interval range)
{
    Wide centre = (range.low + range.high) / 2;
    double turn = kit_between(random, 0, 359) * M_PI / 180,
           radius = (double)(range.high - range.low) / 2;

    for (size_t i = 0; i < count; i++) {
        double angle = kit_next(random) * (2 * M_PI / UINT32_MAX), along = radius * cos(angle),
               across = radius * width * sin(angle);
        xs[i] = (int64_t)wide_clamp(centre + (Wide)round(along * cos(turn) - across * sin(turn)),
                                    range);
        ys[i] = (int64_t)wide_clamp(centre + (Wide)round(along * sin(turn) + across * cos(turn)),
                                    range);
    }
}

static void draw_circle(KitRandom *random, int64_t *xs, int64_t *ys, size_t count, Interval range)
{
    draw_curve(random, 1, xs, ys, count, range);
}

static void draw_ellipse(KitRandom *random, int64_t *xs, int64_t *ys, size_t count, Interval range)
{
    draw_curve(random, 1 / (1 + (double)kit_log_between(random, 1, 200) / 8), xs, ys, count, range);
}

/* Level, upright or diagonal, through the middle of the range. */
static void draw_line(KitRandom *random, int64_t *xs, int64_t *ys, size_t count, Interval range)
{
    static const struct {
        int x, y;
    } directions[] = {{1, -1}, {1, 0}, {1, 1}, {0, 1}};
    int way = kit_between(random, 0, COUNT(directions) - 1);
    Wide centre = (range.low + range.high) / 2;

    for (size_t i = 0; i < count; i++) {
        Wide along = xs[i] - centre;
        xs[i] = (int64_t)wide_clamp(centre + along * directions[way].x, range);
        ys[i] = (int64_t)wide_clamp(centre + along * directions[way].y, range);
    }
}

const Shape POINT_SHAPES[] = {
    {"anywhere", .weight = 12},
    {"circle", 1, .points = draw_circle, .planned = {1}},
    {"ellipse", 2, .points = draw_ellipse},
    {"line", 1, .points = draw_line, .planned = {1}},
    {0},
};

void wish_points(Filler *filler, int second, Span span)
{
    const Shape *shape = filler->shapes.chosen[ASPECT_POINTS];
    int64_t *xs = filler_column(filler, second - 1), *ys = filler_column(filler, second);
    Interval range = {UNBOUNDED, -UNBOUNDED}; /* Of the values that were drawn. */

    if (!shape->points)
        return;
    for (int row = span.first; row < span.end; row++)
        range = (Interval){MIN(range.low, MIN(xs[row], ys[row])),
                           MAX(range.high, MAX(xs[row], ys[row]))};
    shape->points(&filler->random, xs + span.first, ys + span.first,
                  (size_t)(span.end - span.first), range);
}
