/* Maps near a given one, and the same map presented in other ways. */
#include "carve.h"
#include "draft.h"
#include "roles.h"
#include "stamp.h"

#include <string.h>

/* May edit the map in place, and need not leave it valid. */
typedef KitGrid Change(KitRandom *random, KitGrid map);

static int inner_cell(KitRandom *random, KitGrid map)
{
    int row = kit_between(random, 1, map.rows - 2);
    return row * map.columns + kit_between(random, 1, map.columns - 2);
}

static KitGrid flip_cell(KitRandom *random, KitGrid map)
{
    char *cell = &map.cells[inner_cell(random, map)];

    *cell = *cell == '#' ? '.' : '#';
    return map;
}

static KitGrid add_slope(KitRandom *random, KitGrid map)
{
    int cell = inner_cell(random, map);

    if (map.cells[cell] != '#')
        map.cells[cell] = kit_pick(random, hike_is_open(map, cell - 1) ? "<>" : "^v");
    return map;
}

/* Levels a slope or turns it round. */
static KitGrid change_slope(KitRandom *random, KitGrid map)
{
    char *slope = strpbrk(map.cells + inner_cell(random, map), HIKE_ARROWS);

    if (slope) {
        char opposite = HIKE_ARROWS[(strchr(HIKE_ARROWS, *slope) - HIKE_ARROWS) ^ 1];
        *slope = kit_chance(random, 50) ? '.' : opposite;
    }
    return map;
}

static KitGrid add_shape(KitRandom *random, KitGrid map)
{
    hike_stamp(random, map, kit_between(random, 0, HIKE_SHAPES - 1));
    return map;
}

static KitGrid add_bends(KitRandom *random, KitGrid map)
{
    HikeShape shape = kit_chance(random, 50) ? HIKE_BEND : HIKE_KINK;

    hike_wind(random, map, shape, kit_between(random, 1, 8), NULL, 0);
    return map;
}

static KitGrid move_opening(KitRandom *random, KitGrid map)
{
    int column = kit_between(random, 1, map.columns - 2);

    if (kit_chance(random, 50))
        hike_set_openings(map, column, hike_end(map) % map.columns);
    else
        hike_set_openings(map, hike_start(map), column);
    return map;
}

/* A new row or column, which the paths that crossed its place go on to cross. */
static KitGrid add_line(KitRandom *random, KitGrid map)
{
    int turn = kit_chance(random, 50) ? KIT_TRANSPOSE : 0;

    map = kit_grid_turn(map, turn);
    int row = kit_between(random, 1, map.rows - 1);
    KitGrid taller = kit_grid(map.rows + 1, map.columns, '#');
    kit_grid_paste(taller, kit_grid_crop(map, 0, 0, row, map.columns), 0, 0);
    kit_grid_paste(taller, kit_grid_crop(map, row, 0, map.rows - row, map.columns), row + 1, 0);
    for (int column = 0; column < map.columns; column++)
        if (KIT_AT(map, row - 1, column) != '#' && KIT_AT(map, row, column) != '#')
            KIT_AT(taller, row, column) = '.';
    return kit_grid_turn(taller, turn);
}

static KitGrid drop_line(KitRandom *random, KitGrid map)
{
    if (kit_chance(random, 50))
        return kit_grid_drop_rows(map, kit_between(random, 1, map.rows - 2), 1);
    return kit_grid_drop_columns(map, kit_between(random, 1, map.columns - 2), 1);
}

void hike_vary(KitReader *in, KitRandom *random, FILE *out)
{
    static Change *const CHANGES[] = {flip_cell, add_slope,    change_slope, add_shape,
                                      add_bends, move_opening, add_line,     drop_line};
    static const int WEIGHTS[] = {25, 12, 12, 18, 15, 5, 8, 5};
    KitGrid map = hike_read_map(in), varied;

    /* Ends soon: a small map can always take another line, and a large one can lose a path cell
     * or gain one. */
    do {
        int choice = kit_weighted(random, WEIGHTS, sizeof WEIGHTS / sizeof *WEIGHTS);
        varied = CHANGES[choice](random, kit_grid_copy(map));
        hike_level_misfits(varied);
    } while (!hike_is_valid(varied) || !strcmp(varied.cells, map.cells));
    kit_grid_print(out, varied);
}

/* Upside down, the start and the end change places, so the walk and every arrow are reversed too.
 * That gives ^ and v back and exchanges < and >, just as a flip from left to right does. */
void hike_mirror(KitReader *in, KitEdits *edits)
{
    KitGrid map = hike_read_map(in);

    for (int flips = 1; flips <= (KIT_FLIP_ROWS | KIT_FLIP_COLUMNS); flips++) {
        KitGrid flipped = kit_grid_turn(map, flips);
        if (flips == KIT_FLIP_ROWS || flips == KIT_FLIP_COLUMNS)
            for (char *cell = flipped.cells; (cell = strpbrk(cell, "<>")); cell++)
                *cell = *cell == '<' ? '>' : '<';
        kit_edit_grid(edits, flipped, kit_grid_print);
    }
}
