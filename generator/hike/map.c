#include "map.h"

#include <string.h>

/* A broken rule and where it shows. A valid map has no rule. */
typedef struct {
    const char *rule;
    int cell;
} Flaw;

int hike_start(KitGrid map)
{
    return (int)strspn(map.cells, "#");
}

int hike_end(KitGrid map)
{
    int first = hike_area(map) - map.columns;
    return first + (int)strspn(map.cells + first, "#");
}

/* Stops at the first junction over the limit, and leaves the last one counted in *last. */
static int count_junctions(KitGrid map, int limit, int *last)
{
    int count = 0;

    for (int cell = map.columns; cell < hike_area(map) - map.columns && count <= limit; cell++) {
        if (map.cells[cell] != '#' && hike_degree(map, cell) >= 3) {
            count++;
            *last = cell;
        }
    }
    return count;
}

static int region_of(int *parents, int cell)
{
    while (parents[cell] != cell)
        cell = parents[cell] = parents[parents[cell]];
    return cell;
}

/* In reading order, a cell closes a loop if the cells above it and left of it are joined already.
 * Stops as count_junctions does. */
static int count_loops(KitGrid map, int limit, int *last)
{
    int parents[HIKE_MAX_SIDE * HIKE_MAX_SIDE] = {0}, count = 0;

    for (int cell = 1; cell < hike_area(map) && count <= limit; cell++) {
        if (map.cells[cell] == '#')
            continue;
        int above = cell - map.columns;
        int upper = hike_is_open(map, above) ? region_of(parents, above) : cell;
        parents[cell] = upper;
        if (map.cells[cell - 1] == '#')
            continue;
        int left = region_of(parents, cell - 1);
        parents[upper] = left;
        if (left == upper) {
            count++;
            *last = cell;
        }
    }
    return count;
}

int hike_count_junctions(KitGrid map)
{
    int last;
    return count_junctions(map, hike_area(map), &last);
}

int hike_count_loops(KitGrid map)
{
    int last;
    return count_loops(map, hike_area(map), &last);
}

bool hike_slope_fits(KitGrid map, int cell, char arrow)
{
    int along = arrow == '<' || arrow == '>' ? 1 : map.columns;
    return hike_is_open(map, cell - along) && hike_is_open(map, cell + along) &&
           hike_degree(map, cell) == 2;
}

static Flaw check_opening(KitGrid map, int row)
{
    int first = row * map.columns, openings = 0;

    for (int cell = first; cell < first + map.columns; cell++) {
        if (hike_is_slope(map.cells[cell]))
            return (Flaw){"the border cannot hold a slope", cell};
        if (map.cells[cell] == '.' && ++openings > 1)
            return (Flaw){row ? "the bottom row has a second opening"
                              : "the top row has a second opening",
                          cell};
    }
    if (!openings)
        return (Flaw){row ? "the bottom row needs an opening" : "the top row needs an opening",
                      first};
    return (Flaw){0};
}

static Flaw check_border(KitGrid map)
{
    for (int row = 0; row < map.rows; row++)
        for (int column = 0; column < map.columns; column += map.columns - 1)
            if (KIT_AT(map, row, column) != '#')
                return (Flaw){"the first and last columns must be forest",
                              row * map.columns + column};
    Flaw flaw = check_opening(map, 0);
    return flaw.rule ? flaw : check_opening(map, map.rows - 1);
}

static Flaw check(KitGrid map)
{
    Flaw flaw = check_border(map);
    int last = 0;

    if (flaw.rule)
        return flaw;
    for (const char *slope = map.cells; (slope = strpbrk(slope, HIKE_ARROWS)); slope++)
        if (!hike_slope_fits(map, (int)(slope - map.cells), *slope))
            return (Flaw){"a slope needs open cells ahead and behind, and forest on both sides",
                          (int)(slope - map.cells)};
    if (count_junctions(map, HIKE_MAX_JUNCTIONS, &last) > HIKE_MAX_JUNCTIONS)
        return (Flaw){"a map has at most 36 junctions, and this is one more", last};
    if (count_loops(map, HIKE_MAX_LOOPS, &last) > HIKE_MAX_LOOPS)
        return (Flaw){"a map has at most 25 independent loops, and this cell closes one more",
                      last};
    return flaw;
}

bool hike_is_valid(KitGrid map)
{
    return map.rows >= HIKE_MIN_SIDE && map.rows <= HIKE_MAX_SIDE && map.columns >= HIKE_MIN_SIDE &&
           map.columns <= HIKE_MAX_SIDE && !check(map).rule;
}

KitGrid hike_read_map(KitReader *in)
{
    KitGrid map = kit_read_bare_grid(in, HIKE_MIN_SIDE, HIKE_MAX_SIDE, "#." HIKE_ARROWS);
    Flaw flaw = check(map);

    if (flaw.rule)
        kit_reject_at(1 + flaw.cell / map.columns, 1 + flaw.cell % map.columns, "%s", flaw.rule);
    return map;
}

KitGrid hike_read_saved_map(KitReader *in)
{
    char *text = kit_alloc(in->length - in->position + 2, 1);
    size_t length = 0;

    for (; in->position < in->length; in->position++) {
        char letter = in->text[in->position];
        if (letter != '\r' || (in->position + 1 < in->length && in->text[in->position + 1] != '\n'))
            text[length++] = letter;
    }
    while (length && text[length - 1] == '\n')
        length--;
    text[length++] = '\n';
    return hike_read_map(&(KitReader){text, length, 0});
}
