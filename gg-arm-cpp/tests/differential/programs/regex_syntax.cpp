#include <iostream>
#include <regex>
#include <string>

int main() {
    std::string text = "[INFO] a]] {a} _ x123 <a> q-1.5";
    for (auto pattern : {R"(\[(\w+)\] )", R"(\{(\w)\})", "{a}", "a)", R"(\_)", R"(\<a\>)",
                         R"(\d+?)", R"([^\W_]+)", R"([\w.-]+$)", R"(\ba\b.)"}) {
        try {
            std::smatch match;
            bool found = std::regex_search(text, match, std::regex(pattern));
            std::cout << pattern << ' ' << found << ' ' << match.str() << '\n';
        } catch (const std::regex_error&) {
            std::cout << pattern << " is refused\n";
        }
    }
}
