"""Writes the names of types and modules, and literals, as PureScript."""

from __future__ import annotations

from collections.abc import Sequence

from gg_core.arm import Enum, Module, Record, Variant, pascal, quote

# Prim's types and classes, and those that the SDK's modules import.
TAKEN_TYPES = (
    "Array Boolean Char Constraint Function Int Number Partial Record Row String Symbol Type "
    "ApiError Effect Eq Json Map Maybe Ord Show Union Unit"
)
_TAKEN_TYPES = frozenset(TAKEN_TYPES.split())


def sdk_module(module_id: str) -> str:
    return f"Gg.{pascal(module_id)}" if module_id else "Gg"


def code_module(name: str) -> str:
    return f"Lib.{pascal(name)}"


def import_line(module: str) -> str:
    return f"import {module} as {module.rpartition('.')[2]}"


def type_name(named: Enum | Record) -> str:
    return f"{named.name}_" if named.name in _TAKEN_TYPES else named.name


class Constructors:
    """Names the variants of enums. A module's constructors share one namespace."""

    def __init__(self, modules: Sequence[Module]) -> None:
        self._names: dict[tuple[str, str, str], str] = {}
        for module in modules:
            taken: set[str] = set()
            for enum in (each for each in module.types if isinstance(each, Enum)):
                for variant in enum.variants:
                    name = self.name(enum, variant)
                    while name in taken:
                        name += "'"
                    taken.add(name)
                    self._names[enum.module, enum.name, variant.name] = name

    def name(self, enum: Enum, variant: Variant) -> str:
        key = enum.module, enum.name, variant.name
        return self._names.get(key, enum.name + pascal(variant.name))


def string_literal(text: str) -> str:
    # An escape takes up to six digits, so a shorter one would swallow the text after it.
    return quote(text, lambda character: f"\\x{ord(character):06x}")


def atom(text: str) -> str:
    """Writes a type or an expression so that it can stand as an argument."""
    return f"({text})" if text[0] == "-" or (" " in text and text[0] not in '"[{(') else text
