// A tree with queries, written as generators for testlib are: vectors, a shuffle and streams.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <vector>

int main(int, char **arguments)
{
    const int n = std::stoi(arguments[1]);
    std::mt19937 random(n);
    auto next = [&](int low, int high) {
        return std::uniform_int_distribution<int>(low, high)(random);
    };
    std::vector<int> labels(n);
    std::vector<std::pair<int, int>> edges;

    std::iota(labels.begin(), labels.end(), 1);
    std::shuffle(labels.begin(), labels.end(), random);
    for (int i = 1; i < n; i++) {
        edges.emplace_back(labels[i], labels[next(0, i - 1)]);
        if (next(0, 1))
            std::swap(edges.back().first, edges.back().second);
    }
    std::shuffle(edges.begin(), edges.end(), random);
    std::cout << n << ' ' << n << '\n';
    for (auto [u, v] : edges)
        std::cout << u << ' ' << v << ' ' << next(1, 1000000000) << '\n';
    for (int i = 0; i < n; i++)
        std::cout << next(1, n) << ' ' << next(1, n) << '\n';
}
