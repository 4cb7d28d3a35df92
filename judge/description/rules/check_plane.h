/* The rules about points: polygon, convex, weakly_convex and no_three_collinear. */
#pragma once

#include "description/rules/group.h"
#include "description/rules/polygon.h"

/* A wider range is used only this far, so that sums and differences of vectors have 64 bits. */
#define WIDEST_BOX ((int64_t)1 << 61)

/* The shapes of convex polygons, which simple ones have too. */
#define CONVEX_SHAPES "circular", "thin", "arc", "packed"

Points group_points(const Group *group);
PolygonKind polygon_kind(const Property *polygon);

/* Sets the property's direction: 1 is counter-clockwise, -1 clockwise, and 0 either. */
bool prepare_polygon(Description *description, Property *polygon, Error *err);
void imply_polygon(Description *description, Property *polygon);
const char *check_polygon(const Group *group, Blame *blame);

bool prepare_no_three_collinear(Description *description, Property *property, Error *err);
void imply_no_three_collinear(Description *description, Property *property);
const char *check_no_three_collinear(const Group *group, Blame *blame);
/* The rule that makes the same points a polygon, or NULL. */
const Property *polygon_of(const Description *description, const Property *property);
