// Hint: cells that touch only at a corner are not connected.
#include <stdio.h>

int rows, cols;
char g[50][51];

void fill(int r, int c)
{
    if (r < 0 || r >= rows || c < 0 || c >= cols || g[r][c] != '.')
        return;
    g[r][c] = '#';
    for (int dr = -1; dr <= 1; dr++)
        for (int dc = -1; dc <= 1; dc++)
            fill(r + dr, c + dc);
}

int main(void)
{
    int rooms = 0;
    scanf("%d %d", &rows, &cols);
    for (int r = 0; r < rows; r++)
        scanf("%s", g[r]);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (g[r][c] == '.') {
                rooms++;
                fill(r, c);
            }
    printf("%d\n", rooms);
    return 0;
}
