"""Writes the table's types, values and prose as Java."""

from __future__ import annotations

import json
import re
from collections.abc import Collection

from attrs import frozen

from gg_core.arm import Enum, ListOf, MapOf, Maybe, Record, Scalar, Type, pascal

PACKAGE_OF = {
    **dict.fromkeys(["Boolean", "Double", "Long", "Object", "String"], "java.lang"),
    **dict.fromkeys(["List", "Map", "Optional"], "java.util"),
    "ApiError": "gg",
    "Wire": "gg.internal",
}
PRIMITIVES = {"boolean": "boolean", "integer": "long", "float": "double"}
CLASSES = {
    "boolean": "Boolean",
    "integer": "Long",
    "float": "Double",
    "string": "String",
    "json": "Object",
}


def class_name(module: str) -> str:
    name = pascal(module)
    return f"{name}_" if name == "ApiError" or name.endswith("Options") else name


def type_name(named: Enum | Record) -> str:
    """Returns a name that clashes with neither the class around it nor a class of options."""
    name = f"{named.name}_" if named.name.endswith("Options") else named.name
    return f"{name}_" if name == class_name(named.module) else name


def literal(text: str) -> str:
    """Returns a string literal. Java reads the escapes that JSON writes."""
    escaped = json.dumps(text, ensure_ascii=False)
    return re.sub("[\ud800-\udfff]", lambda found: f"\\u{ord(found[0]):04x}", escaped)


def comment(text: str) -> str:
    """Escapes text so that javadoc reads it back, and it cannot end a comment or start a tag."""
    named = {"&": "&amp;", "<": "&lt;"}
    return re.sub(
        r"[&<@\\\0-\t\v-\x1f\x7f\ud800-\udfff]|\*(?=/)|(?<=^)\*|(?<=\n)\*",
        lambda found: named.get(found[0], f"&#{ord(found[0])};"),
        text,
    )


@frozen
class Speller:
    """Writes types inside one file, in full wherever a name of the table hides the short one."""

    module: str | None
    """The module whose class is being written, or None in a program."""
    classes: Collection[str]
    """The names of the modules' classes that are in scope."""
    nested: Collection[str] = ()
    """The names of the types that the file declares."""

    def library(self, name: str) -> str:
        return f"{PACKAGE_OF[name]}.{name}" if name in self.classes or name in self.nested else name

    def owner(self, module: str) -> str:
        name = class_name(module)
        return f"gg.{name}" if name in self.nested else name

    def type(self, type_: Type | None) -> str:
        if isinstance(type_, Scalar) and type_.kind in PRIMITIVES:
            return PRIMITIVES[type_.kind]
        return "void" if type_ is None else self.boxed(type_)

    def boxed(self, type_: Type) -> str:
        match type_:
            case Scalar(kind):
                return self.library(CLASSES[kind])
            case ListOf(item):
                return f"{self.library('List')}<{self.boxed(item)}>"
            case MapOf(value):
                return f"{self.library('Map')}<{self.library('String')}, {self.boxed(value)}>"
            case Maybe(inner):
                return f"{self.library('Optional')}<{self.boxed(inner)}>"
            case _ if type_.module == self.module:
                return type_name(type_)
            case _:
                return f"{self.owner(type_.module)}.{type_name(type_)}"
