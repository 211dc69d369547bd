// Templates that most programs instantiate. They are instantiated here once, in a part of the
// standard library's header module that no program can include, and compiled with optimisation.
// A program that uses one skips both steps.
#pragma once

#include <algorithm>
#include <chrono>
#include <format>
#include <fstream>
#include <gg/_internal/call.hpp>
#include <iomanip>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <print>
#include <regex>
#include <set>
#include <sstream>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace gg::internal_::instances {

template <class Range>
void iterate(Range& range) {
    for (auto& item : range) (void)item;
    for (auto& item : std::as_const(range)) (void)item;
    Range made, copy = range, moved = std::move(copy);
    made = range;
    made = std::move(moved);
    (void)(range.size() + range.empty());
    range.clear();
}

template <class T>
void sequence(T item) {
    std::vector<T> items{item}, sized(1), filled(1, item), copied(items.begin(), items.end());
    iterate(items);
    items.push_back(item);
    items.push_back(T(item));
    items.emplace_back(item);
    items.reserve(1);
    items.resize(1);
    items.erase(items.begin());
    items.insert(items.begin(), item);
    items[0] = items.at(0) = items.front() = items.back() = std::as_const(items)[0];
    items.pop_back();
    std::sort(items.begin(), items.end());
    std::reverse(items.begin(), items.end());
    (void)std::find(items.begin(), items.end(), item);
}

template <class Set>
void set(typename Set::key_type key) {
    Set keys{key};
    iterate(keys);
    keys.insert(key);
    keys.erase(key);
    (void)(keys.contains(key) + keys.count(key) + (keys.find(key) == keys.end()));
}

template <class Map>
void map(typename Map::key_type key) {
    Map entries;
    iterate(entries);
    entries[key] = entries[typename Map::key_type(key)] = entries.at(key);
    entries.erase(key);
    (void)(entries.contains(key) + entries.count(key) + (entries.find(key) == entries.end()));
    std::vector<std::pair<typename Map::key_type, typename Map::mapped_type>> pairs(entries.begin(),
                                                                                    entries.end());
    iterate(pairs);
}

template <class... T>
void keyed_by_text() {
    (map<std::map<std::string, T>>({}), ...);
    (map<std::unordered_map<std::string, T>>({}), ...);
}

inline void containers() {
    sequence(std::string());
    sequence(int());
    sequence(std::size_t());
    sequence(double());
    keyed_by_text<int, std::size_t, std::string>();
    map<std::map<int, int>>(0);
    set<std::set<std::string>>({});
    set<std::unordered_set<std::string>>({});
    set<std::set<int>>(0);
}

inline void text(std::string s, std::string_view v, const char* p) {
    s = s + s + p + 'c' + std::string(v) + (p + s) + (s + p) + ('c' + s) + (s + 'c') +
        (p + (s + s));
    s = s + (s + s) + std::string(1, 'c') + s.substr(0, 1) + std::string(s.begin(), s.end());
    ((((s += s) += p) += v) += 'c') = v.substr(0, 1);
    iterate(s);
    (void)(s.find(s) + s.find(p) + s.find_first_of(p) + s.find_first_not_of(p) + v.find(v) +
           s.find_last_not_of(p) + s.starts_with(p) + s.ends_with(p) + s.contains(p) + v.find('c'));
    (void)((s == s) + (s == p) + (s < s) + (s > s) + (v == v) + (v == p));
}

inline void streams(std::string s, std::string_view v, const char* p, char c) {
    std::istringstream in(s), empty;
    std::ostringstream out;
    std::stringstream both(s), blank;
    std::ifstream file(s), other(p);
    in >> s >> c;
    std::getline(in, s);
    std::getline(in, s, c);
    out << s << v << p << c << std::setw(1) << std::setfill(c) << std::setprecision(1) << std::endl;
    s = out.str() + both.str();
    s = std::string(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
}

inline void formatting(std::string s, int i, std::size_t n, double d) {
    s = std::format("{}{}{}{}", s, i, n, d);
    std::format_to(std::back_inserter(s), "{}", s);
    std::print("{}", s);
    std::println("{}", s);
    std::println(std::cout, "{}", s);
}

inline void regular_expressions(std::string s, const char* p) {
    std::regex pattern(s), literal(p);
    std::smatch match;
    (void)(std::regex_search(s, match, pattern) + std::regex_match(s, match, pattern) +
           std::regex_search(s, pattern) + std::regex_match(s, pattern));
    s = std::regex_replace(s, pattern, p) + std::regex_replace(s, pattern, s) + match[0].str();
    for (std::sregex_iterator at(s.begin(), s.end(), pattern), end; at != end; ++at) s = at->str();
    for (std::sregex_token_iterator at(s.begin(), s.end(), pattern, -1), end; at != end; ++at)
        s = *at;
}

inline void times(std::chrono::sys_seconds time, std::chrono::year_month_day day) {
    (void)std::format("{}{}{}", time, day, std::chrono::zoned_time("", time));
}

inline void json(std::string s, std::istream& in, nlohmann::json value) {
    value = {nlohmann::json::parse(s), nlohmann::json::parse(in), s, 1, 1L, 1UL, 1.5, true, ""};
    value.push_back(value[s] = value.at(s) = value[0] = std::as_const(value)[s]);
    s = value.dump() + value.get<std::string>() + value.value(s, s);
    (void)(value.get<int>() + value.get<long>() + value.get<double>() + value.contains(s));
    iterate(value);
    for (auto& member : value.items()) s = member.key();
}

template <class... T>
void members(json_value& object) {
    ([&](T value) { put(object, "", value), take(object, "", value); }({}), ...);
}

inline void calls(json_value& object) {
    members<bool, std::int64_t, double, std::string, std::optional<bool>, std::optional<double>,
            std::optional<std::int64_t>, std::optional<std::string>, std::vector<std::string>>(
        object);
    put(object, "", std::string_view());
}

}  // namespace gg::internal_::instances
