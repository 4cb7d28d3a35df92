#include "description/generate/build/outline_simple.h"

#include <math.h>

/* Where points are too many to number, one coordinate alone has room to tell them apart. */
static void make_distinct(Frame frame, Points *points)
{
    bool is_numbered = ((Wide)frame.width + 1) * (frame.height + 1) <= INT64_MAX,
         is_wide = frame.width >= frame.height;
    int64_t *keys = allocate(points->count, sizeof *keys), column = frame.height + 1;

    for (size_t i = 0; i < points->count; i++) {
        Point point = points->items[i];
        keys[i] = is_numbered ? point.x * column + point.y : is_wide ? point.x : point.y;
    }
    kit_make_distinct(keys, points->count, 0,
                      is_numbered ? frame.width * column + frame.height
                                  : MAX(frame.width, frame.height));
    for (size_t i = 0; i < points->count; i++) {
        Point *point = &points->items[i];
        if (is_numbered)
            *point = (Point){keys[i] / column, keys[i] % column};
        else
            *(is_wide ? &point->x : &point->y) = keys[i];
    }
    free(keys);
}

void outline_spread(Frame frame, Points *points)
{
    make_distinct(frame, points);
    Point a = points->items[0], b = points->items[1], *last = &points->items[points->count - 1];
    FOR_EACH (point, points)
        if (point_turn(a, b, *point))
            return;
    int64_t *across = a.x == b.x ? &last->x : &last->y;
    *across += *across ? -1 : 1;
}

static int around_order(const void *a, const void *b)
{
    int order = directions_order(a, b);

    return order ? order : points_order(a, b);
}

/* Each edge stays in a wedge of its own, so it works unless a wedge is half a turn or more. */
static bool sort_around(Points *points)
{
    const Point zero = {0, 0};
    Wide x = 0, y = 0;
    bool is_surrounded = true;

    if (points->count < 3)
        return false;
    FOR_EACH (point, points) {
        x += point->x;
        y += point->y;
    }
    const Point middle = {(int64_t)(x / (Wide)points->count), (int64_t)(y / (Wide)points->count)};
    FOR_EACH (point, points) {
        *point = (Point){point->x - middle.x, point->y - middle.y};
        is_surrounded &= point_compare(*point, zero) != 0;
    }
    if (is_surrounded)
        SORT(points, around_order);
    for (size_t i = 0, before = points->count - 1; i < points->count; before = i++)
        is_surrounded &= !directions_order(&points->items[before], &points->items[i]) ||
                         point_turn(zero, points->items[before], points->items[i]) > 0;
    FOR_EACH (point, points)
        *point = (Point){point->x + middle.x, point->y + middle.y};
    return is_surrounded;
}

/* The line from the first point to the last parts the way there from the way back. Points on it go
 * with a side whose opposite is not empty. */
static void sort_there_and_back(Points *points)
{
    Points ring = {0};
    int back = -1;

    SORT(points, points_order);
    const Point first = points->items[0], last = points->items[points->count - 1];
    FOR_EACH (point, points)
        back = point_turn(first, last, *point) > 0 ? 1 : back;
    FOR_EACH (point, points)
        if (point_turn(first, last, *point) != back)
            PUSH(&ring, *point);
    for (size_t i = points->count; i--;)
        if (point_turn(first, last, points->items[i]) == back)
            PUSH(&ring, points->items[i]);
    points_free(points);
    *points = ring;
}

void outline_untangle(Points *points, bool is_around)
{
    if (!is_around || !sort_around(points))
        sort_there_and_back(points);
}

void outline_jagged(Frame frame, Points *ring)
{
    for (int i = 0; i < frame.count; i++)
        PUSH(ring, (Point){kit_between64(frame.random, 0, frame.width),
                           kit_between64(frame.random, 0, frame.height)});
    if (frame.count >= 4 || kit_chance(frame.random, 50)) {
        ring->items[0].x = ring->items[1].y = 0;
        ring->items[2].x = frame.width;
        ring->items[3 % frame.count].y = frame.height;
    }
    outline_spread(frame, ring);
    outline_untangle(ring, false);
}

/* The tips are on the frame's sides. */
void outline_starburst(Frame frame, Points *ring)
{
    int core = kit_between(frame.random, 2, 40);

    for (int i = 0; i < frame.count; i++) {
        double angle = (i + kit_between(frame.random, 0, 99) / 200.0) * 2 * M_PI / frame.count,
               x = cos(angle), y = sin(angle), scale = i % 2 ? 100.0 / core : MAX(fabs(x), fabs(y));
        PUSH(ring, (Point){(int64_t)((long double)(1 + x / scale) / 2 * frame.width),
                           (int64_t)((long double)(1 + y / scale) / 2 * frame.height)});
    }
    outline_spread(frame, ring);
    outline_untangle(ring, true);
}

/* So many increasing values from 0 to `side`, both included: evenly spaced, or at random. */
static int64_t *draw_lines(KitRandom *random, int64_t count, int64_t side)
{
    int64_t *lines = allocate((size_t)count, sizeof *lines), slack = side - (count - 1);
    bool is_even = kit_chance(random, 30);

    for (int64_t i = 0; i < count; i++)
        lines[i] =
            is_even ? (int64_t)((Wide)slack * i / (count - 1)) : kit_between64(random, 0, slack);
    lines[0] = 0;
    lines[count - 1] = slack;
    kit_sort(lines, (size_t)count);
    for (int64_t i = 0; i < count; i++)
        lines[i] += i;
    return lines;
}

/* Level and upright edges stay apart however the lines that they lie on are spaced. */
static void stretch(Frame frame, Points *ring)
{
    Point last = {1, 1};

    FOR_EACH (vertex, ring)
        last = (Point){MAX(last.x, vertex->x), MAX(last.y, vertex->y)};
    int64_t *xs = draw_lines(frame.random, last.x + 1, frame.width),
            *ys = draw_lines(frame.random, last.y + 1, frame.height);
    FOR_EACH (vertex, ring)
        *vertex = (Point){xs[vertex->x], ys[vertex->y]};
    free(xs);
    free(ys);
}

void outline_comb(Frame frame, Points *ring)
{
    int64_t teeth = MIN(frame.count / 4, (frame.width + 1) / 2),
            top =
                kit_chance(frame.random, 50) ? MIN(frame.height, 2 + teeth) : MIN(frame.height, 2);

    if (!teeth || top < 2)
        return;
    for (int64_t tooth = 0; tooth < teeth; tooth++) {
        int64_t tip = kit_between64(frame.random, 2, top);
        PUSH(ring, (Point){2 * tooth, tooth > 0});
        PUSH(ring, (Point){2 * tooth, tip});
        PUSH(ring, (Point){2 * tooth + 1, tip});
        PUSH(ring, (Point){2 * tooth + 1, tooth + 1 < teeth});
    }
    stretch(frame, ring);
}

/* The line of a corridor's wall. Its sides run along the bottom, the right, the top and the left in
 * turn, each lap two lines further in. The sides before the first and after the last close it. */
static int64_t spiral_wall(int64_t side, int64_t sides, int64_t last_line, bool is_inner)
{
    int64_t depth = side < 0 ? 0 : side / 4 * 2 + (is_inner && side < sides);

    return side % 4 == 1 || side % 4 == 2 ? last_line - depth : depth;
}

void outline_spiral(Frame frame, Points *ring)
{
    int64_t sides = MIN(frame.count / 2 - 1, MIN(frame.width, frame.height) - 1),
            last_line = sides + 1;

    if (sides < 1)
        return;
    for (int64_t i = 0; i < 2 * sides + 2; i++) {
        bool is_inner = i > sides;
        int64_t side = is_inner ? 2 * sides + 1 - i : i,
                before = spiral_wall(side - 1, sides, last_line, is_inner),
                own = spiral_wall(side, sides, last_line, is_inner);
        PUSH(ring, side % 2 ? (Point){own, before} : (Point){before, own});
    }
    stretch(frame, ring);
}

void outline_staircase(Frame frame, Points *ring)
{
    int64_t steps = MIN(frame.count / 2 - 1, MIN(frame.width, frame.height));

    if (steps < 1)
        return;
    for (int64_t step = 0; step < steps; step++) {
        PUSH(ring, (Point){step, step});
        PUSH(ring, (Point){step, step + 1});
    }
    PUSH(ring, (Point){steps, steps});
    PUSH(ring, (Point){steps, 0});
    stretch(frame, ring);
}
