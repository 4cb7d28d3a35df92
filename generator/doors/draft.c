#include "draft.h"

#include <string.h>

int doors_option(const KitRequest *request, const char *name, int low, int high, int least,
                 int most)
{
    long value = kit_option(request, name, kit_between(request->random, low, high));
    if (value < least || value > most)
        kit_fail("%s must be from %d to %d in this family, not %ld", name, least, most, value);
    return (int)value;
}

int doors_longest_side(const KitRequest *request, int least)
{
    return kit_scaled(request, least, DOORS_MAX_SIDE);
}

int doors_side(const KitRequest *request, const char *name, int least)
{
    int longest = doors_longest_side(request, least);
    int shortest = longest * 2 / 3 > least ? longest * 2 / 3 : least;
    return doors_option(request, name, shortest, longest, least, DOORS_MAX_SIDE);
}

KitGrid doors_blank(const KitRequest *request, int least_rows, int least_columns, char fill)
{
    int rows = doors_side(request, "rows", least_rows);
    int columns = doors_side(request, "columns", least_columns);
    return kit_grid(rows, columns, fill);
}

KitGrid doors_largest(const KitRequest *request, int least)
{
    int side = doors_longest_side(request, least);
    int rows = doors_option(request, "rows", side, side, least, DOORS_MAX_SIDE);
    int columns = doors_option(request, "columns", side, side, least, DOORS_MAX_SIDE);
    return kit_grid(rows, columns, '.');
}

void doors_sprinkle(KitRandom *random, KitGrid map, char over, DoorsMix mix)
{
    for (char *cell = map.cells; *cell; cell++) {
        if (*cell != over)
            continue;
        int draw = kit_between(random, 0, 99);
        if (draw < mix.walls)
            *cell = '#';
        else if (draw < mix.walls + mix.doors)
            *cell = DOORS_DOORS[kit_between(random, 0, mix.colours - 1)];
        else if (draw < mix.walls + mix.doors + mix.switches)
            *cell = DOORS_SWITCHES[kit_between(random, 0, mix.colours - 1)];
        else
            *cell = '.';
    }
}

void doors_put(KitRandom *random, KitGrid map, const char *over, char letter)
{
    int count = kit_grid_count(map, over);
    if (!count)
        return;

    char *cell = strpbrk(map.cells, over);
    for (int skip = kit_between(random, 0, count - 1); skip > 0; skip--)
        cell = strpbrk(cell + 1, over);
    *cell = letter;
}

void doors_put_ends(KitRandom *random, KitGrid map)
{
    int area = map.rows * map.columns;
    if (area < 2)
        kit_fail("a map needs two cells, for S and E");

    int start = kit_between(random, 0, area - 1);
    int offset = kit_between(random, 1, area - 1);
    map.cells[start] = 'S';
    map.cells[(start + offset) % area] = 'E';
}

void doors_print_turned(const KitRequest *request, KitGrid map, int turns)
{
    int colours[DOORS_COLOURS] = {0, 1, 2};
    kit_shuffle(request->random, colours, DOORS_COLOURS, sizeof *colours);
    doors_recolour(map, colours);

    if (kit_option_text(request, "rows", NULL) || kit_option_text(request, "columns", NULL))
        turns &= ~KIT_TRANSPOSE;
    int symmetry = kit_between(request->random, 0, KIT_SYMMETRIES - 1) & turns;
    kit_grid_print_sized(request->out, kit_grid_turn(map, symmetry));
}

void doors_print(const KitRequest *request, KitGrid map)
{
    doors_print_turned(request, map, KIT_FLIP_ROWS | KIT_FLIP_COLUMNS | KIT_TRANSPOSE);
}
