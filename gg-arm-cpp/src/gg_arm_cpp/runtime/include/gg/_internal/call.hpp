// Gives the rendered SDK its call across the membrane, and each type's JSON form.
#pragma once

#include <gg/api_error.hpp>
#include <gg/json_value.hpp>
#include <gg/name_or_function.hpp>
#include <optional>
#include <utility>

namespace gg::internal_ {

// Gives the call's result, or throws `api_error`.
json_value call(const char* operation, const json_value& arguments);

json_value empty_object();

// A value of an enum. The SDK has a table of them, in the order of the enumerators.
struct enum_value {
    const char* text;
    std::size_t size;
};
std::string_view enum_text(const enum_value* values, std::size_t count, int index);
int enum_index(const enum_value* values, std::size_t count, const json_value& value);

// The SDK specializes this for its records and enums.
template <class T>
struct codec;

template <class T>
void put(json_value& object, const char* key, const T& value) {
    object[key] = codec<T>::encode(value);
}

template <class T>
void put(json_value& object, const char* key, const std::optional<T>& value) {
    if (value) put(object, key, *value);
}

template <class T>
void take(json_value& object, const char* key, T& value) {
    value = codec<T>::decode(object[key]);
}

template <>
struct codec<bool> {
    static json_value encode(bool value) { return value; }
    static bool decode(json_value& value) { return value.as_bool(); }
};

template <>
struct codec<std::int64_t> {
    static json_value encode(std::int64_t value) { return value; }
    static std::int64_t decode(json_value& value) { return value.as_int(); }
};

template <>
struct codec<double> {
    static json_value encode(double value) { return value; }
    static double decode(json_value& value) { return value.as_double(); }
};

template <>
struct codec<std::string> {
    static json_value encode(std::string_view value) { return value; }
    static std::string decode(json_value& value) { return std::move(value.as_string()); }
};

template <>
struct codec<std::string_view> : codec<std::string> {};

template <>
struct codec<name_or_function> {
    static json_value encode(const name_or_function& value) { return value.key(); }
};

template <>
struct codec<json_value> {
    static json_value encode(const json_value& value) { return value; }
    static json_value decode(json_value& value) { return std::move(value); }
};

template <class T>
struct codec<std::optional<T>> {
    static json_value encode(const std::optional<T>& value) {
        return value ? codec<T>::encode(*value) : nullptr;
    }
    static std::optional<T> decode(json_value& value) {
        if (value.is_null()) return std::nullopt;
        return std::optional<T>(std::in_place, codec<T>::decode(value));
    }
};

template <class T>
struct codec<std::vector<T>> {
    static json_value encode(const std::vector<T>& values) {
        json_value::array items;
        for (const T& value : values) items.push_back(codec<T>::encode(value));
        return items;
    }
    static std::vector<T> decode(json_value& value) {
        std::vector<T> values;
        for (json_value& item : value.as_array()) values.push_back(codec<T>::decode(item));
        return values;
    }
};

template <class T>
struct codec<std::map<std::string, T>> {
    static json_value encode(const std::map<std::string, T>& values) {
        json_value members = empty_object();
        for (const auto& [key, value] : values) members[key] = codec<T>::encode(value);
        return members;
    }
    static std::map<std::string, T> decode(json_value& value) {
        std::map<std::string, T> values;
        for (auto& [key, member] : value.as_object()) values.emplace(key, codec<T>::decode(member));
        return values;
    }
};

}  // namespace gg::internal_
