#include "gauntlet/kit.h"

#include <string.h>

const int KIT_ROW_STEP[4] = {-1, 1, 0, 0};
const int KIT_COLUMN_STEP[4] = {0, 0, -1, 1};

KitGrid kit_grid(int rows, int columns, char fill)
{
    if (rows < 0 || columns < 0 || (long)rows * columns > INT32_MAX)
        kit_fail("a grid cannot be %d by %d", rows, columns);
    size_t area = (size_t)rows * (size_t)columns;
    KitGrid grid = {rows, columns, kit_alloc(area + 1, 1)};
    memset(grid.cells, fill, area);
    return grid;
}

KitGrid kit_grid_copy(KitGrid grid)
{
    return kit_grid_crop(grid, 0, 0, grid.rows, grid.columns);
}

bool kit_grid_inside(KitGrid grid, int row, int column)
{
    return row >= 0 && row < grid.rows && column >= 0 && column < grid.columns;
}

int kit_grid_find(KitGrid grid, char letter)
{
    const char *cell = strchr(grid.cells, letter);
    return cell && letter ? (int)(cell - grid.cells) : -1;
}

int kit_grid_count(KitGrid grid, const char *letters)
{
    int count = 0;
    for (const char *cell = grid.cells; (cell = strpbrk(cell, letters)); cell++)
        count++;
    return count;
}

void kit_grid_paste(KitGrid grid, KitGrid piece, int top, int left)
{
    int from = left < 0 ? -left : 0;
    int to = piece.columns < grid.columns - left ? piece.columns : grid.columns - left;

    for (int row = 0; row < piece.rows && from < to; row++)
        if (top + row >= 0 && top + row < grid.rows)
            memmove(&KIT_AT(grid, top + row, left + from), &KIT_AT(piece, row, from),
                    (size_t)(to - from));
}

KitGrid kit_grid_crop(KitGrid grid, int top, int left, int rows, int columns)
{
    if (top < 0 || left < 0 || rows > grid.rows - top || columns > grid.columns - left)
        kit_fail("kit_grid_crop: the part lies outside the grid");
    KitGrid part = kit_grid(rows, columns, ' ');
    kit_grid_paste(part, grid, -top, -left);
    return part;
}

KitGrid kit_grid_drop_rows(KitGrid grid, int first, int count)
{
    KitGrid rest = kit_grid_crop(grid, count, 0, grid.rows - count, grid.columns);
    kit_grid_paste(rest, kit_grid_crop(grid, 0, 0, first, grid.columns), 0, 0);
    return rest;
}

KitGrid kit_grid_drop_columns(KitGrid grid, int first, int count)
{
    KitGrid rest = kit_grid_crop(grid, 0, count, grid.rows, grid.columns - count);
    kit_grid_paste(rest, kit_grid_crop(grid, 0, 0, grid.rows, first), 0, 0);
    return rest;
}

KitGrid kit_grid_turn(KitGrid grid, int symmetry)
{
    bool transpose = symmetry & KIT_TRANSPOSE;
    KitGrid turned =
        kit_grid(transpose ? grid.columns : grid.rows, transpose ? grid.rows : grid.columns, ' ');

    for (int row = 0; row < grid.rows; row++) {
        int down = symmetry & KIT_FLIP_ROWS ? grid.rows - 1 - row : row;
        for (int column = 0; column < grid.columns; column++) {
            int across = symmetry & KIT_FLIP_COLUMNS ? grid.columns - 1 - column : column;
            int to = transpose ? across * grid.rows + down : down * grid.columns + across;
            turned.cells[to] = KIT_AT(grid, row, column);
        }
    }
    return turned;
}

KitGrid kit_grid_maze(KitRandom *random, int rows, int columns, char wall, char floor)
{
    if (rows < 1 || columns < 1 || wall == floor)
        kit_fail("kit_grid_maze: a maze needs a cell and two different letters");
    KitGrid grid = kit_grid(rows, columns, wall);
    int *trail = kit_alloc((size_t)(rows / 2 + 1) * (size_t)(columns / 2 + 1), sizeof *trail);
    int depth = 1;

    trail[0] = kit_between(random, 0, (rows - 1) / 2) * 2 * columns;
    trail[0] += kit_between(random, 0, (columns - 1) / 2) * 2;
    grid.cells[trail[0]] = floor;
    while (depth) {
        int here = trail[depth - 1], steps[4], count = 0;
        for (int way = 0; way < 4; way++) {
            int row = here / columns + 2 * KIT_ROW_STEP[way];
            int column = here % columns + 2 * KIT_COLUMN_STEP[way];
            if (kit_grid_inside(grid, row, column) && KIT_AT(grid, row, column) == wall)
                steps[count++] = KIT_ROW_STEP[way] * columns + KIT_COLUMN_STEP[way];
        }
        if (!count) {
            depth--;
            continue;
        }
        int step = steps[kit_between(random, 0, count - 1)];
        grid.cells[here + step] = grid.cells[here + 2 * step] = floor;
        trail[depth++] = here + 2 * step;
    }
    return grid;
}

void kit_grid_print(FILE *out, KitGrid grid)
{
    for (int row = 0; row < grid.rows; row++) {
        fwrite(&KIT_AT(grid, row, 0), 1, (size_t)grid.columns, out);
        fputc('\n', out);
    }
}

void kit_grid_print_sized(FILE *out, KitGrid grid)
{
    fprintf(out, "%d %d\n", grid.rows, grid.columns);
    kit_grid_print(out, grid);
}
