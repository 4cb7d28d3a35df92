#include "slopes.h"
#include "search.h"

enum { CLOSED_PERCENT = 12 };

static bool try_slope(KitGrid map, const int *cells, int index, bool along)
{
    char arrow = hike_arrow(cells[index], cells[index + (along ? 1 : -1)]);

    if (map.cells[cells[index]] != '.' || !hike_slope_fits(map, cells[index], arrow))
        return false;
    map.cells[cells[index]] = arrow;
    return true;
}

bool hike_slope_walk(KitGrid map, const int *cells, int steps, int first, bool along)
{
    for (int i = 0; i < steps; i++) {
        int index = (first + i) % steps;
        if (index && try_slope(map, cells, index, along))
            return true;
    }
    return false;
}

static int depth(KitGrid map, int cell)
{
    return cell / map.columns + cell % map.columns;
}

void hike_slope_downhill(KitGrid map)
{
    const HikeGraph *graph = hike_graph(map);

    for (int i = 0; i < graph->corridor_count; i++) {
        const HikeCorridor *corridor = &graph->corridors[i];
        const int *cells = hike_corridor_cells(graph, corridor);
        int steps = corridor->steps;
        bool along = depth(map, cells[0]) < depth(map, cells[steps]);
        if (steps > 1 && corridor->from >= HIKE_FIRST_JUNCTION)
            try_slope(map, cells, 1, along);
        if (steps > 1 && corridor->to >= HIKE_FIRST_JUNCTION)
            try_slope(map, cells, steps - 1, along);
    }
}

/* The route that slopes spare. It must not always be the longest, or they would change nothing. */
static HikeRoute spared_route(KitRandom *random, const HikeGraph *graph)
{
    HikeGraph reweighed = *graph;

    for (int i = 0; i < graph->corridor_count; i++)
        reweighed.corridors[i].steps = kit_between(random, -10, 10);
    return hike_search(&reweighed, HIKE_DRY);
}

void hike_slope_freely(KitRandom *random, KitGrid map, int percent)
{
    const HikeGraph *graph = hike_graph(map);
    HikeRoute route = spared_route(random, graph);

    for (int i = 0; i < graph->corridor_count; i++) {
        if (!kit_chance(random, percent))
            continue;
        const int *cells = hike_corridor_cells(graph, &graph->corridors[i]);
        int steps = graph->corridors[i].steps;
        bool along = kit_chance(random, 50), closed = kit_chance(random, CLOSED_PERCENT);
        for (const HikeLeg *leg = route.legs; leg < route.legs + route.leg_count; leg++) {
            if (leg->corridor == i) {
                along = !leg->reversed;
                closed = false;
            }
        }
        for (int slopes = kit_between(random, 1, 2); slopes; slopes--)
            hike_slope_walk(map, cells, steps, kit_between(random, 0, steps), along);
        if (closed)
            hike_slope_walk(map, cells, steps, kit_between(random, 0, steps), !along);
    }
}
