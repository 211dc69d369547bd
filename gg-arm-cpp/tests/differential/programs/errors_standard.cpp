#include <any>
#include <cstdio>
#include <filesystem>
#include <format>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

template <class Error>
void expect(const char* name, auto action) {
    try {
        action();
        std::printf("%s: nothing\n", name);
    } catch (const Error&) {
        std::printf("%s: caught\n", name);
    }
}

int main() {
    expect<std::out_of_range>("at", [] { return std::vector<int>(1).at(1); });
    expect<std::out_of_range>("key", [] { return std::map<int, int>().at(1); });
    expect<std::out_of_range>("substr", [] { return std::string("a").substr(2); });
    expect<std::out_of_range>("stoi", [] { return std::stoi("99999999999"); });
    expect<std::invalid_argument>("stod", [] { return std::stod("none"); });
    expect<std::bad_optional_access>("optional", [] { return std::optional<int>().value(); });
    expect<std::bad_variant_access>("variant",
                                    [] { return std::get<1>(std::variant<int, char>()); });
    expect<std::bad_any_cast>("any", [] { return std::any_cast<int>(std::any('c')); });
    expect<std::format_error>("format", [] { return std::vformat("{", std::make_format_args()); });
    static std::vector<char> kept;  // An optimiser may drop an allocation that nothing uses.
    expect<std::bad_alloc>("new", [] { return kept.resize(1L << 55), 0; });
    expect<std::filesystem::filesystem_error>("size",
                                              [] { return std::filesystem::file_size("absent"); });
    int failures = 0;
    for (int i = 0; i < 20000; i++) try {
            std::stoi("x");
        } catch (const std::invalid_argument&) {
            failures++;
        }
    std::printf("%d\n", failures);
}
