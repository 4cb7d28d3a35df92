// Hint: closed doors never block; if the test is m >> k & 1 == 0, == binds tighter than &.
#include <iostream>
#include <queue>
#include <string>
#include <tuple>
#include <vector>
using namespace std;

bool visited[30][30][8];

int main()
{
    int n, m;
    cin >> n >> m;
    vector<string> s(n);
    for (auto &row : s)
        cin >> row;

    queue<tuple<int, int, int, int>> q;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            if (s[i][j] == 'S') {
                q.emplace(i, j, 0, 0);
                visited[i][j][0] = true;
            }

    const pair<int, int> moves[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    while (!q.empty()) {
        auto [i, j, mask, steps] = q.front();
        q.pop();
        if (s[i][j] == 'E') {
            cout << steps << endl;
            return 0;
        }
        for (auto [di, dj] : moves) {
            int x = i + di, y = j + dj, next = mask;
            if (x < 0 || x >= n || y < 0 || y >= m || s[x][y] == '#')
                continue;
            char c = s[x][y];
            if ('A' <= c && c <= 'C' && mask >> (c - 'A') & 1 == 0)
                continue;
            if ('a' <= c && c <= 'c')
                next ^= 1 << (c - 'a');
            if (visited[x][y][next])
                continue;
            visited[x][y][next] = true;
            q.emplace(x, y, next, steps + 1);
        }
    }
    cout << -1 << endl;
}
