/* A map as a graph: its places (the start, the end and the junctions) and their corridors. */
#ifndef HIKE_GRAPH_H
#define HIKE_GRAPH_H

#include "map.h"

enum { HIKE_NOWHERE = -1, HIKE_START, HIKE_END, HIKE_FIRST_JUNCTION };
enum { HIKE_MAX_PLACES = HIKE_FIRST_JUNCTION + HIKE_MAX_JUNCTIONS };

typedef struct {
    int from, to; /* Places, the lower first. A dead end leads to HIKE_NOWHERE. */
    int first;    /* The cell that follows `from`. */
    int steps;
    bool forward, backward; /* Which ways the slopes allow. */
} HikeCorridor;

typedef struct {
    KitGrid map;
    int place_count, corridor_count;
    int cells[HIKE_MAX_PLACES];
    HikeCorridor corridors[4 * HIKE_MAX_PLACES];
} HikeGraph;

/* A place or a link as a member of a set. */
static inline uint64_t hike_bit(int index)
{
    return (uint64_t)1 << index;
}

/* A link joins two different places. No other corridor can be part of a route. */
static inline bool hike_is_link(const HikeCorridor *corridor)
{
    return corridor->to > corridor->from;
}

/* The map must be valid. */
HikeGraph *hike_graph(KitGrid map);
/* Its steps + 1 cells, both ends included. */
const int *hike_corridor_cells(const HikeGraph *graph, const HikeCorridor *corridor);

#endif
