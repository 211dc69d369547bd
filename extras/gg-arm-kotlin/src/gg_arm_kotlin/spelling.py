"""Writes the table's types, values and prose as Kotlin."""

from __future__ import annotations

import re
from collections.abc import Collection

from attrs import frozen

from gg_core.arm import Enum, ListOf, MapOf, Maybe, Record, Scalar, Type, pascal, quote

CLASSES = {
    "boolean": "Boolean",
    "integer": "Long",
    "float": "Double",
    "string": "String",
    "json": "Any",
}
PACKAGE_OF = {"List": "kotlin.collections", "Map": "kotlin.collections", "ApiError": "gg"}
# This matches text that would end or nest a comment, or start a tag or a block of code in it.
UNSAFE_IN_COMMENT = re.compile(
    r"&(?=#)|[@\0-\t\v-\x1f\x7f\ud800-\udfff]|\*(?=/)|(?<=/)\*|^[ *]|`(?=``)|~(?=~~)", re.MULTILINE
)


def object_name(module: str) -> str:
    name = pascal(module)
    return f"{name}_" if name == "ApiError" else name


def type_name(named: Enum | Record) -> str:
    """Returns the name of a nested class, which must differ from that of the object around it."""
    return f"{named.name}_" if named.name == object_name(named.module) else named.name


def literal(text: str) -> str:
    return quote(text, _escape).replace("$", "\\$")


def _escape(character: str) -> str:
    units = character.encode("utf-16-be", "surrogatepass").hex(" ", 2)
    return "".join(f"\\u{unit}" for unit in units.split())


def escape_comment(text: str) -> str:
    """Writes text for KDoc, whose Markdown has entities in place of escapes."""
    return UNSAFE_IN_COMMENT.sub(lambda found: f"&#{ord(found[0])};", text)


def unescape_comment(text: str) -> str:
    return re.sub(r"&#(\d{1,5});", lambda found: chr(int(found[1])), text)


@frozen
class Speller:
    """Writes types inside one file, in full wherever a name of the table hides the short one."""

    objects: Collection[str]
    """The names of the modules' objects that are in scope."""
    nested: Collection[str] = ()
    """The names of the types that are nested in the file's own object."""

    def library(self, name: str) -> str:
        is_hidden = name in self.objects or name in self.nested
        return f"{PACKAGE_OF.get(name, 'kotlin')}.{name}" if is_hidden else name

    def owner(self, module: str) -> str:
        name = object_name(module)
        return f"gg.{name}" if name in self.nested else name

    def type(self, type_: Type) -> str:
        match type_:
            case Scalar(kind):
                return self.library(CLASSES[kind]) + ("?" if kind == "json" else "")
            case ListOf(item):
                return f"{self.library('List')}<{self.type(item)}>"
            case MapOf(value):
                return f"{self.library('Map')}<{self.library('String')}, {self.type(value)}>"
            case Maybe(inner):
                return f"{self.type(inner).removesuffix('?')}?"
            case _:
                return f"{self.owner(type_.module)}.{type_name(type_)}"
