/* Families that aim at no one mistake. Their walls=, doors= and switches= are percentages. */
#include "draft.h"
#include "families.h"

/* Options override the draws, which stay at or below `most`. */
static DoorsMix draw_mix(const KitRequest *request, DoorsMix most)
{
    DoorsMix mix = most;
    mix.walls = doors_option(request, "walls", 0, most.walls, 0, 100);
    mix.doors = doors_option(request, "doors", most.doors / 4, most.doors, 0, 100);
    mix.switches = doors_option(request, "switches", most.switches / 8, most.switches, 0, 100);
    return mix;
}

static void print_field(const KitRequest *request, KitGrid map, DoorsMix mix)
{
    doors_sprinkle(request->random, map, '.', mix);
    doors_put_ends(request->random, map);
    doors_print(request, map);
}

/* What a setter writes first, and so the baseline that the other families are measured against. */
void doors_uniform(const KitRequest *request)
{
    int longest = doors_longest_side(request, 2);
    int rows = doors_option(request, "rows", 1, longest, 1, DOORS_MAX_SIDE);
    int columns = doors_option(request, "columns", rows > 1 ? 1 : 2, longest, 1, DOORS_MAX_SIDE);

    print_field(request, kit_grid(rows, columns, '.'), (DoorsMix){25, 12, 8, DOORS_COLOURS});
}

/* Every density, from an empty hall to a map that is mostly doors. */
void doors_random(const KitRequest *request)
{
    KitGrid map = doors_blank(request, 1, 2, '.');
    print_field(request, map, draw_mix(request, (DoorsMix){30, 40, 24, DOORS_COLOURS}));
}

/* Many switches of one colour, which must all act on the same doors. */
void doors_one_colour(const KitRequest *request)
{
    KitGrid map = doors_blank(request, 1, 4, '.');
    print_field(request, map, draw_mix(request, (DoorsMix){15, 35, 48, 1}));
}

/* No floor at all: nearly every move flips something, so parity decides the route. */
void doors_switch_field(const KitRequest *request)
{
    KitGrid map = doors_blank(request, 1, 4, '.');
    int doors = doors_option(request, "doors", 25, 50, 0, 100);
    print_field(request, map, (DoorsMix){0, doors, 100 - doors, DOORS_COLOURS});
}

/* Long detours. Some walls become doors, so that fetching a switch competes with walking round. */
void doors_maze(const KitRequest *request)
{
    int rows = doors_side(request, "rows", 1);
    int columns = doors_side(request, "columns", 3);
    int shortcuts = doors_option(request, "shortcuts", 0, 15, 0, 100);
    int doors = doors_option(request, "doors", 1, 4, 0, 100);
    int switches = doors_option(request, "switches", 3, 12, 0, 100);
    KitGrid map = kit_grid_maze(request->random, rows, columns, '#', '.');

    doors_sprinkle(request->random, map, '.', (DoorsMix){0, doors, switches, DOORS_COLOURS});
    doors_sprinkle(request->random, map, '#',
                   (DoorsMix){100 - shortcuts, shortcuts, 0, DOORS_COLOURS});
    doors_put(request->random, map, "." DOORS_DOORS DOORS_SWITCHES, 'S');
    doors_put(request->random, map, "." DOORS_DOORS DOORS_SWITCHES, 'E');
    doors_print(request, map);
}

/* Walls off the rooms of the rows from top to top + height, and gives each wall a gap. */
static void build_storey(KitRandom *random, KitGrid map, int top, int height, int width)
{
    static const char GAPS[] = ".." DOORS_DOORS;

    for (int left = 0; left < map.columns; left += width + 1) {
        int right = left + width < map.columns ? left + width : map.columns;
        int bottom = top + height < map.rows ? top + height : map.rows;
        if (right < map.columns) {
            kit_grid_paste(map, kit_grid(height + 1, 1, '#'), top, right);
            int row = kit_between(random, top, bottom - 1);
            KIT_AT(map, row, right) = kit_pick(random, GAPS);
        }
        if (bottom < map.rows) {
            kit_grid_paste(map, kit_grid(1, width, '#'), bottom, left);
            int column = kit_between(random, left, right - 1);
            KIT_AT(map, bottom, column) = kit_pick(random, GAPS);
        }
    }
}

/* Rooms joined by doors, where a route can walk round a switch as well as over it. */
void doors_rooms(const KitRequest *request)
{
    KitGrid map = doors_blank(request, 2, 3, '.');
    int height = kit_between(request->random, 1 + map.rows / 10, 2 + map.rows / 7);
    int width = kit_between(request->random, 1 + map.columns / 10, 2 + map.columns / 7);
    int switches = doors_option(request, "switches", 4, 12, 0, 100);

    for (int top = 0; top < map.rows; top += height + 1)
        build_storey(request->random, map, top, height, width);
    doors_sprinkle(request->random, map, '.', (DoorsMix){0, 0, switches, DOORS_COLOURS});
    doors_put(request->random, map, "." DOORS_SWITCHES, 'S');
    doors_put(request->random, map, "." DOORS_SWITCHES, 'E');
    doors_print(request, map);
}
