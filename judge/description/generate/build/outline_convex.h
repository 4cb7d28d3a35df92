/* Making convex polygons. Each runs counter-clockwise within its frame. */
#pragma once

#include "description/rules/plane.h"
#include "gauntlet/kit.h"

/* Room for `count` vertices, from (0, 0) to (width, height). */
typedef struct {
    KitRandom *random;
    int count;
    int64_t width, height;
} Frame;

/* These are strictly convex. They give fewer vertices than the frame asks for only if it has no
 * room for so many. */
void outline_round(Frame frame, Points *ring);
/* A part of an ellipse, closed by one long edge. */
void outline_arc(Frame frame, Points *ring);
/* With the shortest edges that there are. */
void outline_packed(Frame frame, Points *ring);

/* Makes any points strictly convex: keeps their hull, and adds vertices beside its edges until the
 * frame has its count or there is no room. */
void outline_mend_convex(Frame frame, Points *ring);
/* Adds vertices on the edges until there are `count`. False if they have too few whole points. */
bool outline_subdivide(Points *ring, int count);
