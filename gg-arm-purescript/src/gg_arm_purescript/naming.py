"""Spells the table's names and texts in PureScript."""

from __future__ import annotations

from gg_core.arm import Enum, Naming, Record, Variant, pascal, quote

KEYWORDS = (
    "ado case class data derive do else false forall foreign if import in infix infixl infixr "
    "instance let module newtype of then true type where"
)
NAMING = Naming("camel", frozenset(KEYWORDS.split()), call_format="{Module}.{name}")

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


def constructor_name(enum: Enum, variant: Variant) -> str:
    """A module's constructors share one namespace, so each starts with its type's name."""
    return enum.name + pascal(variant.name)


def string_literal(text: str) -> str:
    # An escape takes up to six digits, so a shorter one would swallow the text after it.
    return quote(text, lambda character: f"\\x{ord(character):06x}")


def atom(text: str) -> str:
    """Writes a type or an expression so that it can stand as an argument."""
    return f"({text})" if text[0] == "-" or (" " in text and text[0] not in '"[{(') else text
