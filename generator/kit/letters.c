/* Strings and grids. */
#include "shapes.h"

/* Drawn once for a string, with the alphabet's ends more often than their share. */
static void draw_few(KitRandom *random, const char *letters, char few[4])
{
    int last = (int)strlen(letters) - 1, count = kit_between(random, 2, 3);
    int style = kit_between(random, 0, 3), start = style < 2    ? 0
                                                   : style == 2 ? last
                                                                : kit_between(random, 0, last);

    for (int i = 0; i < 4; i++)
        few[i] = i < count ? letters[(start + i) % (last + 1)] : '\0';
}

static void fill_fibonacci(char *text, size_t length, const char *few)
{
    for (size_t read = 0, written = 0; written < length; read++) {
        text[written++] = few[0];
        if (text[read] == few[0] && written < length)
            text[written++] = few[1];
    }
}

void kit_string(KitRandom *random, const char *shape, char *text, size_t length,
                const char *letters)
{
    int number = kit_shape_number(random, KIT_STRINGS, shape), last = (int)strlen(letters) - 1;
    size_t period = (size_t)kit_log_between(random, 2, GREATER(2, kit_root((int64_t)length)));
    char few[4];

    draw_few(random, letters, few);
    for (size_t i = 0; i < length; i++) {
        if (number == STRING_ALL_LETTERS)
            text[i] = letters[kit_between(random, 0, last)];
        else if (number == STRING_ONE_LETTER || number == STRING_ONE_ODD)
            text[i] = few[0];
        else if (number == STRING_THUE_MORSE)
            text[i] = letters[LESSER(__builtin_parityll(i), last)];
        else if (number == STRING_PERIODIC && i >= period)
            text[i] = text[i - period];
        else if (number == STRING_PALINDROME && 2 * i >= length)
            text[i] = text[length - 1 - i];
        else if (number == STRING_RUNS && i && kit_between(random, 0, (int)period))
            text[i] = text[i - 1];
        else
            text[i] = kit_pick(random, few);
    }
    if (number == STRING_FIBONACCI)
        fill_fibonacci(text, length, few);
    const size_t places[] = {length - 1, 0, length / 2};
    if (number == STRING_ONE_ODD && length)
        text[places[kit_between(random, 0, 2)]] = few[1];
}

/* The sidewinder maze: each row's rooms are joined into runs, and each run opens one wall upwards.
 */
static void carve_maze(KitRandom *random, KitGrid grid, char floor)
{
    for (int row = 0; row < grid.rows; row += 2)
        for (int column = 0, start = 0; column < grid.columns; column += 2) {
            KIT_AT(grid, row, column) = floor;
            if (column + 2 < grid.columns && (!row || kit_chance(random, 65))) {
                KIT_AT(grid, row, column + 1) = floor;
            } else if (row) {
                KIT_AT(grid, row - 1, 2 * kit_between(random, start / 2, column / 2)) = floor;
                start = column + 2;
            }
        }
}

static bool is_wall(int shape, KitGrid grid, int row, int column)
{
    if (shape == GRID_CORRIDOR)
        return row % 2 && column != (row % 4 == 1 ? grid.columns - 1 : 0);
    return shape == GRID_MAZE || shape == GRID_FILLED ||
           (shape == GRID_CHECKERED && (row + column) % 2);
}

void kit_grid_fill(KitRandom *random, const char *shape, KitGrid grid, const char *letters)
{
    int number = kit_shape_number(random, KIT_GRIDS, shape),
        count = LESSER((int)strlen(letters), 256), weights[256];
    char floor = strchr(letters, '.') ? '.' : letters[0];
    char wall =
        strchr(letters, '#') && floor != '#' ? '#' : letters[letters[0] == floor && count > 1];
    bool has_layout = number == GRID_MAZE || number == GRID_CORRIDOR;
    int share = number == GRID_SCATTERED
                    ? 100
                    : (int)kit_log_between(random, 0, 40); /* Of the cells that are drawn. */

    if (number == GRID_FILLED)
        wall = kit_pick(random, letters);
    /* Each letter is absent, sparse or dense. */
    for (int i = 0; i < count; i++)
        weights[i] = kit_chance(random, 35) || (has_layout && letters[i] == wall)
                         ? 0
                         : 1 << kit_between(random, 0, 4);
    weights[strchr(letters, floor) - letters] += 1;
    for (int row = 0; row < grid.rows; row++)
        for (int column = 0; column < grid.columns; column++)
            KIT_AT(grid, row, column) = is_wall(number, grid, row, column) ? wall : floor;
    if (number == GRID_MAZE)
        carve_maze(random, grid, floor);
    for (char *cell = grid.cells;
         share && cell < grid.cells + (size_t)grid.rows * (size_t)grid.columns; cell++)
        if (!(has_layout && *cell == wall) && kit_chance(random, share))
            *cell = letters[kit_weighted(random, weights, count)];
}
