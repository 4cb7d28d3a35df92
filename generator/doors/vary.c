/* Maps near a given one, for searches that climb, and its mirror images. */
#include "draft.h"
#include "roles.h"

#include <string.h>

/* Returns the changed map, which may be the one that it was given. */
typedef KitGrid Change(KitRandom *random, KitGrid map);

static const char PLAIN[] = "..##" DOORS_DOORS DOORS_SWITCHES;

static int any_cell(KitRandom *random, KitGrid map)
{
    return kit_between(random, 0, map.rows * map.columns - 1);
}

static void swap(KitGrid map, int one, int other)
{
    char letter = map.cells[one];
    map.cells[one] = map.cells[other];
    map.cells[other] = letter;
}

static KitGrid change_cells(KitRandom *random, KitGrid map)
{
    for (int count = kit_between(random, 1, 3); count > 0; count--) {
        int cell = any_cell(random, map);
        map.cells[cell] = kit_pick(random, PLAIN);
    }
    return map;
}

/* Leaves the walls alone, and so keeps a long corridor whole. */
static KitGrid change_passage(KitRandom *random, KitGrid map)
{
    char letter = kit_pick(random, "." DOORS_DOORS DOORS_SWITCHES);
    doors_put(random, map, "." DOORS_DOORS DOORS_SWITCHES, letter);
    return map;
}

static KitGrid swap_neighbours(KitRandom *random, KitGrid map)
{
    int cell = any_cell(random, map);
    if (cell >= map.columns)
        swap(map, cell, cell - map.columns);
    return map;
}

static KitGrid move_end(KitRandom *random, KitGrid map)
{
    int end = kit_grid_find(map, kit_pick(random, "SE"));
    swap(map, end, any_cell(random, map));
    return map;
}

/* The new row repeats its neighbour, which stretches what is there, or is random. */
static KitGrid add_row(KitRandom *random, KitGrid map)
{
    if (map.rows == DOORS_MAX_SIDE)
        return map;
    int row = kit_between(random, 0, map.rows - 1);
    int added = row + kit_between(random, 0, 1);
    bool repeat = kit_chance(random, 60);
    KitGrid taller = kit_grid(map.rows + 1, map.columns, '.');

    kit_grid_paste(taller, map, 1, 0);
    kit_grid_paste(taller, kit_grid_crop(map, 0, 0, row + 1, map.columns), 0, 0);
    for (int column = 0; column < map.columns; column++) {
        char *cell = &KIT_AT(taller, added, column);
        if (!repeat)
            *cell = kit_pick(random, PLAIN);
        else if (*cell == 'S' || *cell == 'E')
            *cell = '.';
    }
    return taller;
}

static KitGrid drop_row(KitRandom *random, KitGrid map)
{
    return kit_grid_drop_rows(map, kit_between(random, 0, map.rows - 1), 1);
}

static KitGrid rotate_row(KitRandom *random, KitGrid map)
{
    int first = kit_between(random, 0, map.rows - 1) * map.columns;
    for (int column = 1; column < map.columns; column++)
        swap(map, first + column - 1, first + column);
    return map;
}

static KitGrid shuffle_colours(KitRandom *random, KitGrid map)
{
    int colours[DOORS_COLOURS] = {0, 1, 2};
    kit_shuffle(random, colours, DOORS_COLOURS, sizeof *colours);
    doors_recolour(map, colours);
    return map;
}

/* Changes are written for rows. Turning the map there and back gives the other directions. */
static KitGrid change_once(KitRandom *random, KitGrid map)
{
    static Change *const CHANGES[] = {change_cells, change_passage, swap_neighbours,
                                      move_end,     add_row,        drop_row,
                                      rotate_row,   shuffle_colours};
    static const int WEIGHTS[] = {30, 20, 12, 12, 12, 6, 6, 2};
    int choice = kit_weighted(random, WEIGHTS, sizeof WEIGHTS / sizeof *WEIGHTS);
    int turn = kit_chance(random, 50) ? KIT_TRANSPOSE : 0;

    if (kit_chance(random, 50)) /* Both flips, so that the turn is its own inverse. */
        turn |= KIT_FLIP_ROWS | KIT_FLIP_COLUMNS;
    return kit_grid_turn(CHANGES[choice](random, kit_grid_turn(map, turn)), turn);
}

void doors_vary(KitReader *in, KitRandom *random, FILE *out)
{
    KitGrid map = doors_read_map(in), varied;

    /* Ends soon even on the smallest map, to which a row can always be added. */
    do
        varied = change_once(random, map);
    while (kit_grid_count(varied, "SE") != 2 || !strcmp(varied.cells, map.cells));
    kit_grid_print_sized(out, varied);
}

void doors_mirror(KitReader *in, KitEdits *edits)
{
    KitGrid map = doors_read_map(in);

    for (int symmetry = 1; symmetry < KIT_SYMMETRIES; symmetry++) {
        FILE *out = kit_edit(edits);
        if (out)
            kit_grid_print_sized(out, kit_grid_turn(map, symmetry));
    }
}
