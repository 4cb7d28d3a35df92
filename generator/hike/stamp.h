/* Small shapes that are cut into a map wherever they fit. */
#ifndef HIKE_STAMP_H
#define HIKE_STAMP_H

#include "map.h"

typedef enum {
    HIKE_BEND,     /* Makes a corridor four steps longer. */
    HIKE_KINK,     /* Two steps longer, and off the grid of odd rows and columns. */
    HIKE_BYPASS,   /* A second corridor between the same two junctions. */
    HIKE_BLOCK,    /* Two by two open cells: junctions side by side. */
    HIKE_SPUR,     /* A dead end. */
    HIKE_LOLLIPOP, /* A side path that ends in a ring. */
    HIKE_KNOT,     /* A ring that leaves a corner and comes back to it. */
    HIKE_ISLAND,   /* A ring that nothing reaches. */
    HIKE_SHAPES
} HikeShape;

/* Cuts a shape in a random place. Returns false if none was found that keeps the map valid. */
bool hike_stamp(KitRandom *random, KitGrid map, HikeShape shape);
/* Lengthens corridors by up to `times` bends or kinks. Which junctions they join stays the same.
 * Only the stretches that hold the listed cells grow; without a list, all do. */
void hike_wind(KitRandom *random, KitGrid map, HikeShape shape, int times, const int *cells,
               int count);

#endif
