"""Spells the table's names in C++."""

from __future__ import annotations

from gg_core.arm import Naming

_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
    nullptr operator or or_eq private protected public register reinterpret_cast requires return
    short signed sizeof static static_assert static_cast struct switch template this thread_local
    throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t
    while xor xor_eq
"""
# These are the standard headers' lower-case macros. A test compares them with clang's own list.
_MACROS = """
    alloca assert d_fileno loff_t math_errhandling offsetof pthread_cleanup_pop pthread_cleanup_push
    st_atime st_ctime st_mtime strdupa timeradd timerclear timercmp timerisset timersub va_arg
    va_copy va_end va_start
"""
_SDK = "api_error gg json_value name_or_function std to_string"

NAMING = Naming(
    case="snake",
    reserved=frozenset(f"{_KEYWORDS} {_MACROS} {_SDK}".split()),
    call_format="gg::{module}::{name}",
)
