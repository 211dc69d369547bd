#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::vector<long long> values(1'000'000);
    long long x = 1;
    for (auto& value : values) value = x = x * 48271 % 2147483647;
    std::sort(values.begin(), values.end());
    long long hash = 0, close = 0;
    for (auto value : values) hash = (hash * 31 + value) % 1000000007;
    for (std::size_t i = 1; i < values.size(); i++) close += values[i] - values[i - 1] < 1000;
    std::cout << hash << ' ' << close << '\n';
}
