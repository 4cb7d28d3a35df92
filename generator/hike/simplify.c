/* Simpler maps, boldest first. Dropping a row cuts nearly every winding corridor, so the edits
 * that matter work on whole corridors: they close them, or pull them straight. */
#include "carve.h"
#include "draft.h"
#include "roles.h"
#include "search.h"
#include "slopes.h"

#include <string.h>

enum { PULLS = 3 };

static bool is_spare_row(KitGrid map, int row)
{
    const char *cells = &KIT_AT(map, row, 0), *above = cells - map.columns;

    for (int column = 0; column < map.columns; column++)
        if (hike_is_slope(cells[column]) || (cells[column] == '#') != (above[column] == '#'))
            return false;
    for (int column = 1; column < map.columns; column++)
        if (cells[column - 1] == '.' && cells[column] == '.')
            return false;
    return true;
}

/* Drops the rows and columns that only make straight corridors longer. */
static KitGrid squeeze(KitGrid map)
{
    for (int turn = 0; turn < 2; turn++) {
        KitGrid squeezed = kit_grid_copy(map);
        int rows = 1;
        for (int row = 1; row < map.rows; row++)
            if (row == map.rows - 1 || (rows == 1 && row == map.rows - 2) ||
                !is_spare_row(map, row))
                memcpy(&KIT_AT(squeezed, rows++, 0), &KIT_AT(map, row, 0), (size_t)map.columns);
        map = kit_grid_turn(kit_grid_crop(squeezed, 0, 0, rows, map.columns), KIT_TRANSPOSE);
    }
    return map;
}

static void erase(KitGrid map, const int *cells, int steps)
{
    for (int i = 1; i < steps; i++)
        map.cells[cells[i]] = '#';
}

/* Marks as path the forest that a corridor can cross without touching anything but its ends. */
static KitGrid free_ground(KitGrid map, int from, int to)
{
    KitGrid others = kit_grid_copy(map), ground = kit_grid(map.rows, map.columns, '#');

    others.cells[from] = others.cells[to] = '#';
    for (int row = 1; row < map.rows - 1; row++)
        for (int cell = row * map.columns + 1; cell < (row + 1) * map.columns - 1; cell++)
            if (map.cells[cell] == '#' && !hike_degree(others, cell))
                ground.cells[cell] = '.';
    return ground;
}

/* Lays a link anew along a shortest way, with a slope for each direction that it did not allow.
 * `cells` is room for the new course. */
static void pull_straight(KitGrid map, const HikeCorridor *link, const int *course, int *cells)
{
    int from = course[0], to = course[link->steps];

    erase(map, course, link->steps);
    int steps = hike_shortest_walk(free_ground(map, from, to), from, to, cells) - 1;
    for (int i = 1; i < steps; i++)
        map.cells[cells[i]] = '.';
    if (!link->backward)
        hike_slope_walk(map, cells, steps, 1, true);
    if (!link->forward)
        hike_slope_walk(map, cells, steps, 1, false);
}

/* Pulls the corridors from first to last - 1. */
static KitGrid pulled(const HikeGraph *graph, int first, int last)
{
    KitGrid map = kit_grid_copy(graph->map);
    int *cells = kit_alloc((size_t)hike_area(map), sizeof *cells);

    for (int i = first; i < last; i++) {
        const HikeCorridor *corridor = &graph->corridors[i];
        if (hike_is_link(corridor) && corridor->steps > 2)
            pull_straight(map, corridor, hike_corridor_cells(graph, corridor), cells);
    }
    return map;
}

/* One corridor's bends are in the way of another's, so it takes several rounds. */
static KitGrid all_pulled(const HikeGraph *graph)
{
    for (int round = 0; round < PULLS; round++)
        graph = hike_graph(pulled(graph, 0, graph->corridor_count));
    return graph->map;
}

static KitGrid closed(const HikeGraph *graph, int first, int last)
{
    KitGrid map = kit_grid_copy(graph->map);

    for (int i = first; i < last; i++) {
        const HikeCorridor *corridor = &graph->corridors[i];
        erase(map, hike_corridor_cells(graph, corridor),
              corridor->steps + (corridor->to == HIKE_NOWHERE));
    }
    hike_level_misfits(map);
    return map;
}

/* Offers a change to ever smaller runs of corridors. */
static void offer_runs(KitEdits *edits, const HikeGraph *graph,
                       KitGrid (*change)(const HikeGraph *, int, int))
{
    int count = graph->corridor_count;

    for (int run = (count + 1) / 2; run; run = run == 1 ? 0 : (run + 1) / 2) {
        for (int first = 0; first < count; first += run) {
            FILE *out = kit_edit(edits);
            int last = first + run < count ? first + run : count;
            if (out)
                kit_grid_print(out, squeeze(change(graph, first, last)));
        }
    }
}

static void offer_route_alone(KitEdits *edits, const HikeGraph *graph, HikeRules rules)
{
    FILE *out = kit_edit(edits);
    if (!out)
        return;
    HikeRoute route = hike_search(graph, rules);
    int *cells = kit_alloc((size_t)hike_area(graph->map), sizeof *cells);
    int count = hike_route_cells(graph, &route, cells);
    kit_grid_print(out, squeeze(hike_keep_only(graph->map, cells, count)));
}

/* Drops the first or last inner row, and moves the opening to each cell of the row that follows. */
static void offer_moved_openings(KitEdits *edits, KitGrid map, bool top)
{
    int start = hike_start(map), end = hike_end(map) % map.columns;

    for (int column = 1; column < map.columns - 1 && map.rows > HIKE_MIN_SIDE; column++) {
        FILE *out = KIT_AT(map, top ? 2 : map.rows - 3, column) != '#' ? kit_edit(edits) : NULL;
        if (!out)
            continue;
        KitGrid moved = kit_grid_drop_rows(map, top ? 1 : map.rows - 2, 1);
        hike_set_openings(moved, top ? column : start, top ? end : column);
        hike_level_misfits(moved);
        kit_grid_print(out, moved);
    }
}

void hike_simplify(KitReader *in, KitEdits *edits)
{
    KitGrid map = hike_read_map(in), filled = kit_grid_copy(map);
    const HikeGraph *graph = hike_graph(map);

    offer_route_alone(edits, graph, HIKE_SLOPES);
    offer_route_alone(edits, graph, HIKE_DRY);
    FILE *out = kit_edit(edits);
    if (out)
        kit_grid_print(out, squeeze(all_pulled(graph)));
    hike_fill_dead_ends(filled);
    kit_edit_grid(edits, filled, kit_grid_print);
    kit_edit_grid(edits, squeeze(map), kit_grid_print);
    offer_runs(edits, graph, closed);
    offer_runs(edits, graph, pulled);
    kit_edit_drop_lines(edits, map, kit_grid_print);
    offer_moved_openings(edits, map, true);
    offer_moved_openings(edits, map, false);
    kit_edit_replace(edits, map, HIKE_ARROWS, '.', kit_grid_print);
    kit_edit_replace(edits, map, "." HIKE_ARROWS, '#', kit_grid_print);
}
