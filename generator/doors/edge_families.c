/* Families about a map's shape and its borders, where indexing goes wrong. */
#include "corridor.h"
#include "draft.h"
#include "families.h"

#include <string.h>

/* A single row or column, in which nothing can be walked round. */
void doors_line(const KitRequest *request)
{
    KitRandom *random = request->random;
    int rows = doors_option(request, "rows", 1, 1, 1, DOORS_MAX_SIDE);
    int columns =
        rows > 1 ? doors_option(request, "columns", 1, 1, 1, 1) : doors_side(request, "columns", 2);
    KitGrid map = kit_grid(rows, columns, '.');
    int length = rows * columns;
    int start = kit_between(random, 0, (length - 1) / 3);
    char letters[sizeof "." DOORS_SWITCHES DOORS_DOORS] = "." DOORS_SWITCHES;

    /* A door appears only after its switch, or most lines would have no route. */
    for (int i = 0; i < length - 1; i++) {
        map.cells[i] = i == start ? 'S' : kit_pick(random, letters);
        char door = (char)(map.cells[i] - 'a' + 'A');
        if (doors_is_switch(map.cells[i]) && !strchr(letters, door))
            letters[strlen(letters)] = door;
    }
    map.cells[length - 1] = 'E';
    doors_print(request, map);
}

/* Far from square, and crossed end to end. Catches rows and columns mixed up. */
void doors_narrow(const KitRequest *request)
{
    KitRandom *random = request->random;
    int rows = doors_option(request, "rows", 2, kit_scaled(request, 2, 5), 1, DOORS_MAX_SIDE);
    KitGrid map = kit_grid(rows, doors_side(request, "columns", 3), '.');

    doors_sprinkle(random, map, '.', (DoorsMix){6, 18, 30, DOORS_COLOURS});
    int start_row = kit_between(random, 0, rows - 1);
    int exit_row = kit_between(random, 0, rows - 1);
    KIT_AT(map, start_row, 0) = 'S';
    KIT_AT(map, exit_row, map.columns - 1) = 'E';
    doors_print(request, map);
}

/* The whole route runs along the last row and the last column; the rest is a walled-off decoy.
 * Catches bounds and arrays that are one short. */
void doors_last_lines(const KitRequest *request)
{
    KitRandom *random = request->random;
    KitGrid map = doors_blank(request, 2, 3, '#');
    int length = map.rows + map.columns - 1;
    DoorsCorridor corridor = {map, kit_alloc((size_t)length, sizeof(int)), length};

    for (int i = 0; i < length; i++) {
        int row = i < map.columns ? map.rows - 1 : length - 1 - i;
        int column = i < map.columns ? i : map.columns - 1;
        corridor.cells[i] = row * map.columns + column;
    }
    doors_isolate(corridor);
    doors_lay_script(random, corridor, length < 8 ? "S a A E" : "b S a A B c C E");

    KitGrid decoy = kit_grid(map.rows - 2, map.columns - 2, '.');
    doors_sprinkle(random, decoy, '.', (DoorsMix){20, 15, 15, DOORS_COLOURS});
    kit_grid_paste(map, decoy, 0, 0);
    doors_print_turned(request, map, KIT_TRANSPOSE);
}

/* A diagonal wall parts S from E. Catches diagonal moves, and stepping off the edge of the map,
 * whether to walk round the wall or to come back in on the other side. */
void doors_sealed(const KitRequest *request)
{
    KitRandom *random = request->random;
    KitGrid map = doors_blank(request, 2, 2, '.');
    int diagonal = kit_between(random, 1, map.rows + map.columns - 3);

    doors_sprinkle(random, map, '.', (DoorsMix){3, 5, 8, DOORS_COLOURS});
    for (int row = 0; row < map.rows; row++)
        if (kit_grid_inside(map, row, diagonal - row))
            KIT_AT(map, row, diagonal - row) = '#';
    KIT_AT(map, 0, 0) = 'S';
    KIT_AT(map, map.rows - 1, map.columns - 1) = 'E';
    doors_print(request, map);
}
