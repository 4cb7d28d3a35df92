#include "description/rules/plane.h"

#include "description/arithmetic.h"

int points_order(const void *a, const void *b)
{
    return point_compare(*(const Point *)a, *(const Point *)b);
}

static int sign_of(Wide value)
{
    return (value > 0) - (value < 0);
}

/* A difference has 65 bits with its sign, so a product of two needs all 128 without one. */
int point_turn(Point a, Point b, Point c)
{
    Wide bx = (Wide)b.x - a.x, by = (Wide)b.y - a.y, cx = (Wide)c.x - a.x, cy = (Wide)c.y - a.y;
    int left_sign = sign_of(bx) * sign_of(cy), right_sign = sign_of(by) * sign_of(cx);

    if (left_sign != right_sign)
        return sign_of(left_sign - right_sign);
    unsigned __int128 left = (unsigned __int128)(uint64_t)wide_abs(bx) * (uint64_t)wide_abs(cy),
                      right = (unsigned __int128)(uint64_t)wide_abs(by) * (uint64_t)wide_abs(cx);
    return left_sign * ((left > right) - (left < right));
}

int directions_order(const void *a, const void *b)
{
    const Point *first = a, *second = b, zero = {0, 0};
    int halves = point_compare(*second, zero) - point_compare(*first, zero);

    return halves ? halves : sign_of((Wide)first->y * second->x - (Wide)first->x * second->y);
}

/* Equal slopes have equal keys, because a long double holds any difference exactly. */
static uint64_t slope_key(Point a, Point b)
{
    double slope = a.x == b.x || a.y == b.y
                       ? a.x == b.x
                       : (double)(((long double)b.y - a.y) / ((long double)b.x - a.x));
    uint64_t bits;

    memcpy(&bits, &slope, sizeof bits);
    return (bits ^ bits >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32;
}

bool point_is_in_line(const Point *points, int count, Point last)
{
    size_t mask = 7;
    bool is_found = false;

    while (mask < 4 * (size_t)count)
        mask = 2 * mask + 1;
    int *slots = allocate(mask + 1, sizeof *slots); /* An index plus 1. */
    for (int i = 0; i < count && !is_found; i++) {
        size_t at = slope_key(last, points[i]) & mask;
        is_found = !point_compare(last, points[i]);
        for (; slots[at] && !is_found; at = (at + 1) & mask)
            is_found = !point_turn(last, points[i], points[slots[at] - 1]);
        slots[at] = i + 1;
    }
    free(slots);
    return is_found;
}

typedef struct {
    Wide cost;
    Point edge;
} Candidate;

/* A vector costs its x times the weights' x, plus the same for y. */
typedef struct {
    Point box, weights;
} Pricing;

static int candidates_order(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;

    return first->cost != second->cost ? sign_of(first->cost - second->cost)
                                       : point_compare(first->edge, second->edge);
}

/* How many vectors (x, y) with that y, and x from 1, cost at most `extra` more than (1, 1). */
static int64_t row_length(Pricing pricing, Wide extra, int64_t y)
{
    Wide left = extra - (Wide)(y - 1) * pricing.weights.y;

    return y > pricing.box.y || left < 0
               ? 0
               : (int64_t)MIN(left / pricing.weights.x + 1, pricing.box.x);
}

/* An extra cost within which there are so many vectors, if the box has them. */
static Wide cost_of_enough(Pricing pricing, int64_t wanted)
{
    Wide extra = 0,
         most = (Wide)pricing.box.x * pricing.weights.x + (Wide)pricing.box.y * pricing.weights.y;

    for (; extra < most; extra += extra / 4 + MIN(pricing.weights.x, pricing.weights.y)) {
        int64_t count = 0, length;
        for (int64_t y = 1; count < wanted && (length = row_length(pricing, extra, y)); y++)
            count += length;
        if (count >= wanted)
            break;
    }
    return extra;
}

static void take_cheapest(Pricing pricing, int most, Points *edges)
{
    ARRAY(Candidate) candidates = {0};
    Point left = {pricing.box.x - 1, pricing.box.y - 1};
    /* Three in five vectors have no common divisor, and each serves upwards and downwards. */
    Wide extra = cost_of_enough(pricing, (int64_t)most + 8);

    for (int64_t y = 1, length; (length = row_length(pricing, extra, y)); y++)
        for (int64_t x = 1; x <= length; x++)
            if (wide_apply(OP_GCD, x, y) == 1)
                PUSH(
                    &candidates,
                    (Candidate){(Wide)x * pricing.weights.x + (Wide)y * pricing.weights.y, {x, y}});
    SORT(&candidates, candidates_order);
    PUSH(edges, (Point){1, 0});
    PUSH(edges, (Point){0, 1});
    FOR_EACH (candidate, &candidates)
        for (int sign = 1; sign >= -1; sign -= 2) {
            Point edge = candidate->edge;
            if ((int)edges->count >= most || edge.x > left.x || edge.y > left.y)
                break;
            PUSH(edges, (Point){edge.x, sign * edge.y});
            left = (Point){left.x - edge.x, left.y - edge.y};
        }
    free(candidates.items);
}

/* A step first costs its share of the box's side. The shorter side tends to run out first, so it is
 * then made dearer. */
void plane_shortest_edges(int64_t width, int64_t height, int most, Points *edges)
{
    static const int SURCHARGES[] = {0, 10, 40, 150}; /* Per cent. */

    for (size_t i = 0; i < COUNT(SURCHARGES) && MIN(width, height) > 0 && (int)edges->count < most;
         i++) {
        Pricing pricing = {{width, height}, {height, width}};
        int64_t *dearer = width < height ? &pricing.weights.x : &pricing.weights.y;
        AUTO(Points) taken = {0};
        *dearer += (int64_t)((Wide)*dearer * SURCHARGES[i] / 100);
        take_cheapest(pricing, most, &taken);
        if (taken.count <= edges->count)
            continue;
        points_free(edges);
        *edges = taken;
        taken = (Points){0};
    }
}

/* A large square holds about 3.5 times the cube root of its area. */
bool plane_may_hold_convex(int64_t width, int64_t height, int count)
{
    return count <= 2 * (Wide)MIN(width, height) + 2 &&
           (Wide)count * count * count / 48 <= ((Wide)width + 1) * ((Wide)height + 1);
}

int plane_convex_room(int64_t width, int64_t height, int most)
{
    AUTO(Points) edges = {0};

    if (most <= MIN(width, height) && (Wide)most * most * most <= 16 * (Wide)width * height)
        return most;
    int bound = 4;
    while (bound < most && plane_may_hold_convex(width, height, bound))
        bound += bound / 4;
    plane_shortest_edges(width, height, (MIN(bound, most) + 1) / 2, &edges);
    return MIN(most, 2 * (int)edges.count);
}

int plane_prime_within(int number)
{
    for (int divisor = 2; (int64_t)divisor * divisor <= number; divisor++)
        if (number % divisor == 0) {
            number--;
            divisor = 1;
        }
    return number;
}
