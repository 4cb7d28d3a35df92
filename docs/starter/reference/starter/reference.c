/* Starts with each floor cell as a room of its own, and joins neighbours. */
#include <stdio.h>
#include <stdlib.h>

enum { STRIDE = 52 };

static char map[STRIDE][STRIDE];
static int joined_to[STRIDE * STRIDE]; /* 0 for the cell that stands for its room. */

static int room_of(int cell)
{
    return joined_to[cell] ? joined_to[cell] = room_of(joined_to[cell]) : cell;
}

/* Returns how many rooms fewer there are. */
static int join(int a, int b)
{
    a = room_of(a);
    b = room_of(b);
    if (a != b)
        joined_to[a] = b;
    return a != b;
}

int main(void)
{
    int rooms = 0;

    if (!fgets(map[STRIDE - 1], STRIDE, stdin))
        return EXIT_FAILURE;
    for (int row = 1; scanf("%50s", map[row] + 1) == 1; row++) {
        for (int column = 1; map[row][column]; column++) {
            int cell = row * STRIDE + column;
            if (map[row][column] != '.')
                continue;
            rooms++;
            rooms -= map[row - 1][column] == '.' && join(cell, cell - STRIDE);
            rooms -= map[row][column - 1] == '.' && join(cell, cell - 1);
        }
    }
    printf("%d\n", rooms);
    return 0;
}
