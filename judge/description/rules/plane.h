/* Points with whole coordinates. Every answer is exact, over all of 64 bits. */
#pragma once

#include "base/memory.h"
#include "description/model.h"

typedef struct {
    int64_t x, y;
} Point;

typedef ARRAY(Point) Points;

static inline void points_free(Points *points)
{
    free(points->items);
    *points = (Points){0};
}
DEFINE_AUTO(Points, points_free)

/* From left to right, and upwards where x is equal: -1, 0 or 1. */
static inline int point_compare(Point a, Point b)
{
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

/* The same for qsort. */
int points_order(const void *a, const void *b);
/* 1 if the way from a through b to c turns left, -1 if right, and 0 if they are on one line. */
int point_turn(Point a, Point b, Point c);
/* The same for qsort and vectors other than zero: by their angle, from just past straight down. */
int directions_order(const void *a, const void *b);
/* Whether `last` is one of the points, or on a line with two of them. It takes linear time. */
bool point_is_in_line(const Point *points, int count, Point last);

/* Finds up to `most` edges that lead to the right or straight up, all in different directions, and
 * as short as the box's proportions allow. With their opposites they make a strictly convex polygon
 * that fits the box. */
void plane_shortest_edges(int64_t width, int64_t height, int most, Points *edges);
/* A quick test, which is false only if that polygon has fewer vertices. */
bool plane_may_hold_convex(int64_t width, int64_t height, int count);
/* How many vertices that polygon can have, or `most` if that is fewer. */
int plane_convex_room(int64_t width, int64_t height, int most);
/* The greatest prime that is not above the number, which is at least 2. */
int plane_prime_within(int number);
