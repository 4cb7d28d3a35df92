/* The longest walk from the start to the end. */
#ifndef HIKE_SEARCH_H
#define HIKE_SEARCH_H

#include "graph.h"

typedef enum { HIKE_SLOPES, HIKE_DRY } HikeRules;

typedef struct {
    int corridor;
    bool reversed;
} HikeLeg;

/* If there is no route, it has no legs and -1 steps. */
typedef struct {
    int steps, leg_count;
    HikeLeg legs[HIKE_MAX_PLACES];
} HikeRoute;

/* A corridor's steps may be any weight, even a negative one. */
HikeRoute hike_search(const HikeGraph *graph, HikeRules rules);
/* Lists the route's cells in order, and returns how many there are. */
int hike_route_cells(const HikeGraph *graph, const HikeRoute *route, int *cells);

#endif
