/* Whether a ring of points is a polygon. */
#pragma once

#include "description/rules/plane.h"

typedef enum { POLYGON_SIMPLE, POLYGON_WEAKLY_CONVEX, POLYGON_CONVEX } PolygonKind;

/* How it fails to be one of that kind, in either direction, and at which vertex; or NULL. It takes
 * O(n log n) time. */
const char *polygon_find_fault(const Points *ring, PolygonKind kind, int *vertex);
/* Of a polygon: 1 if it runs counter-clockwise, and -1 if clockwise. */
int polygon_direction(const Points *ring);
