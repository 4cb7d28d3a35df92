#include "private.h"

#include <string.h>

FILE *kit_edit(KitEdits *edits)
{
    long index = edits->next++;

    if (index < edits->first || index - edits->first >= edits->count)
        return NULL;
    fputc('\0', edits->out); /* A NUL starts each input. */
    return edits->out;
}

void kit_edit_grid(KitEdits *edits, KitGrid grid, KitGridPrinter *print)
{
    FILE *out = kit_edit(edits);
    if (out)
        print(out, grid);
}

/* Runs overlap by half, and the last one ends at the edge, so that any margin can go. */
static void drop_runs(KitEdits *edits, KitGrid grid, KitGridPrinter *print, int run, int lines,
                      KitGrid (*drop)(KitGrid, int, int))
{
    int stride = (run + 1) / 2;

    for (int first = 0; run < lines && first + run < lines + stride; first += stride) {
        FILE *out = kit_edit(edits);
        if (out)
            print(out, drop(grid, first + run > lines ? lines - run : first, run));
    }
}

void kit_edit_drop_lines(KitEdits *edits, KitGrid grid, KitGridPrinter *print)
{
    int run = 1;

    while (run * 2 < grid.rows || run * 2 < grid.columns)
        run *= 2;
    for (; run; run /= 2) {
        drop_runs(edits, grid, print, run, grid.rows, kit_grid_drop_rows);
        drop_runs(edits, grid, print, run, grid.columns, kit_grid_drop_columns);
    }
}

void kit_edit_replace(KitEdits *edits, KitGrid grid, const char *from, char to,
                      KitGridPrinter *print)
{
    int *places = kit_alloc((size_t)grid.rows * (size_t)grid.columns, sizeof *places);
    int count = 0;

    for (const char *cell = grid.cells; (cell = strpbrk(cell, from)); cell++)
        if (*cell != to)
            places[count++] = (int)(cell - grid.cells);
    for (int run = count; run; run = run == 1 ? 0 : (run + 1) / 2) {
        for (int first = 0; first < count; first += run) {
            FILE *out = kit_edit(edits);
            if (!out)
                continue;
            KitGrid edited = kit_grid_copy(grid);
            for (int i = first; i < first + run && i < count; i++)
                edited.cells[places[i]] = to;
            print(out, edited);
        }
    }
}
