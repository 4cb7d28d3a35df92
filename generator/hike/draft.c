#include "draft.h"
#include "carve.h"
#include "slopes.h"
#include "stamp.h"

int hike_option(const KitRequest *request, const char *name, int fallback, int low, int high)
{
    long value = kit_option(request, name, fallback);

    if (value < low || value > high)
        kit_fail("%s must be from %d to %d, not %ld", name, low, high, value);
    return (int)value;
}

/* Grows with the square of the size, since small maps find most mistakes and are quick to run. */
int hike_longest_side(const KitRequest *request, int shortest)
{
    return shortest + kit_scaled(request, 0, HIKE_MAX_SIDE - shortest) * (request->size + 25) / 125;
}

void hike_set_openings(KitGrid map, int start_column, int end_column)
{
    for (int column = 0; column < map.columns; column++) {
        KIT_AT(map, 0, column) = column == start_column ? '.' : '#';
        KIT_AT(map, map.rows - 1, column) = column == end_column ? '.' : '#';
    }
}

KitGrid hike_forest(const KitRequest *request, int rows, int columns)
{
    rows = hike_option(request, "rows", rows, HIKE_MIN_SIDE, HIKE_MAX_SIDE);
    columns = hike_option(request, "columns", columns, HIKE_MIN_SIDE, HIKE_MAX_SIDE);
    KitGrid map = kit_grid(rows, columns, '#');

    /* Often where the puzzle has them, so that a case tells one slip from another. */
    if (kit_chance(request->random, 50)) {
        hike_set_openings(map, 1, columns - 2);
    } else {
        int start_column = kit_between(request->random, 1, columns - 2);
        hike_set_openings(map, start_column, kit_between(request->random, 1, columns - 2));
    }
    return map;
}

KitGrid hike_blank(const KitRequest *request, int shortest)
{
    int longest = hike_longest_side(request, shortest);
    int rows = kit_between(request->random, (shortest + longest) / 2, longest);
    int columns = kit_between(request->random, (shortest + longest) / 2, longest);

    return hike_forest(request, rows, kit_chance(request->random, 40) ? rows : columns);
}

/* Spreads lines over the odd positions, each near the middle of its share. Returns how many. */
static int spread_lines(KitRandom *random, int side, int count, int *lines)
{
    int positions = (side - 1) / 2;

    count = count < positions ? count : positions;
    for (int i = 0; i < count; i++) {
        int first = i * positions / count, last = (i + 1) * positions / count - 1;
        int margin = (last - first + 1) / 4;
        lines[i] = 1 + 2 * kit_between(random, first + margin, last - margin);
    }
    return count;
}

static int clamp(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

void hike_carve_lattice(KitRandom *random, KitGrid map, int horizontals, int verticals)
{
    int rows[HIKE_MAX_SIDE] = {0}, columns[HIKE_MAX_SIDE] = {0};

    horizontals = spread_lines(random, map.rows, horizontals, rows);
    verticals = spread_lines(random, map.columns, verticals, columns);
    int top = rows[0], bottom = rows[horizontals - 1];
    int left = columns[0], right = columns[verticals - 1];
    for (int i = 0; i < horizontals; i++)
        hike_carve(map, rows[i], left, rows[i], right);
    for (int i = 0; i < verticals; i++)
        hike_carve(map, top, columns[i], bottom, columns[i]);

    int start = hike_start(map), end = hike_end(map) % map.columns;
    hike_carve(map, 0, start, top, start);
    hike_carve(map, top, start, top, clamp(start, left, right));
    hike_carve(map, bottom, end, map.rows - 1, end);
    hike_carve(map, bottom, end, bottom, clamp(end, left, right));
}

void hike_meander(KitRandom *random, KitGrid map)
{
    int bends = kit_between(random, 0, hike_area(map) / 6);

    hike_wind(random, map, HIKE_BEND, bends, NULL, 0);
    if (kit_chance(random, 40))
        hike_wind(random, map, HIKE_KINK, bends, NULL, 0);
}

void hike_finish(const KitRequest *request, KitGrid map, int fewest)
{
    int percent = kit_between(request->random, fewest, 100);

    hike_slope_freely(request->random, map, hike_option(request, "slopes", percent, 0, 100));
    kit_grid_print(request->out, map);
}
