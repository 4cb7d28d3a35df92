/* Families that drive the answer and the search to their limits. Random maps stay far below them,
 * and so say nothing about narrow integers, small infinities or short queues. */
#include "corridor.h"
#include "draft.h"
#include "families.h"

static void write_along(DoorsCorridor corridor, int place, const char *letters)
{
    for (; *letters; letters++)
        corridor.map.cells[corridor.cells[place++]] = *letters;
}

/* Back and forth over the map, and walked four times: long answers at every size. */
void doors_serpentine(const KitRequest *request)
{
    KitGrid map = doors_blank(request, 3, 6, '.');

    for (int row = 1; row < map.rows; row += 2) {
        int inset = kit_between(request->random, 0, map.columns / 10);
        kit_grid_paste(map, kit_grid(1, map.columns, '#'), row, 0);
        KIT_AT(map, row, row % 4 == 1 ? map.columns - 1 - inset : inset) = '.';
    }
    doors_lay_script(request->random, doors_corridor(map), "cBa SAbCE");
    doors_print(request, map);
}

/* Staircases between diagonal walls: two cells in three, where a serpentine has one in two. */
static DoorsCorridor staircases(KitGrid map)
{
    for (int diagonal = 2; diagonal < map.rows + map.columns - 1; diagonal += 3) {
        int top = diagonal < map.columns ? 0 : diagonal - map.columns + 1;
        int bottom = diagonal < map.rows ? diagonal : map.rows - 1;
        int gap = diagonal % 2 ? top : bottom;
        for (int row = top; row <= bottom; row++)
            KIT_AT(map, row, diagonal - row) = row == gap ? '.' : '#';
    }
    return doors_corridor(map);
}

/* The longest answers known. The staircases are walked three times, and are paved with "a.A":
 * arriving with A open, a walker must enter the switch twice, so three cells cost five moves. */
void doors_longest(const KitRequest *request)
{
    DoorsCorridor corridor = staircases(doors_largest(request, 4));
    int last = corridor.length - 3;

    doors_isolate(corridor);
    write_along(corridor, 0, "cBS");
    write_along(corridor, last, "bCE");
    for (int place = 3; place + 3 <= last; place += 3)
        if (!kit_chance(request->random, 3)) /* A few gaps keep the seeds apart. */
            write_along(corridor, place, "a.A");
    doors_print(request, corridor.map);
}

/* An open hall with the switches at S and three doors before E in the far corner, so that nearly
 * every cell is searched under all eight door sets first. Catches short queues and slow searches.
 */
void doors_flood(const KitRequest *request)
{
    KitGrid map = doors_largest(request, 5);
    char *last_row = &KIT_AT(map, map.rows - 1, 0);
    KitGrid hall = kit_grid(map.rows - 4, map.columns - 1, '.');

    doors_sprinkle(request->random, hall, '.', (DoorsMix){1, 0, 2, DOORS_COLOURS});
    kit_grid_paste(map, hall, 2, 1);
    KIT_AT(map, 0, 0) = 'S';
    KIT_AT(map, 0, 1) = 'a';
    KIT_AT(map, 1, 0) = 'b';
    KIT_AT(map, 1, 1) = 'c';
    kit_grid_paste(map, kit_grid(1, 4, '#'), map.rows - 2, map.columns - 4);
    for (int i = 0; i < 4; i++)
        last_row[map.columns - 4 + i] = "ABCE"[i];
    doors_print(request, map);
}

/* S in the middle of a hall of switches, so that the search spreads every way under every door set
 * at once. Catches ring buffers that are too small for the frontier. */
void doors_wide_front(const KitRequest *request)
{
    KitGrid map = doors_largest(request, 3);
    int switches = doors_option(request, "switches", 20, 60, 0, 100);

    doors_sprinkle(request->random, map, '.', (DoorsMix){0, 0, switches, DOORS_COLOURS});
    KIT_AT(map, map.rows / 2, map.columns / 2) = 'S';
    KIT_AT(map, 0, 0) = 'E';
    KIT_AT(map, 0, 1) = 'A';
    KIT_AT(map, 1, 0) = 'B';
    KIT_AT(map, map.rows / 2, map.columns / 2 + 1) = 'a';
    doors_print(request, map);
}
