// Hint: all routes in the queue share one map; keep the open doors in each state instead.
#include <stdio.h>
#include <string.h>

int R, C;
char g[32][32];
int dist[32][32];
int qr[7200], qc[7200];
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};

/* Open doors are written as 1, 2 and 3. */
void flip(int k)
{
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++) {
            if (g[r][c] == 'A' + k)
                g[r][c] = '1' + k;
            else if (g[r][c] == '1' + k)
                g[r][c] = 'A' + k;
        }
}

int main(void)
{
    int head = 0, tail = 0;
    if (scanf("%d %d", &R, &C) != 2)
        return 1;
    memset(dist, -1, sizeof dist);
    for (int r = 0; r < R; r++) {
        if (scanf("%31s", g[r]) != 1)
            return 1;
        for (int c = 0; c < C; c++)
            if (g[r][c] == 'S') {
                qr[tail] = r, qc[tail++] = c;
                dist[r][c] = 0;
            }
    }
    while (head < tail) {
        int r = qr[head], c = qc[head++];
        int d = dist[r][c];
        if (g[r][c] == 'E') {
            printf("%d\n", d);
            return 0;
        }
        if (g[r][c] >= 'a' && g[r][c] <= 'c')
            flip(g[r][c] - 'a');
        for (int i = 0; i < 4; i++) {
            int nr = r + dr[i], nc = c + dc[i];
            if (nr < 0 || nr >= R || nc < 0 || nc >= C)
                continue;
            char ch = g[nr][nc];
            if (ch == '#' || (ch >= 'A' && ch <= 'C'))
                continue;
            if (dist[nr][nc] != -1)
                continue;
            dist[nr][nc] = d + 1;
            qr[tail] = nr, qc[tail++] = nc;
        }
    }
    puts("-1");
    return 0;
}
