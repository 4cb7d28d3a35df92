#include "stamp.h"

#include <string.h>

enum { SIDE = 7, CENTRE = SIDE / 2, PLACES_TRIED = 300, CHECKS_FAILED = 3 };

/* '#' must be forest and '.' must be path. 'o' is forest that opens, and 'x' path that closes. */
// clang-format off
static const char PICTURES[HIKE_SHAPES][SIDE][SIDE + 1] = {
    [HIKE_BEND]     = {"  ###  ",
                       " #ooo# ",
                       " #o#o# ",
                       "  .x.  ",
                       "   #   "},
    [HIKE_KINK]     = {"       ",
                       "  ###  ",
                       " #ooo# ",
                       "  .x.  ",
                       "   #   "},
    [HIKE_BYPASS]   = {"  ###  ",
                       " #ooo# ",
                       " #o#o# ",
                       "  ...  "},
    [HIKE_BLOCK]    = {"       ",
                       "   ##  ",
                       "   oo# ",
                       "   ..  "},
    [HIKE_SPUR]     = {"   #   ",
                       "  #o#  ",
                       "  #o#  ",
                       "   .   "},
    [HIKE_LOLLIPOP] = {"  ###  ",
                       " #ooo# ",
                       " #o#o# ",
                       " #ooo# ",
                       "  #o#  ",
                       "   .   "},
    [HIKE_KNOT]     = {"   ### ",
                       "  #ooo#",
                       "  #o#o#",
                       "  ..oo#",
                       "   .## "},
    [HIKE_ISLAND]   = {"       ",
                       "  ###  ",
                       " #ooo# ",
                       " #o#o# ",
                       " #ooo# ",
                       "  ###  "},
};
// clang-format on

/* A letter of a picture, and where it lies from the cell that is stamped. */
typedef struct {
    int row, column;
    char letter;
} Mark;

typedef struct {
    Mark marks[SIDE * SIDE];
    int count;
} Stamp;

static Stamp turned_stamp(HikeShape shape, int symmetry)
{
    Stamp stamp = {0};
    int anchor = shape == HIKE_LOLLIPOP ? CENTRE + 2 : CENTRE; /* The row that meets the path. */

    /* From the bottom up, so that the marks that most often fail come first. */
    for (int row = SIDE - 1; row >= 0; row--) {
        for (int column = 0; column < SIDE; column++) {
            char letter = PICTURES[shape][row][column];
            int down = symmetry & KIT_FLIP_ROWS ? anchor - row : row - anchor;
            int across = symmetry & KIT_FLIP_COLUMNS ? CENTRE - column : column - CENTRE;
            if (letter > ' ')
                stamp.marks[stamp.count++] = symmetry & KIT_TRANSPOSE
                                                 ? (Mark){across, down, letter}
                                                 : (Mark){down, across, letter};
        }
    }
    return stamp;
}

static bool fits(KitGrid map, const Stamp *stamp, int cell)
{
    int centre_row = cell / map.columns, centre_column = cell % map.columns;

    for (const Mark *mark = stamp->marks; mark < stamp->marks + stamp->count; mark++) {
        int row = centre_row + mark->row, column = centre_column + mark->column;
        if (!hike_is_inner(map, row, column) &&
            (mark->letter != '#' || !kit_grid_inside(map, row, column)))
            return false;
        if (KIT_AT(map, row, column) != (mark->letter == '#' || mark->letter == 'o' ? '#' : '.'))
            return false;
    }
    return true;
}

static void press(KitGrid map, const Stamp *stamp, int cell, bool undo)
{
    for (const Mark *mark = stamp->marks; mark < stamp->marks + stamp->count; mark++)
        if (mark->letter == 'o' || mark->letter == 'x')
            map.cells[cell + mark->row * map.columns + mark->column] =
                (mark->letter == 'o') != undo ? '.' : '#';
}

/* The first such letter from a random place on. Every map has both path and forest. */
static int random_cell(KitRandom *random, KitGrid map, char letter)
{
    const char *found = strchr(map.cells + kit_between(random, 0, hike_area(map) - 1), letter);
    return found ? (int)(found - map.cells) : kit_grid_find(map, letter);
}

bool hike_stamp(KitRandom *random, KitGrid map, HikeShape shape)
{
    Stamp stamps[KIT_SYMMETRIES];

    for (int symmetry = 0; symmetry < KIT_SYMMETRIES; symmetry++)
        stamps[symmetry] = turned_stamp(shape, symmetry);
    for (int tried = 0, failed = 0; tried < PLACES_TRIED && failed < CHECKS_FAILED; tried++) {
        int cell = random_cell(random, map, shape == HIKE_ISLAND ? '#' : '.');
        const Stamp *stamp = &stamps[kit_between(random, 0, KIT_SYMMETRIES - 1)];
        if (!fits(map, stamp, cell))
            continue;
        press(map, stamp, cell, false);
        if (hike_is_valid(map))
            return true;
        press(map, stamp, cell, true);
        failed++;
    }
    return false;
}

/* Bends that start between two cells of the odd grid pack tightly, as in the puzzle's own maps. */
static bool may_grow(KitGrid map, HikeShape shape, int cell)
{
    return map.cells[cell] == '.' &&
           (shape != HIKE_BEND || (cell / map.columns + cell % map.columns) % 2);
}

void hike_wind(KitRandom *random, KitGrid map, HikeShape shape, int times, const int *cells,
               int count)
{
    const Stamp stamps[] = {turned_stamp(shape, 0), turned_stamp(shape, KIT_FLIP_ROWS),
                            turned_stamp(shape, KIT_TRANSPOSE),
                            turned_stamp(shape, KIT_TRANSPOSE | KIT_FLIP_ROWS)};
    /* Each stamp takes one cell off this list, and adds to it no more than the map gains. */
    int *waiting = kit_alloc(2 * (size_t)hike_area(map), sizeof *waiting), left = 0;

    for (int i = 0; i < (cells ? count : hike_area(map)); i++)
        if (may_grow(map, shape, cells ? cells[i] : i))
            waiting[left++] = cells ? cells[i] : i;
    kit_shuffle(random, waiting, (size_t)left, sizeof *waiting);
    while (left && times) {
        /* Mostly go on from the newest cells, so that corridors differ widely in length. */
        int oldest = left > 3 && kit_chance(random, 80) ? left - 3 : 0;
        int pick = kit_between(random, oldest, left - 1), cell = waiting[pick];
        int first = kit_between(random, 0, 3);
        waiting[pick] = waiting[--left];
        for (int turn = 0; turn < 4; turn++) {
            const Stamp *stamp = &stamps[(first + turn) % 4];
            if (!fits(map, stamp, cell))
                continue;
            press(map, stamp, cell, false);
            for (const Mark *mark = stamp->marks; mark < stamp->marks + stamp->count; mark++) {
                int opened = cell + mark->row * map.columns + mark->column;
                if (mark->letter == 'o' && may_grow(map, shape, opened))
                    waiting[left++] = opened;
            }
            times--;
            break;
        }
    }
}
