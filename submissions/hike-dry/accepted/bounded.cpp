// Branch and bound: no junction can add more than its longest corridor.
#include <algorithm>
#include <bitset>
#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;

string grid;
int width, best = -1;
vector<vector<pair<int, int>>> edges;
vector<int> longest;
bitset<64> seen;

vector<int> around(int cell)
{
    vector<int> cells;
    for (int next : {cell - width, cell + width, cell - 1, cell + 1})
        if (next >= 0 && next < (int)grid.size() && grid[next] != '#')
            cells.push_back(next);
    return cells;
}

void search(int node, int steps, int hope)
{
    if (node == (int)edges.size() - 1) {
        best = max(best, steps);
        return;
    }
    if (steps + hope <= best)
        return;
    seen[node] = true;
    for (auto [next, length] : edges[node])
        if (!seen[next])
            search(next, steps + length, hope - longest[node]);
    seen[node] = false;
}

int main()
{
    for (string line; cin >> line; grid += line)
        width = line.size();

    // In reading order, so the start comes first and the end last.
    map<int, int> nodes;
    for (int cell = 0, size = grid.size(); cell < size; cell++)
        if (grid[cell] != '#' && (cell < width || cell >= size - width || around(cell).size() > 2))
            nodes.insert({cell, (int)nodes.size()});

    edges.resize(nodes.size());
    longest.resize(nodes.size());
    int hope = 0;
    for (auto [origin, node] : nodes) {
        for (int cell : around(origin)) {
            int previous = origin, length = 1;
            for (vector<int> ways; (ways = around(cell)).size() == 2; length++) {
                int next = ways[0] + ways[1] - previous;
                previous = cell;
                cell = next;
            }
            if (nodes.count(cell)) {
                edges[node].push_back({nodes[cell], length});
                longest[node] = max(longest[node], length);
            }
        }
        hope += longest[node];
    }
    search(0, 0, hope);
    cout << best << "\n";
}
