#include "description/generate/build/outline_convex.h"

#include "description/arithmetic.h"

#include <math.h>

/* Any vectors that add up to zero are the edges of a convex polygon, once they are sorted by their
 * angles. If they come from a ring that goes right and up only once each, the polygon is as wide
 * and as high as that ring. So rounding a curve to whole points does no harm. */

static void walk_edges(Points *edges, Points *ring)
{
    Point at = {0, 0};
    int64_t lowest = 0;

    SORT(edges, directions_order);
    ring->count = 0;
    FOR_EACH (edge, edges) {
        if (edge == edges->items || directions_order(edge - 1, edge))
            PUSH(ring, at);
        at = (Point){at.x + edge->x, at.y + edge->y};
        lowest = MIN(lowest, at.y);
    }
    FOR_EACH (vertex, ring)
        vertex->y -= lowest;
}

/* Drops random vertices down to the count, and those that touch the polygon's box last. */
static void thin_out(Frame frame, Points *ring)
{
    size_t extremes[4] = {0}, kept = 0;
    int spare = (int)ring->count - frame.count, droppable = (int)ring->count;

    if (spare <= 0)
        return;
    AUTO(Text) stays = allocate(ring->count, 1);
    for (size_t i = 0; i < ring->count; i++) {
        Point vertex = ring->items[i];
        extremes[0] = vertex.x < ring->items[extremes[0]].x ? i : extremes[0];
        extremes[1] = vertex.x > ring->items[extremes[1]].x ? i : extremes[1];
        extremes[2] = vertex.y < ring->items[extremes[2]].y ? i : extremes[2];
        extremes[3] = vertex.y > ring->items[extremes[3]].y ? i : extremes[3];
    }
    for (int i = 0; i < MIN(4, frame.count); i++)
        droppable -= !stays[extremes[i]]++;
    for (size_t i = 0; i < ring->count; i++)
        if (!stays[i] && kit_between(frame.random, 1, droppable--) <= spare)
            spare--;
        else
            ring->items[kept++] = ring->items[i];
    ring->count = kept;
}

/* With `is_stretched`, the edges are multiplied as far as they can be, and what is left of the
 * frame goes to the level and the upright ones. */
static void draw_shortest(Frame frame, bool is_stretched, Points *ring)
{
    AUTO(Points) edges = {0};
    Point used = {0, 0};

    plane_shortest_edges(frame.width, frame.height, MAX(2, (frame.count + 1) / 2), &edges);
    FOR_EACH (edge, &edges)
        used = (Point){used.x + edge->x, used.y + llabs(edge->y)};
    if (is_stretched && used.x && used.y) {
        FOR_EACH (edge, &edges)
            *edge = (Point){edge->x * (frame.width / used.x), edge->y * (frame.height / used.y)};
        edges.items[0].x += frame.width % used.x;
        edges.items[1].y += frame.height % used.y;
    }
    for (size_t i = edges.count; i--;)
        PUSH(&edges, (Point){-edges.items[i].x, -edges.items[i].y});
    walk_edges(&edges, ring);
    thin_out(frame, ring);
}

void outline_packed(Frame frame, Points *ring)
{
    draw_shortest(frame, false, ring);
}

/* The cosines of the angles, stretched to run from 0 to `side`. */
static int64_t *project(const double *angles, int count, double phase, int64_t side, Arena *arena)
{
    double *cosines = arena_allocate(arena, (size_t)count, sizeof *cosines), low = 1, high = -1;
    int64_t *values = arena_allocate(arena, (size_t)count, sizeof *values);

    for (int i = 0; i < count; i++) {
        cosines[i] = cos(angles[i] + phase);
        low = MIN(low, cosines[i]);
        high = MAX(high, cosines[i]);
    }
    for (int i = 0; i < count && low < high; i++)
        values[i] = (int64_t)((long double)((cosines[i] - low) / (high - low)) * side + 0.5L);
    return values;
}

/* Edges of one length would soon run out of directions, so only a few vertices are spaced evenly.
 */
static void draw_curve(Frame frame, int count, double sweep, Points *ring)
{
    enum { FEW = 64, STEPS = 1 << 20 };
    AUTO(Arena) arena = {0};
    AUTO(Points) edges = {0};
    double *angles = arena_allocate(&arena, (size_t)count, sizeof *angles), total = 0,
           phase = kit_between(frame.random, 0, 359) * M_PI / 180;
    bool is_even = count <= FEW && kit_chance(frame.random, 25);

    for (int i = 0; i < count; i++)
        angles[i] = total += is_even ? 1 : kit_between(frame.random, 1, STEPS);
    for (int i = 0; i < count; i++)
        angles[i] *= sweep / total;
    const int64_t *xs = project(angles, count, phase, frame.width, &arena),
                  *ys = project(angles, count, phase - M_PI / 2, frame.height, &arena);
    for (int i = 0, before = count - 1; i < count; before = i++)
        if (xs[i] != xs[before] || ys[i] != ys[before])
            PUSH(&edges, (Point){xs[i] - xs[before], ys[i] - ys[before]});
    walk_edges(&edges, ring);
}

/* Rounding makes some edges parallel, so the curve has points to spare. In a frame that is nearly
 * full, only the shortest edges will do. */
static void draw_ellipse(Frame frame, double sweep, Points *ring)
{
    draw_curve(frame, frame.count + frame.count / 4 + 1, sweep, ring);
    if ((int)ring->count < frame.count)
        draw_shortest(frame, true, ring);
    thin_out(frame, ring);
}

void outline_round(Frame frame, Points *ring)
{
    draw_ellipse(frame, 2 * M_PI, ring);
}

void outline_arc(Frame frame, Points *ring)
{
    draw_ellipse(frame, kit_between(frame.random, 60, 180) * M_PI / 180, ring);
}

/* Andrew's monotone chain. */
static void keep_hull(Points *points)
{
    Points hull = {0};

    SORT(points, points_order);
    for (int is_upper = 0; is_upper < 2 && points->count; is_upper++) {
        size_t base = hull.count;
        for (size_t i = 0; i < points->count; i++) {
            Point next = points->items[is_upper ? points->count - 1 - i : i];
            while (hull.count >= base + 2 &&
                   point_turn(hull.items[hull.count - 2], hull.items[hull.count - 1], next) <= 0)
                hull.count--;
            PUSH(&hull, next);
        }
        hull.count--;
    }
    points_free(points);
    *points = hull;
}

/* A point beside the middle of the edge from b to c, with which a, b, c, d stay strictly convex. */
static bool find_bulge(Frame frame, Point a, Point b, Point c, Point d, Point *bulge)
{
    for (int i = 0; i < 9; i++) {
        *bulge = (Point){(b.x + c.x) / 2 + i % 3 - 1, (b.y + c.y) / 2 + i / 3 - 1};
        if (bulge->x >= 0 && bulge->x <= frame.width && bulge->y >= 0 && bulge->y <= frame.height &&
            point_turn(a, b, *bulge) > 0 && point_turn(b, *bulge, c) > 0 &&
            point_turn(*bulge, c, d) > 0)
            return true;
    }
    return false;
}

void outline_mend_convex(Frame frame, Points *ring)
{
    keep_hull(ring);
    for (size_t before = 0; ring->count >= 3 && ring->count > before;) {
        Points grown = {0};
        int missing = frame.count - (int)ring->count;
        before = ring->count;
        for (size_t i = 0; i < before; i++) {
            Point a = i ? grown.items[grown.count - 1] : ring->items[before - 1], bulge,
                  d = i + 1 == before ? grown.items[1] : ring->items[(i + 2) % before];
            PUSH(&grown, ring->items[i]);
            if (missing > 0 &&
                find_bulge(frame, a, ring->items[i], ring->items[(i + 1) % before], d, &bulge)) {
                PUSH(&grown, bulge);
                missing--;
            }
        }
        points_free(ring);
        *ring = grown;
    }
}

/* How many equal steps between whole points the edge has. */
static int64_t steps_of(const Points *ring, size_t edge)
{
    Point from = ring->items[edge], to = ring->items[(edge + 1) % ring->count];

    return (int64_t)wide_apply(OP_GCD, llabs(to.x - from.x), llabs(to.y - from.y));
}

bool outline_subdivide(Points *ring, int count)
{
    Wide missing = count - (Wide)ring->count, room = 0, passed = 0;
    Points divided = {0};

    if (!missing)
        return true;
    for (size_t i = 0; i < ring->count && ring->count >= 3; i++)
        room += steps_of(ring, i) - 1;
    if (missing < 0 || room < missing)
        return false;
    for (size_t i = 0; i < ring->count; i++) {
        Point from = ring->items[i], to = ring->items[(i + 1) % ring->count];
        int64_t steps = steps_of(ring, i);
        Wide parts = 1 + missing * (passed + steps - 1) / room - missing * passed / room;
        passed += steps - 1;
        for (Wide part = 0; part < parts; part++) {
            int64_t step = (int64_t)(part * steps / parts);
            PUSH(&divided, (Point){from.x + (to.x - from.x) / steps * step,
                                   from.y + (to.y - from.y) / steps * step});
        }
    }
    points_free(ring);
    *ring = divided;
    return true;
}
