#include "description/generate/build/build_plane.h"

#include "description/generate/build/box.h"
#include "description/generate/build/outline_simple.h"
#include "description/rules/check_plane.h"

/* A polygon is drawn in a box: that of the values that were wished for, grown until it has room. So
 * small values give a small polygon, and uniform ones a polygon that touches the bounds. */

typedef struct {
    const char *name;
    void (*draw)(Frame frame, Points *ring);
    void (*draw_dented)(Frame frame, Points *ring); /* Half of the time, where dents may be. */
    enum { BOX_WHOLE, BOX_SLIVER, BOX_TIGHT } box;
    bool has_runs; /* Most of its vertices are on the straight between a few corners. */
} PolygonShape;

/* The rows in properties.c say which rule has which. */
static const PolygonShape POLYGON_SHAPES[] = {
    {"circular", .draw = outline_round},
    {"thin", .draw = outline_round, outline_jagged, BOX_SLIVER},
    {"arc", .draw = outline_arc},
    {"packed", .draw = outline_packed, outline_jagged, BOX_TIGHT},
    {"straight", .draw = outline_round, outline_starburst, .has_runs = true},
    {"jagged", .draw = outline_jagged},
    {"starburst", .draw = outline_starburst},
    {"comb", .draw = outline_comb},
    {"spiral", .draw = outline_spiral},
    {"staircase", .draw = outline_staircase},
};

static const PolygonShape *choose_shape(Filler *filler, const Property *polygon)
{
    const Shapes *shapes = &filler->shapes;
    const char *const *names = polygon->type->shapes,
                      *name = names[structure_shape(filler, polygon)];
    const PolygonShape *shape = POLYGON_SHAPES;
    int count = 0;

    while (names[count])
        count++;
    /* The shapes of loose points have their counterparts. Those of values and orders would all give
     * the same polygon. */
    if (!aspect_is_named(shapes, ASPECT_STRUCTURE)) {
        if (aspect_is_named(shapes, ASPECT_POINTS))
            name = shape_is(shapes, ASPECT_POINTS, "circle") ? "circular" : "thin";
        else if (aspect_is_named(shapes, ASPECT_VALUES) || aspect_is_named(shapes, ASPECT_ORDER))
            name = names[kit_between(&filler->random, 0, count - 1)];
    }
    while (strcmp(shape->name, name) != 0)
        shape++;
    return shape;
}

/* Draws few corners in a smaller frame, and magnifies them so that each edge has whole points. */
static void draw_with_runs(Frame frame, void (*draw)(Frame, Points *), Points *ring)
{
    int corners = (int)kit_log_between(frame.random, 3, MAX(3, frame.count / 2));
    int64_t scale = (frame.count + corners - 1) / corners;
    Frame small = {frame.random, corners, frame.width / scale, frame.height / scale};

    if (frame_has_room(small, POLYGON_CONVEX))
        draw(small, ring);
    FOR_EACH (vertex, ring)
        *vertex = (Point){vertex->x * scale, vertex->y * scale};
}

/* Draws in a low frame, and mostly shears that onto a diagonal. Then every cross product is a small
 * difference of two large ones. */
static void draw_sliver(Frame frame, void (*draw)(Frame, Points *), PolygonKind kind, Points *ring)
{
    Frame low = {frame.random, frame.count, MIN(frame.width, frame.height), 1};

    while (
        low.height < frame.height / 2 &&
        !frame_has_room((Frame){NULL, 3 * frame.count, low.width - low.height, low.height}, kind))
        low.height *= 4;
    if (low.height >= frame.height / 2) {
        draw(frame, ring);
        return;
    }
    low.width = MIN(frame.width, frame.height - low.height);
    draw(low, ring);
    int64_t slope = kit_chance(frame.random, 80) ? (frame.height - low.height) / low.width : 0;
    FOR_EACH (vertex, ring)
        vertex->y += slope * vertex->x;
}

/* What always fits a frame that has room. */
static void draw_plainest(Frame frame, PolygonKind kind, Points *ring)
{
    ring->count = 0;
    if (kind == POLYGON_SIMPLE)
        outline_jagged(frame, ring);
    else
        outline_round(frame, ring);
    if (kind != POLYGON_WEAKLY_CONVEX || outline_subdivide(ring, frame.count))
        return;
    ring->count = 0;
    for (int corner = 0; corner < 4; corner++)
        PUSH(ring, (Point){corner % 3 ? frame.width : 0, corner / 2 ? frame.height : 0});
    outline_subdivide(ring, frame.count);
}

static void draw_polygon(Frame frame, const PolygonShape *shape, PolygonKind kind, Points *ring)
{
    bool is_turned = kit_chance(frame.random, 50), flips_x = kit_chance(frame.random, 50),
         flips_y = kit_chance(frame.random, 50),
         is_dented = kind == POLYGON_SIMPLE && shape->draw_dented &&
                     (shape->box == BOX_TIGHT || kit_chance(frame.random, 50));
    void (*draw)(Frame, Points *) = is_dented ? shape->draw_dented : shape->draw;
    Frame turned =
        is_turned ? (Frame){frame.random, frame.count, frame.height, frame.width} : frame;

    if (shape->has_runs)
        draw_with_runs(turned, draw, ring);
    else if (shape->box == BOX_SLIVER)
        draw_sliver(turned, draw, is_dented ? POLYGON_SIMPLE : POLYGON_CONVEX, ring);
    else
        draw(turned, ring);
    if (kind == POLYGON_CONVEX ? (int)ring->count != frame.count
                               : !outline_subdivide(ring, frame.count))
        draw_plainest(turned, kind, ring);
    FOR_EACH (vertex, ring) {
        Point point = is_turned ? (Point){vertex->y, vertex->x} : *vertex;
        *vertex = (Point){flips_x ? frame.width - point.x : point.x,
                          flips_y ? frame.height - point.y : point.y};
    }
}

/* Keeps as many of the points as it can. */
static bool mend_polygon(Frame frame, PolygonKind kind, bool is_around, Points *ring)
{
    int vertex;

    if (!polygon_find_fault(ring, kind, &vertex))
        return true;
    if (kind != POLYGON_SIMPLE) {
        outline_mend_convex(frame, ring);
        return kind == POLYGON_CONVEX ? (int)ring->count == frame.count
                                      : outline_subdivide(ring, frame.count);
    }
    outline_spread(frame, ring);
    if (polygon_find_fault(ring, kind, &vertex))
        outline_untangle(ring, is_around);
    return true;
}

/* The step that goes round the ring in the rule's direction. */
static int step_for(Filler *filler, const Property *polygon, const Points *ring)
{
    if (polygon->direction)
        return polygon->direction * polygon_direction(ring);
    return filler->pattern || kit_chance(&filler->random, 50) ? 1 : -1;
}

static Wide distance(Point a, Point b)
{
    return (Wide)llabs(a.x - b.x) + llabs(a.y - b.y);
}

/* Makes a corner of the frame a vertex, and returns its index or NONE. The hull around it hides
 * about a quarter of a convex polygon, so one with more vertices is drawn first. */
static int draw_from_corner(Frame frame, const PolygonShape *shape, PolygonKind kind, Point corner,
                            Points *ring)
{
    Frame more = frame;
    int nearest = 0;

    more.count += kind == POLYGON_SIMPLE ? 0 : frame.count / 2;
    draw_polygon(frame_has_room(more, kind) ? more : frame, shape, kind, ring);
    for (int i = 0; i < (int)ring->count; i++)
        if (distance(ring->items[i], corner) < distance(ring->items[nearest], corner))
            nearest = i;
    ring->items[nearest] = corner;
    if (kind == POLYGON_SIMPLE)
        mend_polygon(frame, kind, true, ring);
    else
        outline_mend_convex(frame, ring);
    if (kind == POLYGON_WEAKLY_CONVEX)
        outline_subdivide(ring, frame.count);
    for (int i = 0; i < (int)ring->count && (int)ring->count >= frame.count; i++)
        if (!distance(ring->items[i], corner))
            return i;
    return NONE;
}

/* For a polygon whose first vertex the rules fix. False if they do not. */
static bool build_pinned(Filler *filler, const Group *group, const PolygonShape *shape,
                         PolygonKind kind, Box limits)
{
    AUTO(Points) ring = group_points(group);
    Wide pin[2];
    int vertex;

    if (!box_pin(group, &limits, pin) || !frame_has_room(box_frame(filler, group, limits), kind))
        return false;
    if (filler->pattern && ring.items[0].x == pin[0] && ring.items[0].y == pin[1] &&
        !polygon_find_fault(&ring, kind, &vertex) &&
        polygon_direction(&ring) != -group->property->direction)
        return true;
    Box box = box_of_wishes(filler, group, limits);
    for (int axis = 0; axis < 2; axis++)
        box.sides[axis] =
            (Interval){MIN(box.sides[axis].low, pin[axis]), MAX(box.sides[axis].high, pin[axis])};
    /* Twice the vertices, so that some may be hidden. */
    Group doubled = *group;
    doubled.span.end += kind == POLYGON_SIMPLE ? 0 : group_size(group);
    box = box_grown(filler, &doubled, box, limits, kind);
    ring.count = 0;
    vertex = draw_from_corner(
        box_frame(filler, group, box), shape, kind,
        (Point){(int64_t)(pin[0] - box.sides[0].low), (int64_t)(pin[1] - box.sides[1].low)}, &ring);
    if (vertex != NONE)
        box_write(group, box, &ring, vertex, step_for(filler, group->property, &ring));
    return true;
}

/* With no three points on a line, a polygon is strictly convex or else goes through the points that
 * the other rule has placed. */
static PolygonKind kind_for_scattered(const Filler *filler, PolygonKind kind,
                                      const PolygonShape *shape, Frame frame)
{
    bool is_round = shape->draw == outline_round || shape->draw == outline_arc;

    return kind != POLYGON_SIMPLE || (is_round && !shape->has_runs && !filler->pattern &&
                                      frame_has_room(frame, POLYGON_CONVEX))
               ? POLYGON_CONVEX
               : POLYGON_SIMPLE;
}

void build_polygon(Filler *filler, const Group *group)
{
    const Property *polygon = group->property;
    const PolygonShape *shape = choose_shape(filler, polygon);
    const Box limits = box_of_limits(filler, group);
    const Frame frame = box_frame(filler, group, limits);
    bool is_scattered = property_checked_by(filler->description, check_no_three_collinear,
                                            polygon->operands[0]->variable);
    const PolygonKind kind = is_scattered
                                 ? kind_for_scattered(filler, polygon_kind(polygon), shape, frame)
                                 : polygon_kind(polygon);

    if (polygon != polygon_of(filler->description, polygon) || frame.count < 3 ||
        !frame_has_room(frame, kind) || build_pinned(filler, group, shape, kind, limits))
        return;
    AUTO(Points) ring = box_read(group, limits);
    bool keeps_points = filler->pattern || (is_scattered && kind == POLYGON_SIMPLE);
    if (keeps_points && mend_polygon(frame, kind, shape->draw != outline_jagged, &ring)) {
        box_write(group, limits, &ring, 0, step_for(filler, polygon, &ring));
        return;
    }
    Box box = box_of_wishes(filler, group, limits);
    for (int axis = 0; axis < 2 && shape->box == BOX_TIGHT && !filler->pattern; axis++) {
        Interval *side = &box.sides[axis];
        side->low = side->high = kit_chance(&filler->random, 50) ? side->low : side->high;
    }
    box = box_grown(filler, group, box, limits, kind);
    ring.count = 0;
    draw_polygon(box_frame(filler, group, box), shape, kind, &ring);
    if ((int)ring.count == frame.count)
        box_write(group, box, &ring, kit_between(&filler->random, 0, frame.count - 1),
                  step_for(filler, polygon, &ring));
}

/* Moves each point that is on a line with two earlier ones, ever further. False if that takes more
 * than a few steps for each point. */
static bool nudge_off_lines(Frame frame, Points *points)
{
    int steps = 3 * frame.count + 30;

    for (int i = 1, level = 0; i < frame.count; i++, level = MAX(level - 1, 0)) {
        const Point wish = points->items[i];
        for (Point *point = &points->items[i]; point_is_in_line(points->items, i, *point);) {
            int64_t reach = (int64_t)1 << MIN(level, 60);
            level++;
            if (!steps--)
                return false;
            *point = (Point){kit_between64(frame.random, MAX(wish.x - reach, 0),
                                           MIN(wish.x + reach, frame.width)),
                             kit_between64(frame.random, MAX(wish.y - reach, 0),
                                           MIN(wish.y + reach, frame.height))};
        }
    }
    return true;
}

/* A line meets a parabola modulo a prime at most twice. */
static void draw_parabola(Frame frame, int prime, Points *points)
{
    int64_t a = kit_between(frame.random, 1, prime - 1),
            b = kit_between(frame.random, 0, prime - 1),
            c = kit_between(frame.random, 0, prime - 1);

    for (int64_t x = 0; x < prime; x++)
        PUSH(points, (Point){x * (frame.width / (prime - 1)),
                             ((a * x + b) % prime * x + c) % prime * (frame.height / (prime - 1))});
}

void build_no_three_collinear(Filler *filler, const Group *group)
{
    const Property *polygon = polygon_of(filler->description, group->property);
    const Box limits = box_of_limits(filler, group);
    const Frame frame = box_frame(filler, group, limits);

    if (polygon && polygon->is_convex)
        return;
    AUTO(Points) points = box_read(group, limits);
    int64_t side = MIN(frame.width, frame.height) + 1;
    int prime = plane_prime_within((int)MAX(2, MIN(side, 4 * (int64_t)frame.count)));
    /* Where most free points are on some line, moving the wishes is hopeless. */
    bool is_crowded = !filler->pattern && prime >= frame.count && side < 4 * (int64_t)frame.count;
    if (is_crowded || !nudge_off_lines(frame, &points)) {
        points.count = 0;
        if (prime >= frame.count)
            draw_parabola(frame, prime, &points);
        else
            outline_round(frame, &points);
        kit_shuffle(&filler->random, points.items, points.count, sizeof(Point));
    }
    if ((int)points.count >= frame.count)
        box_write(group, limits, &points, 0, 1);
}
