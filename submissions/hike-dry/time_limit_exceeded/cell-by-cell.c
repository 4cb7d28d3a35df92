// Hint: a corridor offers no choice; measure each once and search over the junctions.
#include <stdio.h>
#include <string.h>

char g[150][150];
int R, C;
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};
int best = -1;

int is_open(int r, int c)
{
    return r >= 0 && r < R && c >= 0 && c < C && g[r][c] != '#';
}

void dfs(int r, int c, int steps)
{
    if (r == R - 1) {
        if (steps > best)
            best = steps;
        return;
    }
    g[r][c] = '#';
    for (int d = 0; d < 4; d++)
        if (is_open(r + dr[d], c + dc[d]))
            dfs(r + dr[d], c + dc[d], steps + 1);
    g[r][c] = '.';
}

int main(void)
{
    while (R < 141 && scanf("%149s", g[R]) == 1)
        R++;
    C = strlen(g[0]);
    dfs(0, strchr(g[0], '.') - g[0], 0);
    printf("%d\n", best);
    return 0;
}
