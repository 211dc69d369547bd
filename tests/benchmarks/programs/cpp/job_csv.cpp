#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

int main() {
    std::ifstream file("sales.csv");
    std::map<std::string, long long> totals;
    for (std::string line; std::getline(file, line);) {
        std::istringstream row(line);
        std::vector<std::string> fields;
        for (std::string field; std::getline(row, field, ',');) fields.push_back(field);
        totals[fields[2]] += std::stoll(fields[4]) * std::stoll(fields[5]);
    }
    long long sum = 0;
    for (const auto& [region, total] : totals) sum += total;
    std::cout << totals.size() << ' ' << sum << '\n';
}
