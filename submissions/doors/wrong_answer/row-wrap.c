// Hint: in a flat array, one step past the end of a row lands in the next row; check the column.
#include <stdio.h>
#include <string.h>

/* Cells are numbered row by row; a state is cell * 8 + mask. */
char a[901], vis[7200];
int cur[7200], nxt[7200];

int main(void)
{
    int n, m, cnt = 1, ways[4];
    if (scanf("%d %d", &n, &m) != 2)
        return 1;
    for (int i = 0; i < n * m; i++)
        if (scanf(" %c", a + i) != 1)
            return 1;
    ways[0] = -m, ways[1] = m, ways[2] = -1, ways[3] = 1;
    cur[0] = (int)(strchr(a, 'S') - a) * 8;
    vis[cur[0]] = 1;
    for (int t = 0; cnt; t++) {
        int added = 0;
        for (int i = 0; i < cnt; i++) {
            int p = cur[i] / 8, mask = cur[i] % 8;
            if (a[p] == 'E') {
                printf("%d\n", t);
                return 0;
            }
            for (int d = 0; d < 4; d++) {
                int q = p + ways[d], k = mask;
                if (q < 0 || q >= n * m || a[q] == '#')
                    continue;
                if (strchr("ABC", a[q]) && (mask & 1 << (a[q] - 'A')) == 0)
                    continue;
                if (strchr("abc", a[q]))
                    k ^= 1 << (a[q] - 'a');
                if (!vis[q * 8 + k]) {
                    vis[q * 8 + k] = 1;
                    nxt[added++] = q * 8 + k;
                }
            }
        }
        memcpy(cur, nxt, added * sizeof(int));
        cnt = added;
    }
    printf("-1\n");
    return 0;
}
