// A stream stops reading a floating-point number at the first letter that cannot continue it.
#pragma once

_LIBCPP_BEGIN_NAMESPACE_STD

// libc++ takes every letter of a hexadecimal float, and then fails on "10px" and "98.6F".
inline bool __ends_decimal(char __next, char __exponent, const char* __read, const char* __end) {
    if (__next <= '9') return false;
    while (__read != __end && *__read < '0') ++__read;
    return __read == __end || __exponent != 'E' || (__next != 'e' && __next != 'E');
}

_LIBCPP_END_NAMESPACE_STD
