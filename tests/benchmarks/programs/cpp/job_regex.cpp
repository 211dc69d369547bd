#include <fstream>
#include <iostream>
#include <regex>
#include <string>

int main() {
    std::ifstream file("sales.csv");
    const std::regex pattern(R"(T(\d\d):\d\d:\d\dZ,region(\d+),)");
    long long sum = 0;
    std::smatch match;
    for (std::string line; std::getline(file, line);)
        if (std::regex_search(line, match, pattern))
            sum += std::stoi(match[1]) + std::stoi(match[2]);
    std::cout << sum << '\n';
}
