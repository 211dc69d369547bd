"""Writes the names of types and modules, and literals, as Rust."""

from __future__ import annotations

import re
from collections.abc import Container

from gg_arm_rust.naming import NAMING
from gg_core.arm import Variant, pascal, quote

# The rendered SDK refers to these types without a path.
_TYPES_IN_SCOPE = frozenset(
    {"ApiError", "AsRef", "BTreeMap", "DocsTarget", "Option", "Result", "Self", "String", "Vec"}
)
CRATES = ("csv", "flate2", "jiff", "regex", "serde", "serde_json", "sha2")
"""A program or a code module may use these crates besides `gg`."""
CRATES_IN_SCOPE = frozenset({"alloc", "core", "gg", "proc_macro", "std", "test", *CRATES})


def unused(name: str, taken: Container[str]) -> str:
    """Adds an underscore to a name that is taken. No name in the table ends in one."""
    return f"{name}_" if name in taken else name


def type_name(name: str) -> str:
    return unused(name, _TYPES_IN_SCOPE)


def variant_name(variant: Variant) -> str:
    return unused(pascal(variant.name), {"Self"})


def crate_name(module: str) -> str:
    """Returns the name by which a program reaches a code module."""
    return unused(NAMING.spell(module), CRATES_IN_SCOPE)


def string_literal(text: str) -> str:
    """Writes a string literal. A Rust string cannot hold half a surrogate pair."""
    whole = re.sub("[\ud800-\udfff]", "\ufffd", text)
    return quote(whole, lambda character: f"\\u{{{ord(character):x}}}")
