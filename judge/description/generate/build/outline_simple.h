/* Making simple polygons, in either direction. One that has too few vertices is for the caller to
 * subdivide. */
#pragma once

#include "description/generate/build/outline_convex.h"

/* Random points, from left to right and back. It needs no more than a whole point for each vertex.
 */
void outline_jagged(Frame frame, Points *ring);
void outline_starburst(Frame frame, Points *ring);
/* These three have only level and upright edges. */
void outline_comb(Frame frame, Points *ring);
void outline_spiral(Frame frame, Points *ring);
void outline_staircase(Frame frame, Points *ring);

/* Moves points until no two are equal and they are not all on a line. */
void outline_spread(Frame frame, Points *points);
/* Puts such points in the order of a polygon: around their middle if asked to and they surround it,
 * and else from left to right and back. */
void outline_untangle(Points *points, bool is_around);
