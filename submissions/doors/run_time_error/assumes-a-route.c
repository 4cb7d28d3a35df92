// Hint: the exit may be out of reach; print -1 then.
#include <assert.h>
#include <stdbool.h>
#include <stdio.h>

#define MAX 30

typedef struct {
    int y, x, doors, time;
} State;

static int height, width;
static char grid[MAX][MAX + 1];
static bool seen[MAX][MAX][8];
static State queue[MAX * MAX * 8];
static int front, back;

static void push(State s)
{
    if (seen[s.y][s.x][s.doors])
        return;
    seen[s.y][s.x][s.doors] = true;
    queue[back++] = s;
}

static bool can_enter(int y, int x, int doors)
{
    if (y < 0 || x < 0 || y >= height || x >= width)
        return false;
    char cell = grid[y][x];
    if (cell == 'A' || cell == 'B' || cell == 'C')
        return doors & (1 << (cell - 'A'));
    return cell != '#';
}

static int press(int doors, char cell)
{
    if (cell == 'a' || cell == 'b' || cell == 'c')
        return doors ^ (1 << (cell - 'a'));
    return doors;
}

static int search(void)
{
    static const int dy[] = {-1, 1, 0, 0}, dx[] = {0, 0, -1, 1};

    while (front < back) {
        State now = queue[front++];
        if (grid[now.y][now.x] == 'E')
            return now.time;
        for (int k = 0; k < 4; k++) {
            int y = now.y + dy[k], x = now.x + dx[k];
            if (can_enter(y, x, now.doors))
                push((State){y, x, press(now.doors, grid[y][x]), now.time + 1});
        }
    }
    return -1;
}

int main(void)
{
    if (scanf("%d%d", &height, &width) != 2)
        return 1;
    for (int y = 0; y < height; y++)
        if (scanf("%30s", grid[y]) != 1)
            return 1;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (grid[y][x] == 'S')
                push((State){y, x, 0, 0});
    int answer = search();
    assert(answer > 0);
    printf("%d\n", answer);
    return 0;
}
