#include "corridor.h"
#include "draft.h"
#include "search.h"

#include <string.h>

DoorsCorridor doors_corridor(KitGrid map)
{
    KitGrid marked = kit_grid_copy(map);
    *strrchr(marked.cells, '.') = 'E';
    marked.cells[0] = 'S';

    DoorsSearch search;
    doors_search(marked, &search);
    DoorsRoute route = doors_route(&search);

    DoorsCorridor corridor = {map, kit_alloc((size_t)route.length, sizeof(int)), route.length};
    for (int i = 0; i < route.length; i++)
        corridor.cells[i] = route.states[i].cell;
    return corridor;
}

void doors_isolate(DoorsCorridor corridor)
{
    memset(corridor.map.cells, '#', strlen(corridor.map.cells));
    for (int i = 0; i < corridor.length; i++)
        corridor.map.cells[corridor.cells[i]] = '.';
}

static int count_letters(const char *script)
{
    int count = 0;
    for (; *script; script++)
        count += *script != ' ';
    return count;
}

static void wall_side_passages(DoorsCorridor corridor, int place)
{
    KitGrid map = corridor.map;
    int here = corridor.cells[place];

    for (int way = 0; way < 4; way++) {
        int row = here / map.columns + KIT_ROW_STEP[way];
        int column = here % map.columns + KIT_COLUMN_STEP[way];
        int cell = row * map.columns + column;
        bool behind = place > 0 && cell == corridor.cells[place - 1];
        bool ahead = place + 1 < corridor.length && cell == corridor.cells[place + 1];
        if (kit_grid_inside(map, row, column) && !behind && !ahead)
            map.cells[cell] = '#';
    }
}

void doors_lay_script(KitRandom *random, DoorsCorridor corridor, const char *script)
{
    int spare = corridor.length - count_letters(script);
    int gaps = (int)strlen(script) - count_letters(script);
    int place = 0;

    if (spare < 0)
        kit_fail("the map is too small for this family");
    for (const char *letter = script; *letter; letter++) {
        if (*letter == ' ') {
            int gap = gaps > 1 ? kit_between(random, 0, 2 * spare / gaps) : spare;
            place += gap;
            spare -= gap;
            gaps--;
            continue;
        }
        if ((letter > script && letter[-1] != ' ') || (letter[1] && letter[1] != ' '))
            wall_side_passages(corridor, place);
        corridor.map.cells[corridor.cells[place++]] = *letter;
    }
}

KitGrid doors_scripted_maze(const KitRequest *request, const char *script)
{
    int rows = doors_side(request, "rows", 1);
    int columns = doors_side(request, "columns", 3);
    DoorsCorridor corridor =
        doors_corridor(kit_grid_maze(request->random, rows, columns, '#', '.'));
    int needed = count_letters(script);

    if (corridor.length < needed) {
        rows = doors_option(request, "rows", 1, 1, 1, DOORS_MAX_SIDE);
        columns = doors_option(request, "columns", needed, needed + 2, 3, DOORS_MAX_SIDE);
        corridor = doors_corridor(kit_grid(rows, columns, '.'));
        doors_isolate(corridor);
    }
    doors_lay_script(request->random, corridor, script);
    return corridor.map;
}
