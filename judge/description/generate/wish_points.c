#include "description/generate/wish_points.h"

#include "description/arithmetic.h"

#include <math.h>

/* On a curve that fills the range of the values that were drawn, turned at random. */
void wish_points(Filler *filler, int second, Span span)
{
    int64_t *xs = filler_column(filler, second - 1), *ys = filler_column(filler, second);
    Interval range = {UNBOUNDED, -UNBOUNDED};
    bool is_line = shape_is(&filler->shapes, ASPECT_POINTS, "line");
    double turn = kit_between(&filler->random, 0, 359) * M_PI / 180,
           width = shape_is(&filler->shapes, ASPECT_POINTS, "circle")
                       ? 1
                       : 1 / (1 + (double)kit_log_between(&filler->random, 1, 200) / 8);
    int slope = kit_between(&filler->random, -1, 2);

    for (int row = span.first; row < span.end; row++)
        range = (Interval){MIN(range.low, MIN(xs[row], ys[row])),
                           MAX(range.high, MAX(xs[row], ys[row]))};
    Wide centre = (range.low + range.high) / 2;
    double radius = (double)(range.high - range.low) / 2;
    for (int row = span.first; row < span.end; row++) {
        double angle = kit_next(&filler->random) * (2 * M_PI / UINT32_MAX),
               along = radius * cos(angle), across = radius * width * sin(angle);
        Wide x = is_line ? xs[row] - centre : (Wide)round(along * cos(turn) - across * sin(turn)),
             y = is_line ? x * slope : (Wide)round(along * sin(turn) + across * cos(turn));
        xs[row] = (int64_t)wide_clamp(centre + (is_line && slope == 2 ? 0 : x), range);
        ys[row] = (int64_t)wide_clamp(centre + (is_line && slope == 2 ? x : y), range);
    }
}
