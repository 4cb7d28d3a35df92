#include <iostream>
#include <numeric>
#include <vector>

int main()
{
    int count = 0;
    std::cin >> count;
    std::vector<long> values(count);
    for (long &value : values)
        std::cin >> value;
    std::cout << std::accumulate(values.begin(), values.end(), 0L) << std::endl;
}
