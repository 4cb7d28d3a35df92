#include "graph.h"

/* Where a corridor goes on from a cell, or -1 if the cell is a place or a dead end. */
static int next_cell(KitGrid map, int previous, int cell)
{
    int next = -1, ways = 0;

    for (int way = 0; way < 4; way++) {
        int neighbour = cell + hike_step(map, way);
        if (neighbour != previous && hike_is_open(map, neighbour)) {
            next = neighbour;
            ways++;
        }
    }
    return ways == 1 ? next : -1;
}

static int place_at(const HikeGraph *graph, int cell)
{
    for (int place = 0; place < graph->place_count; place++)
        if (graph->cells[place] == cell)
            return place;
    return HIKE_NOWHERE;
}

/* Whether the corridor that leaves a place by this cell was followed from its other end. */
static bool is_known(const HikeGraph *graph, const int *last_cells, int place, int first)
{
    for (int i = 0; i < graph->corridor_count; i++)
        if (graph->corridors[i].to == place && last_cells[i] == first)
            return true;
    return false;
}

/* Leaves the cell before the corridor's far end in *last. */
static HikeCorridor follow(const HikeGraph *graph, int from, int first, int *last)
{
    HikeCorridor corridor = {from, HIKE_NOWHERE, first, 1, true, true};
    int previous = graph->cells[from], cell = first;

    for (int next; (next = next_cell(graph->map, previous, cell)) >= 0; corridor.steps++) {
        char letter = graph->map.cells[cell];
        if (letter != '.') {
            bool along = letter == hike_arrow(cell, next);
            corridor.forward &= along;
            corridor.backward &= !along;
        }
        previous = cell;
        cell = next;
    }
    corridor.to = place_at(graph, cell);
    *last = previous;
    return corridor;
}

HikeGraph *hike_graph(KitGrid map)
{
    HikeGraph *graph = kit_alloc(1, sizeof *graph);
    int last_cells[4 * HIKE_MAX_PLACES] = {0};

    graph->map = map;
    graph->cells[HIKE_START] = hike_start(map);
    graph->cells[HIKE_END] = hike_end(map);
    graph->place_count = HIKE_FIRST_JUNCTION;
    for (int cell = map.columns; cell < hike_area(map) - map.columns; cell++) {
        if (map.cells[cell] == '#' || hike_degree(map, cell) < 3)
            continue;
        if (graph->place_count == HIKE_MAX_PLACES)
            kit_fail("the map has more than %d junctions", HIKE_MAX_JUNCTIONS);
        graph->cells[graph->place_count++] = cell;
    }
    for (int place = 0; place < graph->place_count; place++) {
        for (int way = 0; way < 4; way++) {
            int first = graph->cells[place] + hike_step(map, way), count = graph->corridor_count;
            if (hike_is_open(map, first) && !is_known(graph, last_cells, place, first)) {
                graph->corridors[count] = follow(graph, place, first, &last_cells[count]);
                graph->corridor_count++;
            }
        }
    }
    return graph;
}

const int *hike_corridor_cells(const HikeGraph *graph, const HikeCorridor *corridor)
{
    int *cells = kit_alloc((size_t)corridor->steps + 1, sizeof *cells);

    cells[0] = graph->cells[corridor->from];
    cells[1] = corridor->first;
    for (int i = 2; i <= corridor->steps; i++)
        cells[i] = next_cell(graph->map, cells[i - 2], cells[i - 1]);
    return cells;
}
