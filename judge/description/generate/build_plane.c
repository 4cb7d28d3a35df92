#include "description/generate/build_plane.h"

#include "description/arithmetic.h"
#include "description/check_plane.h"
#include "description/generate/outline_simple.h"
#include "description/generate/structure.h"

/* A polygon is drawn in a box: that of the values that were wished for, grown until it has room. So
 * small values give a small polygon, and uniform ones a polygon that touches the bounds. */

typedef struct {
    Interval sides[2];
} Box;

typedef struct {
    const char *name;
    void (*draw)(Frame frame, Points *ring);
    void (*draw_dented)(Frame frame, Points *ring); /* Half of the time, where dents may be. */
    enum { BOX_WHOLE, BOX_SLIVER, BOX_TIGHT } box;
    bool has_runs; /* Most of its vertices are on the straight between a few corners. */
} PolygonShape;

/* The rows in properties.c say which rule has which. */
static const PolygonShape POLYGON_SHAPES[] = {
    {"round", .draw = outline_round},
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
            name = shape_is(shapes, ASPECT_POINTS, "circle") ? "round" : "thin";
        else if (aspect_is_named(shapes, ASPECT_VALUES) || aspect_is_named(shapes, ASPECT_ORDER))
            name = names[kit_between(&filler->random, 0, count - 1)];
    }
    while (strcmp(shape->name, name) != 0)
        shape++;
    return shape;
}

static Frame frame_of(Filler *filler, const Group *group, Box box)
{
    return (Frame){&filler->random, group_size(group),
                   (int64_t)(box.sides[0].high - box.sides[0].low),
                   (int64_t)(box.sides[1].high - box.sides[1].low)};
}

static bool has_room(Frame frame, PolygonKind kind)
{
    if (frame.width < 1 || frame.height < 1)
        return false;
    if (kind == POLYGON_CONVEX)
        return plane_may_hold_convex(frame.width, frame.height, frame.count) &&
               plane_convex_room(frame.width, frame.height, frame.count) == frame.count;
    return frame.count <= (kind == POLYGON_SIMPLE ? ((Wide)frame.width + 1) * (frame.height + 1)
                                                  : 2 * ((Wide)frame.width + frame.height));
}

/* Whether a point keeps the rules that tie the coordinates to each other. */
static bool is_allowed(Filler *filler, const Group *group, Wide x, Wide y)
{
    int64_t *xs = group_values(group, 0), *ys = group_values(group, 1);
    const Point held = {*xs, *ys};
    Mask others = filler->description->scopes[group->property->scope].variables &
                  ~property_variables(group->property);
    bool holds = true;

    *xs = (int64_t)x;
    *ys = (int64_t)y;
    FOR_EACH (rule, &filler->plan->scopes[group->property->scope].links)
        if (!(*rule)->test->is_positional && !((*rule)->test->variables & others))
            holds = holds && evaluate(&filler->evaluator, (*rule)->test);
    *xs = held.x;
    *ys = held.y;
    return holds;
}

static bool are_corners_allowed(Filler *filler, const Group *group, Box box)
{
    for (int corner = 0; corner < 4; corner++)
        if (!is_allowed(filler, group, corner % 2 ? box.sides[0].high : box.sides[0].low,
                        corner / 2 ? box.sides[1].high : box.sides[1].low))
            return false;
    return true;
}

/* The coordinates' ranges. Under a rule such as x^2 + y^2 <= r^2 or x <= y, a part of them that
 * keeps it: the box is shrunk towards its middle or one of its corners. */
static Box find_limits(Filler *filler, const Group *group)
{
    enum { STEPS = 16 };
    Box whole;

    for (int axis = 0; axis < 2; axis++) {
        Interval hull = filler->hull[group->property->operands[axis]->variable];
        Wide low = MAX(hull.low, MIN(-WIDEST_BOX / 2, hull.high - WIDEST_BOX));
        whole.sides[axis] = (Interval){low, MIN(hull.high, low + WIDEST_BOX)};
    }
    for (int step = 0; step < STEPS; step++)
        for (int anchor = 0; anchor < 5; anchor++) {
            Box box = whole;
            for (int axis = 0; axis < 2; axis++) {
                Interval *side = &box.sides[axis];
                Wide cut = (side->high - side->low) * step / STEPS,
                     below = anchor ? cut * (anchor >> axis & 1) : cut / 2;
                *side = (Interval){side->low + below, side->high - (cut - below)};
            }
            if (are_corners_allowed(filler, group, box))
                return box;
        }
    return whole;
}

/* Widens it by so much each way, and by what the limit cuts off one way, the other. */
static Interval widen(Interval side, Wide more, Interval limit)
{
    Wide length = MIN(side.high - side.low + more, limit.high - limit.low),
         low = wide_clamp(side.low - more / 2, (Interval){limit.low, limit.high - length});

    return (Interval){low, low + length};
}

/* Stops at the limits, with or without room. */
static Box grow_to_fit(Filler *filler, const Group *group, Box box, Box limits, PolygonKind kind)
{
    for (Frame frame; !has_room(frame = frame_of(filler, group, box), kind) &&
                      memcmp(&box, &limits, sizeof box) != 0;) {
        box.sides[0] = widen(box.sides[0], frame.width / 4 + 1, limits.sides[0]);
        box.sides[1] = widen(box.sides[1], frame.height / 4 + 1, limits.sides[1]);
    }
    return box;
}

static Box box_of_wishes(Filler *filler, const Group *group, Box limits)
{
    const Shapes *shapes = &filler->shapes;
    bool is_widened = !filler->pattern && (shapes->named || kit_chance(&filler->random, 60));
    Box box;

    if (!filler->pattern && shape_is(shapes, ASPECT_VALUES, "max"))
        return limits;
    for (int axis = 0; axis < 2; axis++) {
        Interval limit = limits.sides[axis], seen = {limit.high, limit.low};
        const int64_t *values = group_values(group, axis);
        for (int i = 0; i < group_size(group); i++) {
            Wide value = wide_clamp(values[i], limit);
            seen = (Interval){MIN(seen.low, value), MAX(seen.high, value)};
        }
        bool is_wide = 4 * (seen.high - seen.low) > limit.high - limit.low;
        box.sides[axis] = is_widened && is_wide ? limit : seen;
    }
    return box;
}

/* The group's points, from the box's corner. */
static Points read_points(const Group *group, Box box)
{
    Points points = group_points(group);

    FOR_EACH (point, &points)
        *point = (Point){(int64_t)(wide_clamp(point->x, box.sides[0]) - box.sides[0].low),
                         (int64_t)(wide_clamp(point->y, box.sides[1]) - box.sides[1].low)};
    return points;
}

/* From the point `first` on, forwards or with a step of -1 backwards. */
static void write_points(const Group *group, Box box, const Points *points, int first, int step)
{
    int count = group_size(group);
    int64_t *xs = group_values(group, 0), *ys = group_values(group, 1);

    for (int i = 0; i < count; i++) {
        Point point = points->items[(first + step * i + count) % count];
        xs[i] = (int64_t)(box.sides[0].low + point.x);
        ys[i] = (int64_t)(box.sides[1].low + point.y);
    }
}

/* Draws few corners in a smaller frame, and magnifies them so that each edge has whole points. */
static void draw_with_runs(Frame frame, void (*draw)(Frame, Points *), Points *ring)
{
    int corners = (int)kit_log_between(frame.random, 3, MAX(3, frame.count / 2));
    int64_t scale = (frame.count + corners - 1) / corners;
    Frame small = {frame.random, corners, frame.width / scale, frame.height / scale};

    if (has_room(small, POLYGON_CONVEX))
        draw(small, ring);
    FOR_EACH (vertex, ring)
        *vertex = (Point){vertex->x * scale, vertex->y * scale};
}

/* Draws in a low frame, and mostly shears that onto a diagonal. Then every cross product is a small
 * difference of two large ones. */
static void draw_sliver(Frame frame, void (*draw)(Frame, Points *), PolygonKind kind, Points *ring)
{
    Frame low = {frame.random, frame.count, MIN(frame.width, frame.height), 1};

    while (low.height < frame.height / 2 &&
           !has_room((Frame){NULL, 3 * frame.count, low.width - low.height, low.height}, kind))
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

/* With no three points on a line, a polygon is strictly convex or else goes through the points that
 * the other rule has placed. */
static PolygonKind kind_for_scattered(const Filler *filler, PolygonKind kind,
                                      const PolygonShape *shape, Frame frame)
{
    bool is_round = shape->draw == outline_round || shape->draw == outline_arc;

    return kind != POLYGON_SIMPLE || (is_round && !shape->has_runs && !filler->pattern &&
                                      has_room(frame, POLYGON_CONVEX))
               ? POLYGON_CONVEX
               : POLYGON_SIMPLE;
}

void build_polygon(Filler *filler, const Group *group)
{
    const Property *polygon = group->property;
    const PolygonShape *shape = choose_shape(filler, polygon);
    const Box limits = find_limits(filler, group);
    const Frame frame = frame_of(filler, group, limits);
    bool is_scattered = property_checked_by(filler->description, check_no_three_collinear,
                                            polygon->operands[0]->variable);
    const PolygonKind kind = is_scattered
                                 ? kind_for_scattered(filler, polygon_kind(polygon), shape, frame)
                                 : polygon_kind(polygon);

    if (polygon != polygon_of(filler->description, polygon) || frame.count < 3 ||
        !has_room(frame, kind))
        return;
    AUTO(Points) ring = read_points(group, limits);
    bool keeps_points = filler->pattern || (is_scattered && kind == POLYGON_SIMPLE);
    if (keeps_points && mend_polygon(frame, kind, shape->draw != outline_jagged, &ring)) {
        write_points(group, limits, &ring, 0, step_for(filler, polygon, &ring));
        return;
    }
    Box box = box_of_wishes(filler, group, limits);
    for (int axis = 0; axis < 2 && shape->box == BOX_TIGHT && !filler->pattern; axis++) {
        Interval *side = &box.sides[axis];
        side->low = side->high = kit_chance(&filler->random, 50) ? side->low : side->high;
    }
    box = grow_to_fit(filler, group, box, limits, kind);
    ring.count = 0;
    draw_polygon(frame_of(filler, group, box), shape, kind, &ring);
    if ((int)ring.count == frame.count)
        write_points(group, box, &ring, kit_between(&filler->random, 0, frame.count - 1),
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
    const Box limits = find_limits(filler, group);
    const Frame frame = frame_of(filler, group, limits);

    if (polygon && polygon->is_convex)
        return;
    AUTO(Points) points = read_points(group, limits);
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
        write_points(group, limits, &points, 0, 1);
}
