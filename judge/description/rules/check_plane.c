#include "description/rules/check_plane.h"

#include "description/bounds.h"
#include "description/expression.h"

/* Checking that no three points are on a line takes quadratic time. */
enum { MOST_SCATTERED_POINTS = 10000 };

Points group_points(const Group *group)
{
    size_t count = (size_t)group_size(group);
    Points points = {allocate(count, sizeof(Point)), count, count};
    const int64_t *xs = group_values(group, 0), *ys = group_values(group, 1);

    for (size_t i = 0; i < count; i++)
        points.items[i] = (Point){xs[i], ys[i]};
    return points;
}

PolygonKind polygon_kind(const Property *polygon)
{
    return !polygon->is_convex  ? POLYGON_SIMPLE
           : polygon->is_strict ? POLYGON_CONVEX
                                : POLYGON_WEAKLY_CONVEX;
}

const Property *polygon_of(const Description *description, const Property *property)
{
    const Property *strictest = NULL;

    FOR_EACH (other, &description->properties)
        if (other->type->check == check_polygon &&
            property_variables(other) == property_variables(property) &&
            (!strictest || polygon_kind(other) > polygon_kind(strictest)))
            strictest = other;
    return strictest;
}

static const Variable *coordinate(const Description *description, const Property *property,
                                  int axis)
{
    return &description->variables[property->operands[axis]->variable];
}

static bool require_coordinates(Description *description, const Property *property, Error *err)
{
    const Variable *x = coordinate(description, property, 0),
                   *y = coordinate(description, property, 1);

    if (x == y || x->members.count || y->members.count)
        return description_error(description, property->place, err,
                                 "this takes two different numbers, each with a range such as "
                                 "-100 <= %s <= 100",
                                 x->name);
    return description->scopes[property->scope].kind == SCOPE_REPEAT ||
           description_error(
               description, property->place, err,
               "the points are a whole array or repetition, and not some of its lines");
}

bool prepare_polygon(Description *description, Property *polygon, Error *err)
{
    static const char *const DIRECTIONS[] = {"clockwise", "either", "counter-clockwise"};
    const char *word = polygon->letters_count ? polygon->letters[0] : "counter-clockwise";

    for (int i = 0; i < (int)COUNT(DIRECTIONS); i++)
        if (!strcmp(word, DIRECTIONS[i])) {
            polygon->direction = i - 1;
            return require_coordinates(description, polygon, err);
        }
    return description_error(description, polygon->place, err,
                             "the direction is \"counter-clockwise\", \"clockwise\" or \"either\"");
}

/* How many values a coordinate can have: in terms of other values if its bounds are. */
static const Expression *side_of(Description *description, const Property *property, int axis)
{
    const Variable *variable = coordinate(description, property, axis);
    const Expression *span =
        variable->low && variable->high
            ? expression_apply(description, OP_SUBTRACT, variable->high, variable->low)
            : NULL;

    if (span && span->op != OP_NUMBER && !variable->decimals && !span->decimals)
        return expression_plus(description, span, 1);
    return expression_number(description,
                             MIN(variable->range.high - variable->range.low, WIDEST_BOX) + 1, 0);
}

static void imply_at_most(Description *description, const Property *property, const Expression *a,
                          const Expression *b)
{
    if (a && b)
        bounds_imply(description, a, OP_AT_MOST, b, property->text, property->place);
}

/* What the generator can fit may be a little less than what exists, so the text says whose limit it
 * is. */
static void imply_room(Description *description, const Property *property, int room)
{
    bounds_imply(
        description, description->scopes[property->scope].count, OP_AT_MOST,
        expression_number(description, room, 0),
        arena_keep(description->arena,
                   text_format("%s, for which at most %d points are fitted into these bounds",
                               property->text, room)),
        property->place);
}

/* The most rows that a plain bound allows, or else that any input has. */
static int most_rows(const Description *description, const Property *property)
{
    const Expression *count = description->scopes[property->scope].count;

    for (int step = 0; step < MOST_VARIABLES && count && count->op == OP_VALUE; step++)
        count = description->variables[count->variable].high;
    return count && count->op == OP_NUMBER ? (int)MAX(0, MIN(count->number, MOST_GENERATED_ROWS))
                                           : MOST_GENERATED_ROWS;
}

static const Expression *times(Description *description, const Expression *a, const Expression *b)
{
    return a && b ? expression_apply(description, OP_MULTIPLY, a, b) : NULL;
}

void imply_polygon(Description *description, Property *polygon)
{
    const Expression *count = description->scopes[polygon->scope].count,
                     *width = side_of(description, polygon, 0),
                     *height = side_of(description, polygon, 1),
                     *two = expression_number(description, 2, 0);

    imply_at_most(description, polygon, expression_number(description, 3, 0), count);
    imply_at_most(description, polygon, two, width);
    imply_at_most(description, polygon, two, height);
    const Expression *area = times(description, width, height),
                     *both = expression_apply(description, OP_ADD, width, height);
    if (polygon_kind(polygon) == POLYGON_SIMPLE) {
        imply_at_most(description, polygon, count, area);
    } else if (polygon_kind(polygon) == POLYGON_WEAKLY_CONVEX) {
        imply_at_most(description, polygon, expression_plus(description, count, 4),
                      times(description, two, both));
    } else if (width->op == OP_NUMBER && height->op == OP_NUMBER) {
        int most = most_rows(description, polygon),
            room = plane_convex_room((int64_t)width->number - 1, (int64_t)height->number - 1, most);
        if (room < most)
            imply_room(description, polygon, room);
    } else { /* A little under what plane_convex_room gives for any box. */
        imply_at_most(description, polygon, count, times(description, two, width));
        imply_at_most(description, polygon, count, times(description, two, height));
        imply_at_most(
            description, polygon,
            expression_apply(description, OP_POWER, count, expression_number(description, 3, 0)),
            times(description, expression_number(description, 27, 0), area));
    }
}

const char *check_polygon(const Group *group, Blame *blame)
{
    const Property *polygon = group->property;
    AUTO(Points) ring = group_points(group);
    int vertex;
    const char *cause = polygon_find_fault(&ring, polygon_kind(polygon), &vertex);

    if (cause) {
        blame->row += vertex;
        return ring.count ? cause : "has no vertices, against";
    }
    if (polygon_direction(&ring) != -polygon->direction)
        return NULL;
    return polygon->direction > 0 ? "starts a polygon that runs clockwise, against"
                                  : "starts a polygon that runs counter-clockwise, against";
}

static bool follows_from_convex(const Description *description, const Property *property)
{
    const Property *polygon = polygon_of(description, property);

    return polygon && polygon_kind(polygon) == POLYGON_CONVEX;
}

bool prepare_no_three_collinear(Description *description, Property *property, Error *err)
{
    int most = most_rows(description, property);

    if (most > MOST_SCATTERED_POINTS && most < MOST_GENERATED_ROWS &&
        !follows_from_convex(description, property))
        return description_error(description, property->place, err,
                                 "this is checked for at most %d points. Of a convex polygon, "
                                 "convex(x, y) says it for any number",
                                 MOST_SCATTERED_POINTS);
    return require_coordinates(description, property, err);
}

/* A parabola modulo a prime p has p such points, and a convex polygon may have more. */
void imply_no_three_collinear(Description *description, Property *property)
{
    const Expression *count = description->scopes[property->scope].count,
                     *sides[] = {side_of(description, property, 0),
                                 side_of(description, property, 1)};

    if (follows_from_convex(description, property))
        return;
    if (sides[0]->op == OP_NUMBER && sides[1]->op == OP_NUMBER) {
        int64_t width = (int64_t)sides[0]->number - 1, height = (int64_t)sides[1]->number - 1;
        int prime = plane_prime_within((int)MAX(2, MIN(MIN(width, height) + 1, 1000000))),
            convex = plane_convex_room(width, height, MOST_SCATTERED_POINTS);
        imply_room(description, property, MIN(MAX(prime, convex), MOST_SCATTERED_POINTS));
        return;
    }
    imply_room(description, property, MOST_SCATTERED_POINTS);
    for (int axis = 0; axis < 2; axis++) /* There is a prime from n to 3n / 2. */
        imply_at_most(description, property,
                      times(description, expression_number(description, 3, 0), count),
                      times(description, expression_number(description, 2, 0), sides[axis]));
}

const char *check_no_three_collinear(const Group *group, Blame *blame)
{
    if (follows_from_convex(group->instance->description, group->property))
        return NULL;
    if (group_size(group) > MOST_SCATTERED_POINTS)
        return "starts more than the 10,000 points that can be checked for";
    AUTO(Points) points = group_points(group);
    for (int i = 1; i < (int)points.count; i++)
        if (point_is_in_line(points.items, i, points.items[i])) {
            blame->row += i;
            return "repeats a point or is on a line with two earlier ones, against";
        }
    return NULL;
}
