/* Families built around the route itself: an irregular one, the longest one, or none. */
#include "carve.h"
#include "draft.h"
#include "families.h"
#include "search.h"
#include "slopes.h"

enum { GAP_TRIES = 200 };

/* A maze with gaps in its walls and without its dead ends, which would be too many junctions.
 * Each gap and each opening adds at most one loop, and each loop at most two junctions. */
static KitGrid draft_maze(const KitRequest *request, int most_gaps)
{
    KitRandom *random = request->random;
    KitGrid map = hike_blank(request, 5);
    int start = hike_start(map), end = hike_end(map) % map.columns;

    kit_grid_paste(map, kit_grid_maze(random, map.rows - 2, map.columns - 2, '#', '.'), 1, 1);
    hike_carve(map, 1, start, 1, start);
    hike_carve(map, (map.rows - 3) | 1, end, map.rows - 1, end);
    int gaps = kit_between(random, 1, kit_scaled(request, 3, most_gaps));
    for (int tries = 0; gaps && tries < GAP_TRIES; tries++) {
        int row = kit_between(random, 1, map.rows - 2);
        int column = kit_between(random, 1, map.columns - 2);
        if ((row + column) % 2 && KIT_AT(map, row, column) == '#') {
            KIT_AT(map, row, column) = '.';
            gaps--;
        }
    }
    hike_fill_dead_ends(map);
    return map;
}

/* Junctions in no regular order, joined by long corridors. */
void hike_maze(const KitRequest *request)
{
    hike_finish(request, draft_maze(request, 16), 0);
}

/* A map with the slopes that the request asks for, before a family adds its own. */
static KitGrid draft_sloped(const KitRequest *request, int percent)
{
    KitGrid map = draft_maze(request, 8);

    hike_slope_freely(request->random, map, hike_option(request, "slopes", percent, 0, 100));
    return map;
}

/* Returns how many cells the longest walk has, or 0. */
static int list_route(KitGrid map, HikeRules rules, int *cells)
{
    const HikeGraph *graph = hike_graph(map);
    HikeRoute route = hike_search(graph, rules);
    return hike_route_cells(graph, &route, cells);
}

/* The route crosses slopes of all four directions, far from junctions and often side by side. */
void hike_arrows(const KitRequest *request)
{
    KitGrid map = draft_sloped(request, 70);
    int *cells = kit_alloc((size_t)hike_area(map), sizeof *cells);
    int steps = list_route(map, HIKE_SLOPES, cells) - 1;

    for (int slopes = kit_between(request->random, 1 + steps / 8, 1 + steps / 2); slopes; slopes--)
        hike_slope_walk(map, cells, steps, kit_between(request->random, 0, steps), true);
    kit_grid_print(request->out, map);
}

/* Blocks the longest walk again and again, by a slope if allowed and possible, or else a tree. */
static void print_blocked(const KitRequest *request, HikeRules rules)
{
    KitGrid map = draft_sloped(request, 30);
    int *cells = kit_alloc((size_t)hike_area(map), sizeof *cells);

    for (int steps; (steps = list_route(map, rules, cells) - 1) > 0;) {
        int index = kit_between(request->random, 1, steps - 1);
        if (rules == HIKE_SLOPES && hike_slope_walk(map, cells, steps, index, false))
            continue;
        map.cells[cells[index]] = '#';
        hike_level_misfits(map);
    }
    kit_grid_print(request->out, map);
}

/* No route, even when the slopes are dry. */
void hike_cut(const KitRequest *request)
{
    print_blocked(request, HIKE_DRY);
}

/* No route, but only because of the slopes. */
void hike_uphill(const KitRequest *request)
{
    print_blocked(request, HIKE_SLOPES);
}

/* One corridor that covers two thirds of the map, where a plain serpentine covers half. Every
 * third diagonal is forest, and has a gap at one end and the next at the other. */
void hike_longest(const KitRequest *request)
{
    int side = hike_longest_side(request, 5), phase = kit_between(request->random, 0, 5);
    KitGrid map = hike_forest(request, side, side);
    int last_row = map.rows - 2, last_column = map.columns - 2;

    hike_set_openings(map, 1, last_column);
    for (int row = 1; row <= last_row; row++) {
        for (int column = 1; column <= last_column; column++) {
            int diagonal = (row + column + phase) % 6;
            bool gap =
                diagonal ? row == 1 || column == last_column : row == last_row || column == 1;
            KIT_AT(map, row, column) = diagonal % 3 || gap ? '.' : '#';
        }
    }
    int *cells = kit_alloc((size_t)hike_area(map), sizeof *cells);
    int count = hike_shortest_walk(map, hike_start(map), hike_end(map), cells);
    hike_finish(request, hike_keep_only(map, cells, count), 100);
}
