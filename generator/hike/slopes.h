/* Ways to put slopes on a map that has none. */
#ifndef HIKE_SLOPES_H
#define HIKE_SLOPES_H

#include "map.h"

/* As in the puzzle: beside every junction, towards the bottom right. */
void hike_slope_downhill(KitGrid map);
/* Makes about `percent` of the corridors one-way, in any direction and at any cell, and closes a
 * few from both sides. A route stays open if the map has one. */
void hike_slope_freely(KitRandom *random, KitGrid map, int percent);
/* Puts a slope on a walk, to point along it or against it. It takes the first cell that fits from
 * cells[first] on, going round. Returns false if none does. */
bool hike_slope_walk(KitGrid map, const int *cells, int steps, int first, bool along);

#endif
