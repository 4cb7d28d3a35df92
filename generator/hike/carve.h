/* Changes to a whole map that the families and the editors share. */
#ifndef HIKE_CARVE_H
#define HIKE_CARVE_H

#include "map.h"

/* Opens the rectangle between two cells, which is a straight line if they share a row or column. */
void hike_carve(KitGrid map, int top, int left, int bottom, int right);
/* Turns every slope that no longer fits into path. */
void hike_level_misfits(KitGrid map);
void hike_fill_dead_ends(KitGrid map);
/* The map with nothing open but its two openings and these cells. */
KitGrid hike_keep_only(KitGrid map, const int *cells, int count);
/* Lists the cells of a shortest walk of at least two steps, whose cells in between are all '.' in
 * `ground`. The list includes both ends. It needs room for every cell of the map.
 * Returns its length, or 0 if there is no such walk. */
int hike_shortest_walk(KitGrid ground, int from, int to, int *cells);

#endif
