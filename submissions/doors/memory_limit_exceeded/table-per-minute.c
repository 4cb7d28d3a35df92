// Copies the table of distances for every minute and frees none: 128 KiB a move.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Table {
    int dist[64][64][8];
    struct Table *earlier;
} Table;

int R, C;
char g[64][64];
int qr[7200], qc[7200], qm[7200];
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};
Table first, *now = &first;

int main(void)
{
    int head = 0, tail = 0;
    if (scanf("%d %d", &R, &C) != 2)
        return 1;
    for (int r = 1; r <= R; r++)
        if (scanf("%30s", g[r] + 1) != 1)
            return 1;
    memset(first.dist, -1, sizeof first.dist);
    for (int r = 1; r <= R; r++)
        for (int c = 1; c <= C; c++)
            if (g[r][c] == 'S') {
                qr[tail] = r, qc[tail] = c, qm[tail++] = 0;
                first.dist[r][c][0] = 0;
            }
    for (int t = 1; head < tail; t++) {
        Table *next = malloc(sizeof *next);
        if (!next)
            return 1;
        *next = *now;
        next->earlier = now;
        now = next;
        for (int end = tail; head < end; head++)
            for (int i = 0; i < 4; i++) {
                int r = qr[head] + dr[i], c = qc[head] + dc[i], m = qm[head];
                char ch = g[r][c];
                if (ch == 'E') {
                    printf("%d\n", t);
                    return 0;
                }
                if (!ch || ch == '#' || (ch >= 'A' && ch <= 'C' && !(m >> (ch - 'A') & 1)))
                    continue;
                if (ch >= 'a')
                    m ^= 1 << (ch - 'a');
                if (now->dist[r][c][m] < 0) {
                    now->dist[r][c][m] = t;
                    qr[tail] = r, qc[tail] = c, qm[tail++] = m;
                }
            }
    }
    puts("-1");
    return 0;
}
