#include "description/generate/build/box.h"

#include "description/arithmetic.h"
#include "description/rules/check_plane.h"

Frame box_frame(Filler *filler, const Group *group, Box box)
{
    return (Frame){&filler->random, group_size(group),
                   (int64_t)(box.sides[0].high - box.sides[0].low),
                   (int64_t)(box.sides[1].high - box.sides[1].low)};
}

bool frame_has_room(Frame frame, PolygonKind kind)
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

Box box_of_limits(Filler *filler, const Group *group)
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

Box box_grown(Filler *filler, const Group *group, Box box, Box limits, PolygonKind kind)
{
    for (Frame frame; !frame_has_room(frame = box_frame(filler, group, box), kind) &&
                      memcmp(&box, &limits, sizeof box) != 0;) {
        box.sides[0] = widen(box.sides[0], frame.width / 4 + 1, limits.sides[0]);
        box.sides[1] = widen(box.sides[1], frame.height / 4 + 1, limits.sides[1]);
    }
    return box;
}

Box box_of_wishes(Filler *filler, const Group *group, Box limits)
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

Points box_read(const Group *group, Box box)
{
    Points points = group_points(group);

    FOR_EACH (point, &points)
        *point = (Point){(int64_t)(wide_clamp(point->x, box.sides[0]) - box.sides[0].low),
                         (int64_t)(wide_clamp(point->y, box.sides[1]) - box.sides[1].low)};
    return points;
}

void box_write(const Group *group, Box box, const Points *points, int first, int step)
{
    int64_t count = group_size(group), total = (int64_t)points->count;
    int64_t *xs = group_values(group, 0), *ys = group_values(group, 1);

    for (int64_t i = 0; i < count; i++) {
        Point point = points->items[(first + step * (i * total / count) + total) % total];
        xs[i] = (int64_t)(box.sides[0].low + point.x);
        ys[i] = (int64_t)(box.sides[1].low + point.y);
    }
}

/* The value that a rule such as x[1] == 0 gives the first point's coordinate. */
static bool find_pinned(const Group *group, int axis, Wide *value)
{
    const Property *property = group->property;

    FOR_EACH (rule, &group->instance->description->rules)
        for (int side = 0; side < 2 && rule->test->op == OP_EQUAL; side++) {
            const Expression *element = side ? rule->test->b : rule->test->a,
                             *other = side ? rule->test->a : rule->test->b;
            if (element->op != OP_ELEMENT ||
                element->variable != property->operands[axis]->variable ||
                element->a->op != OP_NUMBER || element->a->number != 1 || other->op > OP_VALUE ||
                other->scope == property->scope)
                continue;
            *value = evaluate(group->evaluator, other);
            return true;
        }
    return false;
}

bool box_pin(const Group *group, Box *limits, Wide pin[2])
{
    bool is_pinned = false;

    for (int axis = 0; axis < 2; axis++) {
        Interval *side = &limits->sides[axis];
        pin[axis] = side->low;
        is_pinned |= find_pinned(group, axis, &pin[axis]);
        pin[axis] = wide_clamp(pin[axis], *side);
        *(pin[axis] - side->low > side->high - pin[axis] ? &side->high : &side->low) = pin[axis];
    }
    return is_pinned;
}
