// Hint: closed doors never block; if the test is m >> k & 1 == 0, == binds tighter than &.
#include <stdio.h>
#include <string.h>

int R, C;
char g[32][32];
int dist[32][32][8];
int qr[7200], qc[7200], qm[7200];
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};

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
                qr[tail] = r, qc[tail] = c, qm[tail++] = 0;
                dist[r][c][0] = 0;
            }
    }
    while (head < tail) {
        int r = qr[head], c = qc[head], m = qm[head++];
        int d = dist[r][c][m];
        if (g[r][c] == 'E') {
            printf("%d\n", d);
            return 0;
        }
        for (int i = 0; i < 4; i++) {
            int nr = r + dr[i], nc = c + dc[i], nm = m;
            if (nr < 0 || nr >= R || nc < 0 || nc >= C)
                continue;
            char ch = g[nr][nc];
            if (ch == '#')
                continue;
            if (ch >= 'A' && ch <= 'C') {
                int k = ch - 'A';
                if (m >> k & 1 == 0)
                    continue;
            }
            if (ch >= 'a' && ch <= 'c')
                nm ^= 1 << (ch - 'a');
            if (dist[nr][nc][nm] != -1)
                continue;
            dist[nr][nc][nm] = d + 1;
            qr[tail] = nr, qc[tail] = nc, qm[tail++] = nm;
        }
    }
    puts("-1");
    return 0;
}
