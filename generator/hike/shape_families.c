/* Families that add to a small lattice the shapes that the puzzle's own inputs never have. */
#include "draft.h"
#include "families.h"
#include "stamp.h"

static KitGrid draft_base(const KitRequest *request, int shortest, int most_lines)
{
    KitGrid map = hike_blank(request, shortest);
    int horizontals = kit_between(request->random, 1, most_lines);

    hike_carve_lattice(request->random, map, horizontals,
                       kit_between(request->random, 1, most_lines));
    return map;
}

static void add_shapes(const KitRequest *request, KitGrid map, HikeShape shape, int most)
{
    int count = kit_between(request->random, 1, kit_scaled(request, 2, most));

    while (count && hike_stamp(request->random, map, shape))
        count--;
}

/* Pairs of corridors between the same two junctions; either may be the longer or the open one. */
void hike_parallel(const KitRequest *request)
{
    KitGrid map = draft_base(request, 9, 2);

    add_shapes(request, map, HIKE_BYPASS, 12);
    hike_meander(request->random, map);
    hike_finish(request, map, 0);
}

/* Clearings, in which junctions touch and no corridor lies between them. */
void hike_adjacent(const KitRequest *request)
{
    KitGrid map = draft_base(request, 7, 2);

    hike_meander(request->random, map);
    add_shapes(request, map, HIKE_BLOCK, 12);
    add_shapes(request, map, HIKE_BLOCK, 4);
    hike_finish(request, map, 0);
}

/* Side paths that lead nowhere, and may be longer than the way out. */
void hike_dead_ends(const KitRequest *request)
{
    KitGrid map = draft_base(request, 7, 3);

    add_shapes(request, map, HIKE_SPUR, 30);
    hike_meander(request->random, map);
    hike_finish(request, map, 0);
}

/* Loops that return to the junction that they left, and rings that touch nothing. */
void hike_rings(const KitRequest *request)
{
    KitGrid map = draft_base(request, 11, 2);

    hike_wind(request->random, map, HIKE_KINK, map.rows / 3, NULL, 0); /* Corners for the knots. */
    add_shapes(request, map, HIKE_KNOT, 8);
    add_shapes(request, map, HIKE_LOLLIPOP, 6);
    if (kit_chance(request->random, 30))
        add_shapes(request, map, HIKE_ISLAND, 3);
    hike_meander(request->random, map);
    hike_finish(request, map, 0);
}

/* All 36 junctions, given room, but few loops: it tests a solution's arrays, and not its speed. */
void hike_crowded(const KitRequest *request)
{
    KitGrid map = draft_base(request, 9, 3);

    hike_wind(request->random, map, HIKE_BEND, map.rows, NULL, 0);
    for (int loops = 0; loops < 9; loops++)
        hike_stamp(request->random, map,
                   kit_chance(request->random, 70) ? HIKE_BYPASS : HIKE_BLOCK);
    for (int spurs = 0; spurs < HIKE_MAX_JUNCTIONS; spurs++)
        if (hike_count_junctions(map) < HIKE_MAX_JUNCTIONS)
            hike_stamp(request->random, map, HIKE_SPUR);
    hike_meander(request->random, map);
    hike_finish(request, map, 0);
}

static void flip_cell(KitRandom *random, KitGrid map)
{
    int row = kit_between(random, 1, map.rows - 2);
    char *cell = &KIT_AT(map, row, kit_between(random, 1, map.columns - 2)), before = *cell;

    *cell = kit_chance(random, 92) ? '.' : '#';
    if (*cell != before && !hike_is_valid(map))
        *cell = before;
}

/* Aims at no one mistake: some of every shape, then cells opened and closed at random. */
void hike_random(const KitRequest *request)
{
    KitGrid map = draft_base(request, 3 + kit_between(request->random, 0, 4), 3);

    for (int shapes = kit_between(request->random, 0, kit_scaled(request, 2, 8)); shapes; shapes--)
        hike_stamp(request->random, map, kit_between(request->random, 0, HIKE_SHAPES - 1));
    hike_meander(request->random, map);
    for (int flips = kit_between(request->random, 0, 16); flips; flips--)
        flip_cell(request->random, map);
    hike_finish(request, map, 0);
}
