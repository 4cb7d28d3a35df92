/* Families whose junctions form a lattice, as they do in the puzzle's own inputs. */
#include "draft.h"
#include "families.h"
#include "search.h"
#include "slopes.h"
#include "stamp.h"

enum { PUZZLE_LINES = 6 };

/* A square lattice with straight corridors and downhill slopes. Takes lines=, its side. */
static KitGrid draft_puzzle(const KitRequest *request, int fewest_lines)
{
    int side = hike_longest_side(request, 4 * fewest_lines + 3) | 1;
    /* The last line multiplies a search's work by 300, so only the largest sizes have it. */
    int lines = request->size > 95 ? PUZZLE_LINES : kit_scaled(request, fewest_lines, 5);
    KitGrid map = hike_forest(request, side, side);

    lines = hike_option(request, "lines", lines, 1, PUZZLE_LINES);
    hike_set_openings(map, 1, map.columns - 2);
    hike_carve_lattice(request->random, map, lines, lines);
    hike_slope_downhill(map);
    return map;
}

/* At size 100, the shape of a real input: 34 junctions and 60 corridors that fill the map. */
void hike_puzzle(const KitRequest *request)
{
    KitGrid map = draft_puzzle(request, 2);

    hike_wind(request->random, map, HIKE_BEND, hike_area(map), NULL, 0);
    kit_grid_print(request->out, map);
}

/* One route gets all the bends, so that the longest walk leaves several junctions out. */
void hike_skips(const KitRequest *request)
{
    KitGrid map = draft_puzzle(request, 3);
    const HikeGraph *graph = hike_graph(map);
    HikeGraph reweighed = *graph;

    for (int i = 0; i < graph->corridor_count; i++)
        reweighed.corridors[i].steps = kit_between(request->random, -10, 7);
    HikeRoute route = hike_search(&reweighed, HIKE_DRY);
    int *cells = kit_alloc((size_t)hike_area(map), sizeof *cells);
    int count = hike_route_cells(graph, &route, cells);
    hike_wind(request->random, map, HIKE_BEND, hike_area(map), cells, count);
    kit_grid_print(request->out, map);
}

static void print_lattice(const KitRequest *request, KitGrid map, int horizontals, int verticals,
                          int fewest_slopes)
{
    hike_carve_lattice(request->random, map, horizontals, verticals);
    hike_meander(request->random, map);
    hike_finish(request, map, fewest_slopes);
}

/* Lattices from 2 by 19 to 6 by 6 at size 100, where each is as large as the limits allow. */
void hike_lattice(const KitRequest *request)
{
    static const int LARGEST[][2] = {{2, 19}, {3, 12}, {4, 9}, {5, 7}, {6, 6}};
    KitGrid map = hike_blank(request, 5);
    const int *largest = LARGEST[kit_between(request->random, 0, 4)];
    int turn = kit_between(request->random, 0, 1);

    print_lattice(request, map, kit_scaled(request, 2, largest[turn]),
                  kit_scaled(request, 2, largest[!turn]), 30);
}

/* Every corridor is one-way, and yet a walk can come back to where it has been. */
void hike_cycles(const KitRequest *request)
{
    KitGrid map = hike_blank(request, 9);
    int horizontals = kit_between(request->random, 4, 5);

    print_lattice(request, map, horizontals, kit_between(request->random, 4, 5), 100);
}

/* The start is not in the second column, nor the end in the last but one. */
void hike_openings(const KitRequest *request)
{
    KitGrid map = hike_blank(request, 5);
    int last = map.columns - 2, moved = last > 1;
    int start_column = kit_between(request->random, 1 + moved, last);
    int lines = kit_between(request->random, 1, 4);

    hike_set_openings(map, start_column, kit_between(request->random, 1, last - moved));
    print_lattice(request, map, lines, kit_between(request->random, 2, 4), 0);
}

/* A strip, lying or standing, in which rows and columns cannot be mistaken for each other. */
void hike_narrow(const KitRequest *request)
{
    int length = hike_longest_side(request, 4), width = kit_between(request->random, 3, 9);
    KitGrid map = kit_chance(request->random, 50) ? hike_forest(request, length, width)
                                                  : hike_forest(request, width, length);
    int across = kit_between(request->random, 2, 3), along = kit_between(request->random, 2, 8);
    bool standing = map.rows > map.columns;

    print_lattice(request, map, standing ? along : across, standing ? across : along, 0);
}
