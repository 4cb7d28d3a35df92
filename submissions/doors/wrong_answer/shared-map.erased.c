// A variant of shared-map: a switch turns its doors into floor for good, for every route.
#include <stdio.h>

int R, C;
char g[32][32];
int seen[32][32][8];
int qr[7200], qc[7200], qm[7200], qd[7200];
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};

void open_doors(int k)
{
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++)
            if (g[r][c] == 'A' + k)
                g[r][c] = '.';
}

int main(void)
{
    int head = 0, tail = 0;
    if (scanf("%d %d", &R, &C) != 2)
        return 1;
    for (int r = 0; r < R; r++) {
        if (scanf("%31s", g[r]) != 1)
            return 1;
        for (int c = 0; c < C; c++)
            if (g[r][c] == 'S') {
                qr[tail] = r, qc[tail++] = c;
                seen[r][c][0] = 1;
            }
    }
    for (; head < tail; head++) {
        int r = qr[head], c = qc[head];
        if (g[r][c] == 'E') {
            printf("%d\n", qd[head]);
            return 0;
        }
        for (int i = 0; i < 4; i++) {
            int nr = r + dr[i], nc = c + dc[i], m = qm[head];
            if (nr < 0 || nr >= R || nc < 0 || nc >= C)
                continue;
            char ch = g[nr][nc];
            if (ch == '#' || (ch >= 'A' && ch <= 'C'))
                continue;
            if (ch >= 'a' && ch <= 'c') {
                m ^= 1 << (ch - 'a');
                open_doors(ch - 'a');
            }
            if (seen[nr][nc][m])
                continue;
            seen[nr][nc][m] = 1;
            qr[tail] = nr, qc[tail] = nc, qm[tail] = m, qd[tail++] = qd[head] + 1;
        }
    }
    puts("-1");
    return 0;
}
