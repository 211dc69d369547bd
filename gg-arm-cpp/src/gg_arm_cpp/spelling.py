"""Writes the table's types, values and prose as C++."""

from __future__ import annotations

import re

from gg_arm_cpp.naming import NAMING
from gg_core.arm import Enum, Field, ListOf, MapOf, Maybe, Scalar, Type, quote

SCALARS = {
    "boolean": "bool",
    "integer": "std::int64_t",
    "float": "double",
    "string": "std::string",
    "json": "gg::json_value",
}
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def spell_type(type_: Type, module: str = "") -> str:
    """Writes a type as `module` names it. Pascal case keeps it apart from every function."""
    match type_:
        case Scalar(kind):
            return SCALARS[kind]
        case ListOf(item):
            return f"std::vector<{spell_type(item, module)}>"
        case MapOf(value):
            return f"std::map<std::string, {spell_type(value, module)}>"
        case Maybe(inner):
            return f"std::optional<{spell_type(inner, module)}>"
    if type_.module == module:
        return type_.name
    return f"gg::{NAMING.spell(type_.module)}::{type_.name}"


def member_type(field: Field, module: str) -> str:
    if not field.names_function:
        return spell_type(field.type, module)
    return "std::optional<gg::name_or_function>" if field.optional else "gg::name_or_function"


def parameter_type(field: Field, module: str) -> str:
    spelled = member_type(field, module)
    if spelled == "std::string":
        return "std::string_view"
    return spelled if is_trivial(field.type) else f"const {spelled}&"


def is_trivial(type_: Type) -> bool:
    return isinstance(type_, Enum) or (
        isinstance(type_, Scalar) and type_.kind not in ("string", "json")
    )


def string_literal(text: str) -> str:
    return quote(text, lambda c: "".join(f"\\{byte:03o}" for byte in c.encode(errors="replace")))


def comment(*paragraphs: str, indent: str = "") -> str:
    """Writes a documentation comment from Doxygen's commands and text that `prose` has escaped."""
    lines = "\n".join(filter(None, paragraphs)).split("\n") if any(paragraphs) else []
    return "".join(f"{indent}/// {line}".rstrip() + "\n" for line in lines)


def prose(text: str) -> str:
    """Escapes text so that Doxygen reads it literally and no line continues the comment."""
    text = _UNPRINTABLE.sub(" ", text.replace("\r\n", "\n")).strip()
    return re.sub(r"[@&<]", r"\\\g<0>", text.replace("\\", "\0")).replace("\0", "&#92;")


def one_line(text: str) -> str:
    """Puts text on one line for a Doxygen command, which a blank line would end."""
    return prose(" ".join(text.split()))
