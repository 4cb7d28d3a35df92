// Its validator, which reads as testlib does: a letter at a time, each token into a string.
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

static void require(bool holds)
{
    if (!holds)
        std::exit(1);
}

static int read_int(long long low, long long high, int separator)
{
    std::string token;
    int letter;

    while ((letter = std::getchar()) >= '0' && letter <= '9')
        token += static_cast<char>(letter);
    require(letter == separator && !token.empty() && token.size() < 19 && token[0] != '0');
    const long long value = std::stoll(token);
    require(low <= value && value <= high);
    return static_cast<int>(value);
}

int main()
{
    const int n = read_int(1, 200000, ' '), queries = read_int(1, 200000, '\n');
    std::vector<int> leaders(n + 1);
    auto leader = [&](int vertex) {
        while (leaders[vertex] != vertex)
            vertex = leaders[vertex] = leaders[leaders[vertex]];
        return vertex;
    };

    std::iota(leaders.begin(), leaders.end(), 0);
    for (int i = 1; i < n; i++) {
        const int u = leader(read_int(1, n, ' ')), v = leader(read_int(1, n, ' '));
        read_int(1, 1000000000, '\n');
        require(u != v);
        leaders[u] = v;
    }
    for (int i = 0; i < queries; i++) {
        read_int(1, n, ' ');
        read_int(1, n, '\n');
    }
    require(std::getchar() == EOF);
}
