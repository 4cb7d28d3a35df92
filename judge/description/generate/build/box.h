/* The part of the plane in which a group's points are drawn. */
#pragma once

#include "description/generate/build/outline_convex.h"
#include "description/generate/filler.h"
#include "description/rules/group.h"
#include "description/rules/polygon.h"

typedef struct {
    Interval sides[2];
} Box;

/* The coordinates' ranges. Under a rule such as x^2 + y^2 <= r^2 or x <= y, a part of them that
 * keeps it: the box is shrunk towards its middle or one of its corners. */
Box box_of_limits(Filler *filler, const Group *group);
/* Whether rules fix the first point. The limits become their largest part with that as a corner. */
bool box_pin(const Group *group, Box *limits, Wide pin[2]);
/* Around the values that were wished for. If those are spread widely, it is mostly the limits. */
Box box_of_wishes(Filler *filler, const Group *group, Box limits);
/* Stops at the limits, with or without room. */
Box box_grown(Filler *filler, const Group *group, Box box, Box limits, PolygonKind kind);

Frame box_frame(Filler *filler, const Group *group, Box box);
bool frame_has_room(Frame frame, PolygonKind kind);

/* The group's points, measured from the box's corner. */
Points box_read(const Group *group, Box box);
/* From the point `first` on, forwards or with a step of -1 backwards. Of more points than the group
 * has rows, it takes an even choice. */
void box_write(const Group *group, Box box, const Points *points, int first, int step);
