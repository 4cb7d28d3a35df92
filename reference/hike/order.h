/* The order in which the search takes the links. Any order is right; a good one is fast. */
#ifndef HIKE_ORDER_H
#define HIKE_ORDER_H

#include "graph.h"

/* A tree over the places and one more link for each loop. That is 62, so a set fits in a word. */
enum { HIKE_MAX_LINKS = HIKE_MAX_PLACES - 1 + HIKE_MAX_LOOPS };

typedef struct {
    int count;
    int corridors[HIKE_MAX_LINKS];
    int last_link[HIKE_MAX_PLACES]; /* For each place, where in the order its last link stands. */
} HikeOrder;

/* Orders the links that the start can reach, so that few places at a time have links on both sides
 * of any point in the order. */
HikeOrder hike_order(const HikeGraph *graph);

#endif
