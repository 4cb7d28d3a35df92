#include "map.h"

#include <string.h>

enum { FIRST_ROW_LINE = 2 };

static void require_one(KitGrid map, char letter, const char *name)
{
    int first = kit_grid_find(map, letter);
    if (first < 0)
        kit_reject_at(FIRST_ROW_LINE, 1, "the map needs exactly one %s '%c', and has none", name,
                      letter);

    const char *again = strchr(map.cells + first + 1, letter);
    if (again) {
        int second = (int)(again - map.cells);
        kit_reject_at(FIRST_ROW_LINE + second / map.columns, 1 + second % map.columns,
                      "a second %s '%c'; the first is at line %d, column %d", name, letter,
                      FIRST_ROW_LINE + first / map.columns, 1 + first % map.columns);
    }
}

KitGrid doors_read_map(KitReader *in)
{
    int rows = (int)kit_read_int(in, 1, DOORS_MAX_SIDE, "the number of rows");
    kit_read_space(in);
    int columns = (int)kit_read_int(in, 1, DOORS_MAX_SIDE, "the number of columns");
    kit_read_newline(in);

    KitGrid map = kit_read_grid(in, rows, columns, ".#SE" DOORS_DOORS DOORS_SWITCHES);
    require_one(map, 'S', "start");
    require_one(map, 'E', "exit");
    return map;
}

void doors_recolour(KitGrid map, const int colours[DOORS_COLOURS])
{
    for (char *cell = map.cells; *cell; cell++) {
        if (doors_is_door(*cell))
            *cell = DOORS_DOORS[colours[*cell - 'A']];
        else if (doors_is_switch(*cell))
            *cell = DOORS_SWITCHES[colours[*cell - 'a']];
    }
}
