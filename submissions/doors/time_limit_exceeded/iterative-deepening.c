// Tries each time limit in turn from scratch, so the work grows with the square of the answer.
#include <stdio.h>
#include <string.h>

int R, C;
char g[32][33];
int when[32][32][8];
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};

/* Returns 1 if the exit is reached in time, -1 if it never will be, and 0 otherwise. */
int attempt(int limit)
{
    memset(when, -1, sizeof when);
    for (int r = 1; r <= R; r++)
        for (int c = 1; c <= C; c++)
            if (g[r][c] == 'S')
                when[r][c][0] = 0;
    for (int t = 0; t < limit; t++) {
        int moved = 0;
        for (int m = 0; m < 8; m++)
            for (int r = 1; r <= R; r++)
                for (int c = 1; c <= C; c++) {
                    if (when[r][c][m] != t)
                        continue;
                    for (int i = 0; i < 4; i++) {
                        int nr = r + dr[i], nc = c + dc[i], nm = m;
                        char ch = g[nr][nc];
                        if (ch == 'E')
                            return 1;
                        if (!ch || ch == '#' || (ch >= 'A' && ch <= 'C' && !(m >> (ch - 'A') & 1)))
                            continue;
                        if (ch >= 'a')
                            nm ^= 1 << (ch - 'a');
                        if (when[nr][nc][nm] < 0) {
                            when[nr][nc][nm] = t + 1;
                            moved = 1;
                        }
                    }
                }
        if (!moved)
            return -1;
    }
    return 0;
}

int main(void)
{
    if (scanf("%d %d", &R, &C) != 2)
        return 1;
    for (int r = 1; r <= R; r++)
        if (scanf("%30s", g[r] + 1) != 1)
            return 1;
    int limit = 0, result = 0;
    while (!result)
        result = attempt(++limit);
    printf("%d\n", result > 0 ? limit : -1);
    return 0;
}
