#include "description/plane.h"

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
    Wide cost; /* Its share of the width plus its share of the height, times both. */
    Point edge;
} Candidate;

static int candidates_order(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;

    return first->cost != second->cost ? sign_of(first->cost - second->cost)
                                       : point_compare(first->edge, second->edge);
}

/* How many vectors (x, y) with that y, and x from 1, cost at most `extra` more than (1, 1). */
static int64_t row_length(int64_t width, int64_t height, Wide extra, int64_t y)
{
    Wide left = extra - (Wide)(y - 1) * width;

    return y > height || left < 0 ? 0 : (int64_t)MIN(left / height + 1, width);
}

/* A cost within which there are so many vectors, if the box has them. */
static Wide cost_of_enough(int64_t width, int64_t height, int64_t wanted)
{
    Wide extra = 0;

    for (; extra < 2 * (Wide)width * height; extra += extra / 4 + MIN(width, height)) {
        int64_t count = 0, length;
        for (int64_t y = 1; count < wanted && (length = row_length(width, height, extra, y)); y++)
            count += length;
        if (count >= wanted)
            break;
    }
    return extra;
}

void plane_shortest_edges(int64_t width, int64_t height, int most, Points *edges)
{
    ARRAY(Candidate) candidates = {0};
    Point left = {width - 1, height - 1};

    if (width < 1 || height < 1 || most < 2)
        return;
    PUSH(edges, (Point){1, 0});
    PUSH(edges, (Point){0, 1});
    most -= 2;
    /* Three in five vectors have no common divisor, and each serves upwards and downwards. */
    Wide extra = cost_of_enough(width, height, (int64_t)most + 8);
    for (int64_t y = 1, length; (length = row_length(width, height, extra, y)); y++)
        for (int64_t x = 1; x <= length; x++)
            if (wide_apply(OP_GCD, x, y) == 1)
                PUSH(&candidates, (Candidate){(Wide)x * height + (Wide)y * width, {x, y}});
    SORT(&candidates, candidates_order);
    FOR_EACH (candidate, &candidates)
        for (int sign = 1; sign >= -1; sign -= 2) {
            Point edge = candidate->edge;
            if (!most || edge.x > left.x || edge.y > left.y)
                break;
            PUSH(edges, (Point){edge.x, sign * edge.y});
            left = (Point){left.x - edge.x, left.y - edge.y};
            most--;
        }
    free(candidates.items);
}

int plane_convex_room(int64_t width, int64_t height, int most)
{
    AUTO(Points) edges = {0};

    if (most <= MIN(width, height) && (Wide)most * most * most <= 16 * (Wide)width * height)
        return most;
    /* No box holds more than about 3.5 times the cube root of its area. */
    int bound = 4;
    while (bound < most && (Wide)bound * bound * bound < 64 * (Wide)width * height &&
           bound < 2 * (Wide)MIN(width, height) + 2)
        bound += bound / 4;
    plane_shortest_edges(width, height, bound / 2 + 1, &edges);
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
