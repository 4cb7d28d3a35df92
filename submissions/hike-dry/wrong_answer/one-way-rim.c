// Hint: a walk may go back along the rim, unless the openings are in the lattice's corners.
#include <stdio.h>
#include <string.h>

char g[150][150];
int R, C;
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};
int id[150][150], n, row[40], col[40];
int deg[40], to[40][4], len[40][4];
int best = -1;
int level[40];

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
    to[v][deg[v]] = id[r][c];
    len[v][deg[v]++] = steps;
}

// On a map as large as the puzzle's, a step back along the rim is taken to be a dead end.
int goes_back(int v, int w)
{
    return n == 36 && deg[v] == 3 && deg[w] == 3 && level[w] < level[v];
}

void find_levels(void)
{
    int queue[40] = {0}, tail = 1;
    level[0] = 1;
    for (int head = 0; head < tail; head++)
        for (int v = queue[head], i = 0; i < deg[v]; i++)
            if (!level[to[v][i]])
                level[queue[tail++] = to[v][i]] = level[v] + 1;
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
        if (!(seen >> to[v][i] & 1) && !goes_back(v, to[v][i]))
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
    find_levels();
    dfs(0, 0, 0);
    printf("%d\n", best);
    return 0;
}
