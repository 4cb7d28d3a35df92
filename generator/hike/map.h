/* A hike map: its letters, its limits and its parser. A cell is an index into the grid's cells. */
#ifndef HIKE_MAP_H
#define HIKE_MAP_H

#include <gauntlet/kit.h>

/* In the order of the kit's ways, so that way ^ 1 is the opposite way. */
#define HIKE_ARROWS "^v<>"

enum { HIKE_MIN_SIDE = 3, HIKE_MAX_SIDE = 141, HIKE_MAX_JUNCTIONS = 36, HIKE_MAX_LOOPS = 25 };

static inline int hike_area(KitGrid map)
{
    return map.rows * map.columns;
}

/* What a step adds to a cell. */
static inline int hike_step(KitGrid map, int way)
{
    return (way < 2 ? map.columns : 1) * (way & 1 ? 1 : -1);
}

/* The arrow that points from a cell to its neighbour. */
static inline char hike_arrow(int from, int to)
{
    return to - from == 1 ? '>' : to - from == -1 ? '<' : to > from ? 'v' : '^';
}

static inline bool hike_is_slope(char letter)
{
    return letter != '#' && letter != '.';
}

/* The forest goes on above and below the map. */
static inline bool hike_is_open(KitGrid map, int cell)
{
    return cell >= 0 && cell < hike_area(map) && map.cells[cell] != '#';
}

static inline bool hike_is_inner(KitGrid map, int row, int column)
{
    return row > 0 && row < map.rows - 1 && column > 0 && column < map.columns - 1;
}

/* How many open neighbours a cell has. It must not lie in the first or last column. */
static inline int hike_degree(KitGrid map, int cell)
{
    return hike_is_open(map, cell - map.columns) + hike_is_open(map, cell + map.columns) +
           (map.cells[cell - 1] != '#') + (map.cells[cell + 1] != '#');
}

int hike_start(KitGrid map);
int hike_end(KitGrid map);
int hike_count_junctions(KitGrid map);
int hike_count_loops(KitGrid map);
/* Whether the rules allow this arrow on this open cell. */
bool hike_slope_fits(KitGrid map, int cell, char arrow);
bool hike_is_valid(KitGrid map);

/* Rejects the input unless it is a valid map. */
KitGrid hike_read_map(KitReader *in);
/* Likewise, but takes CRLF line ends and any number of line ends after the last row. */
KitGrid hike_read_saved_map(KitReader *in);

#endif
