#include "carve.h"

#include <string.h>

void hike_carve(KitGrid map, int top, int left, int bottom, int right)
{
    int first = left < right ? left : right, last = left + right - first;

    for (int row = top; row <= bottom; row++)
        memset(&KIT_AT(map, row, first), '.', (size_t)last - (size_t)first + 1);
}

void hike_level_misfits(KitGrid map)
{
    for (char *slope = map.cells; (slope = strpbrk(slope, HIKE_ARROWS)); slope++)
        if (!hike_slope_fits(map, (int)(slope - map.cells), *slope))
            *slope = '.';
}

static bool is_dead_end(KitGrid map, int cell)
{
    return cell >= map.columns && cell < hike_area(map) - map.columns && map.cells[cell] != '#' &&
           hike_degree(map, cell) < 2;
}

void hike_fill_dead_ends(KitGrid map)
{
    for (int tip = 0; tip < hike_area(map); tip++) {
        for (int cell = tip; is_dead_end(map, cell);) {
            int way = 0;
            map.cells[cell] = '#';
            while (way < 3 && !hike_is_open(map, cell + hike_step(map, way)))
                way++;
            cell += hike_step(map, way);
        }
    }
    hike_level_misfits(map);
}

KitGrid hike_keep_only(KitGrid map, const int *cells, int count)
{
    KitGrid kept = kit_grid(map.rows, map.columns, '#');

    kept.cells[hike_start(map)] = kept.cells[hike_end(map)] = '.';
    for (int i = 0; i < count; i++)
        kept.cells[cells[i]] = map.cells[cells[i]];
    hike_level_misfits(kept);
    return kept;
}

int hike_shortest_walk(KitGrid ground, int from, int to, int *cells)
{
    /* Searches backwards, so that `onward` reads forwards. Cell 0 is a corner and means unseen. */
    int onward[HIKE_MAX_SIDE * HIKE_MAX_SIDE], *queue = cells, length = 1;

    memset(onward, 0, (size_t)hike_area(ground) * sizeof *onward);
    queue[0] = onward[to] = to;
    for (int head = 0; head < length && !onward[from]; head++) {
        for (int way = 0; way < 4; way++) {
            int next = queue[head] + hike_step(ground, way);
            if (next == from ? head > 0 : hike_is_open(ground, next) && !onward[next]) {
                onward[next] = queue[head];
                queue[length++] = next;
            }
        }
    }
    if (!onward[from])
        return 0;
    cells[0] = from;
    for (length = 1; cells[length - 1] != to; length++)
        cells[length] = onward[cells[length - 1]];
    return length;
}
