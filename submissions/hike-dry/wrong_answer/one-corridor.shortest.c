// A variant of one-corridor: of the corridors between two junctions, it keeps the shortest.
#include <stdio.h>
#include <string.h>

char g[150][150];
int R, C;
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};
int id[150][150], n, row[40], col[40];
int deg[40], to[40][4], len[40][4];
int best = -1;

int is_open(int r, int c)
{
    return r >= 0 && r < R && c >= 0 && c < C && g[r][c] != '#';
}

void add_node(int r, int c)
{
    row[n] = r, col[n] = c;
    id[r][c] = n++;
}

// Walk from node v in direction d to the next node, if there is one.
void follow(int v, int d)
{
    int r = row[v] + dr[d], c = col[v] + dc[d], steps = 1;
    if (!is_open(r, c))
        return;
    while (id[r][c] < 0) {
        int back = d ^ 1;
        for (d = 0; d < 4; d++)
            if (d != back && is_open(r + dr[d], c + dc[d]))
                break;
        if (d == 4)
            return;
        r += dr[d], c += dc[d], steps++;
    }
    int i = 0;
    while (i < deg[v] && to[v][i] != id[r][c])
        i++;
    if (i == deg[v])
        deg[v]++;
    else if (len[v][i] < steps)
        return;
    to[v][i] = id[r][c];
    len[v][i] = steps;
}

void dfs(int v, unsigned long long seen, int steps)
{
    if (v == 1) {
        if (steps > best)
            best = steps;
        return;
    }
    seen |= 1ULL << v;
    for (int i = 0; i < deg[v]; i++)
        if (!(seen >> to[v][i] & 1))
            dfs(to[v][i], seen, steps + len[v][i]);
}

int main(void)
{
    while (R < 141 && scanf("%149s", g[R]) == 1)
        R++;
    C = strlen(g[0]);
    int start = strchr(g[0], '.') - g[0], end = strchr(g[R - 1], '.') - g[R - 1];
    memset(id, -1, sizeof id);
    add_node(0, start);
    add_node(R - 1, end);
    for (int r = 1; r < R - 1; r++)
        for (int c = 1; c < C - 1; c++) {
            int ways = 0;
            for (int d = 0; d < 4; d++)
                ways += is_open(r + dr[d], c + dc[d]);
            if (is_open(r, c) && ways >= 3)
                add_node(r, c);
        }
    for (int v = 0; v < n; v++)
        for (int d = 0; d < 4; d++)
            follow(v, d);
    dfs(0, 0, 0);
    printf("%d\n", best);
    return 0;
}
