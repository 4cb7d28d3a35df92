/* Set cover. A greedy choice gives a first answer. Branch and bound then tries to beat it: it takes
 * the uncaught row that the fewest columns catch, tries each of those, and gives up a branch that
 * is no shorter than the best answer so far. */
#include "verify/cover.h"

#include "base/memory.h"

enum { EFFORT = 200 * 1000 * 1000 }; /* Cells looked at: under a second's work. */

typedef struct {
    const bool *catches;
    size_t rows, columns;
    size_t *options; /* For each row, how many columns catch it. */
    int *caught;     /* For each row, how many chosen columns do. */
    size_t *path, *best, best_count;
    int64_t effort;
} Search;

static bool is_open(const Search *search, size_t row)
{
    return search->options[row] && !search->caught[row];
}

static void choose(Search *search, size_t column, int change)
{
    for (size_t row = 0; row < search->rows; row++)
        search->caught[row] += change * search->catches[row * search->columns + column];
    search->effort -= (int64_t)search->rows;
}

static size_t hardest_open_row(const Search *search)
{
    size_t hardest = SIZE_MAX;

    for (size_t row = 0; row < search->rows; row++)
        if (is_open(search, row) &&
            (hardest == SIZE_MAX || search->options[row] < search->options[hardest]))
            hardest = row;
    return hardest;
}

static void start_greedily(Search *search)
{
    while (hardest_open_row(search) != SIZE_MAX) {
        size_t most = 0;
        for (size_t column = 0; column < search->columns; column++) {
            size_t gain = 0;
            for (size_t row = 0; row < search->rows; row++)
                gain += is_open(search, row) && search->catches[row * search->columns + column];
            if (gain > most)
                search->best[search->best_count] = column;
            most = MAX(most, gain);
        }
        choose(search, search->best[search->best_count++], 1);
    }
    memset(search->caught, 0, search->rows * sizeof *search->caught);
}

static void branch(Search *search, size_t depth)
{
    size_t row = hardest_open_row(search);

    if (row == SIZE_MAX) {
        memcpy(search->best, search->path, depth * sizeof *search->path);
        search->best_count = depth;
        return;
    }
    for (size_t column = 0;
         depth + 1 < search->best_count && column < search->columns && --search->effort > 0;
         column++) {
        if (!search->catches[row * search->columns + column])
            continue;
        search->path[depth] = column;
        choose(search, column, 1);
        branch(search, depth + 1);
        choose(search, column, -1);
    }
}

bool cover_find(const bool *catches, size_t rows, size_t columns, size_t *chosen, size_t *count)
{
    AUTO(Arena) arena = {0};
    Search search = {catches,
                     rows,
                     columns,
                     arena_allocate(&arena, rows, sizeof(size_t)),
                     arena_allocate(&arena, rows, sizeof(int)),
                     arena_allocate(&arena, rows, sizeof(size_t)),
                     arena_allocate(&arena, rows, sizeof(size_t)),
                     0,
                     EFFORT};

    for (size_t i = 0; i < rows * columns; i++)
        search.options[i / columns] += catches[i];
    start_greedily(&search);
    branch(&search, 0);
    *count = search.best_count;
    memcpy(chosen, search.best, *count * sizeof *chosen);
    return search.effort > 0;
}
