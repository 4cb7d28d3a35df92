/* Simpler maps, for shrinking one on which a program fails. The boldest edits come first. */
#include "map.h"
#include "roles.h"
#include "search.h"
#include "unroll.h"

#include <string.h>

/* Edits that are tried at every cell wait until the map is this small. */
enum { SMALL_AREA = 64 };

static int area(KitGrid map)
{
    return map.rows * map.columns;
}

static int clamp(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

/* Every cell that the right route does not use becomes a wall. */
static void offer_route_alone(KitEdits *edits, KitGrid map)
{
    FILE *out = kit_edit(edits);
    if (!out)
        return;
    DoorsSearch search;
    doors_search(map, &search);
    DoorsRoute route = doors_route(&search);
    KitGrid bare = route.length ? kit_grid(map.rows, map.columns, '#') : map;

    for (int i = 0; i < route.length; i++)
        bare.cells[route.states[i].cell] = map.cells[route.states[i].cell];
    kit_grid_print_sized(out, bare);
}

/* An S or E that the crop would lose moves to the nearest cell inside. */
static KitGrid crop_with_ends(KitGrid map, int top, int left, int rows, int columns)
{
    KitGrid part = kit_grid_crop(map, top, left, rows, columns);

    for (const char *end = "SE"; *end; end++) {
        int cell = kit_grid_find(map, *end);
        int row = clamp(cell / map.columns - top, 0, rows - 1);
        int column = clamp(cell % map.columns - left, 0, columns - 1);
        KIT_AT(part, row, column) = *end;
    }
    return part;
}

/* Cuts a half, a quarter and so on from each of the four sides. */
static void offer_crops(KitEdits *edits, KitGrid map)
{
    for (int cut = DOORS_MAX_SIDE / 2; cut; cut /= 2) {
        for (int way = 0; way < 4; way++) {
            int rows = map.rows - (KIT_ROW_STEP[way] ? cut : 0);
            int columns = map.columns - (KIT_COLUMN_STEP[way] ? cut : 0);
            FILE *out = rows > 0 && columns > 0 ? kit_edit(edits) : NULL;
            if (!out)
                continue;
            int top = KIT_ROW_STEP[way] < 0 ? cut : 0;
            int left = KIT_COLUMN_STEP[way] < 0 ? cut : 0;
            kit_grid_print_sized(out, crop_with_ends(map, top, left, rows, columns));
        }
    }
}

/* A map and its mirror images are equally simple, and people read from S to E. */
static bool reads_forwards(KitGrid map)
{
    return kit_grid_find(map, 'S') < kit_grid_find(map, 'E');
}

static void print_forwards(FILE *out, KitGrid map)
{
    int half_turn = KIT_FLIP_ROWS | KIT_FLIP_COLUMNS;
    kit_grid_print_sized(out, reads_forwards(map) ? map : kit_grid_turn(map, half_turn));
}

/* The open cells as one row, in reading order under each symmetry. */
static void offer_flattened(KitEdits *edits, KitGrid map)
{
    int length = area(map) - kit_grid_count(map, "#");

    for (int symmetry = 0; symmetry < KIT_SYMMETRIES && length <= DOORS_MAX_SIDE; symmetry++) {
        FILE *out = kit_edit(edits);
        if (!out)
            continue;
        KitGrid row = kit_grid(1, length, '.');
        char *next = row.cells;
        for (const char *cell = kit_grid_turn(map, symmetry).cells; *cell; cell++)
            if (*cell != '#')
                *next++ = *cell;
        print_forwards(out, row);
    }
}

/* Takes one cell from each row and closes the gaps: the cell in column `upper` from the rows above
 * `split`, and the cell in column `lower` from the others. */
static KitGrid drop_bent_column(KitGrid map, int split, int upper, int lower)
{
    KitGrid rest = kit_grid_drop_columns(map, lower, 1);
    KitGrid above = kit_grid_crop(map, 0, 0, split, map.columns);
    kit_grid_paste(rest, kit_grid_drop_columns(above, upper, 1), 0, 0);
    return rest;
}

static void offer_bent_drops(KitEdits *edits, KitGrid map, int turn)
{
    KitGrid turned = kit_grid_turn(map, turn);

    for (int split = 1; split < turned.rows; split++) {
        for (int upper = 0; upper < turned.columns; upper++) {
            for (int lower = upper - 1; lower <= upper + 1; lower += 2) {
                FILE *out = lower >= 0 && lower < turned.columns ? kit_edit(edits) : NULL;
                if (out)
                    kit_grid_print_sized(
                        out, kit_grid_turn(drop_bent_column(turned, split, upper, lower), turn));
            }
        }
    }
}

/* Moves S or E onto another open cell and walls up its old place. */
static void offer_moved_end(KitEdits *edits, KitGrid map, char end)
{
    for (int cell = 0; cell < area(map); cell++) {
        FILE *out = strchr("#SE", map.cells[cell]) ? NULL : kit_edit(edits);
        if (!out)
            continue;
        KitGrid moved = kit_grid_copy(map);
        moved.cells[kit_grid_find(map, end)] = '#';
        moved.cells[cell] = end;
        kit_grid_print_sized(out, moved);
    }
}

/* Every way to rename or merge colours. */
static void offer_recoloured(KitEdits *edits, KitGrid map)
{
    for (int code = 0; code < DOORS_COLOURS * DOORS_COLOURS * DOORS_COLOURS; code++) {
        FILE *out = kit_edit(edits);
        if (!out)
            continue;
        int colours[DOORS_COLOURS] = {code / DOORS_COLOURS / DOORS_COLOURS,
                                      code / DOORS_COLOURS % DOORS_COLOURS, code % DOORS_COLOURS};
        KitGrid recoloured = kit_grid_copy(map);
        doors_recolour(recoloured, colours);
        kit_grid_print_sized(out, recoloured);
    }
}

void doors_simplify(KitReader *in, KitEdits *edits)
{
    KitGrid map = doors_read_map(in);

    doors_offer_unrolled(edits, map);
    offer_route_alone(edits, map);
    offer_crops(edits, map);
    kit_edit_drop_lines(edits, map, kit_grid_print_sized);
    offer_flattened(edits, map);
    if (map.rows > map.columns) /* Fewer rows take fewer bytes. */
        kit_edit_grid(edits, kit_grid_turn(map, KIT_TRANSPOSE), print_forwards);
    kit_edit_replace(edits, map, DOORS_DOORS DOORS_SWITCHES, '.', kit_grid_print_sized);
    kit_edit_replace(edits, map, "." DOORS_DOORS DOORS_SWITCHES, '#', kit_grid_print_sized);
    if (area(map) <= SMALL_AREA) {
        offer_bent_drops(edits, map, 0);
        offer_bent_drops(edits, map, KIT_TRANSPOSE);
        offer_moved_end(edits, map, 'S');
        offer_moved_end(edits, map, 'E');
    }
    offer_recoloured(edits, map);
}
