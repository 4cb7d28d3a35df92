// No queue: each row of each door set is a bit mask, and a whole wave moves in one step.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static uint32_t plain[32], door[3][32], button[3][32], goal[32];
static uint32_t wave[8][32], next[8][32], seen[8][32];

int main(void)
{
    int rows, columns;
    if (scanf("%d %d", &rows, &columns) != 2)
        return 1;
    for (int r = 1; r <= rows; r++)
        for (int c = 0; c < columns; c++) {
            char ch;
            uint32_t bit = 1u << c;
            if (scanf(" %c", &ch) != 1)
                return 1;
            if (ch == 'S')
                wave[0][r] = seen[0][r] = bit;
            if (ch == 'E')
                goal[r] = bit;
            else if (ch >= 'a')
                button[ch - 'a'][r] |= bit;
            else if (ch >= 'A' && ch <= 'C')
                door[ch - 'A'][r] |= bit;
            else if (ch != '#')
                plain[r] |= bit;
        }
    for (int minute = 1, alive = 1; alive; minute++) {
        memset(next, 0, sizeof next);
        for (int open = 0; open < 8; open++)
            for (int r = 1; r <= rows; r++) {
                const uint32_t *w = wave[open];
                uint32_t near = w[r] << 1 | w[r] >> 1 | w[r - 1] | w[r + 1];
                if (near & goal[r]) {
                    printf("%d\n", minute);
                    return 0;
                }
                next[open][r] |= near & plain[r];
                for (int k = 0; k < 3; k++) {
                    next[open ^ (1 << k)][r] |= near & button[k][r];
                    if (open & (1 << k))
                        next[open][r] |= near & door[k][r];
                }
            }
        alive = 0;
        for (int open = 0; open < 8; open++)
            for (int r = 1; r <= rows; r++) {
                wave[open][r] = next[open][r] & ~seen[open][r];
                seen[open][r] |= wave[open][r];
                alive |= wave[open][r] != 0;
            }
    }
    puts("-1");
    return 0;
}
