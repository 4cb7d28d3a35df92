#include <stdio.h>

int rows, cols;
char g[50][51];

void fill(int r, int c)
{
    if (r < 0 || r >= rows || c < 0 || c >= cols || g[r][c] != '.')
        return;
    g[r][c] = '#';
    fill(r - 1, c);
    fill(r + 1, c);
    fill(r, c - 1);
    fill(r, c + 1);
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
