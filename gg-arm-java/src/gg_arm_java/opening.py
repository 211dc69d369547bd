"""Writes calls as a whole program, the way that a model should."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from gg_arm_java.naming import NAMING
from gg_arm_java.sdk import MAX_POSITIONAL_OPTIONS, options_class
from gg_arm_java.spelling import PACKAGE_OF, Speller, class_name, literal
from gg_core.arm import (
    Enum,
    Invocation,
    Json,
    ListOf,
    LiteralWriter,
    MapOf,
    Maybe,
    Record,
    Type,
    Variant,
    render_template,
)


def write_program(calls: Sequence[Invocation]) -> str:
    modules = {module for call in calls for module in _modules(call)}
    java = Speller(None, {class_name(module) for module in modules})
    statements = [_Writer(java).call(call) for call in calls]
    library = [
        f"java.util.{name}"
        for name, home in PACKAGE_OF.items()
        if home == "java.util" and name not in java.classes
        if any(f"{name}." in statement for statement in statements)
    ]
    return render_template(
        "gg_arm_java",
        "opening.java.jinja",
        imports=[*sorted(f"gg.{name}" for name in java.classes), *library],
        main="Main_" if "Main" in java.classes else "Main",
        string=java.library("String"),
        statements=statements,
    )


def _modules(call: Invocation) -> Iterator[str]:
    yield call.operation.module
    for field in call.operation.parameters:
        argument = call.arguments.get(field.name)
        if isinstance(argument, Invocation):
            yield from _modules(argument)
        elif argument is not None:
            yield from _modules_of_type(field.type)


def _modules_of_type(type_: Type) -> Iterator[str]:
    match type_:
        case ListOf(inner) | MapOf(inner) | Maybe(inner):
            yield from _modules_of_type(inner)
        case Enum():
            yield type_.module
        case Record():
            yield type_.module
            for field in type_.fields:
                yield from _modules_of_type(field.type)


@frozen
class _Writer(LiteralWriter):
    java: Speller

    def call(self, call: Invocation) -> str:
        operation = call.operation
        owner = self.java.owner(operation.module)
        # Only a boxed integer, or a large one, needs its suffix.
        values = {
            field: re.sub(r"\A(-?\d{1,9})L\Z", r"\1", text)
            for field, text in self.given(operation.parameters, call.arguments).items()
        }
        given = tuple(field for field in values if field.optional)
        arguments = list(values.values())
        if given != operation.options[: min(len(given), MAX_POSITIONAL_OPTIONS)]:
            setters = "".join(f".{NAMING.spell(field.name)}({values[field]})" for field in given)
            options = f"new {owner}.{options_class(operation)}(){setters}"
            arguments[len(operation.required) :] = [options]
        return f"{owner}.{NAMING.spell(operation.name)}({', '.join(arguments)})"

    def record(self, record: Record, values: Mapping[str, Json]) -> str:
        fields = (self.value(values.get(field.name), field.type) for field in record.fields)
        return f"new {self.java.boxed(record)}({', '.join(fields)})"

    def optional(self, written: str | None) -> str:
        return f"{self.java.library('Optional')}.{f'of({written})' if written else 'empty()'}"

    def sequence(self, type_: ListOf, items: Sequence[str]) -> str:
        # List.of refuses null.
        if "null" in items:
            array = f"new {self.java.library('Object')}[] {{{', '.join(items)}}}"
            return f"java.util.Arrays.asList({array})"
        return f"{self.java.library('List')}.of({', '.join(items)})"

    def mapping(self, type_: MapOf, entries: Mapping[str, str]) -> str:
        pairs = [f"{literal(key)}, {text}" for key, text in entries.items()]
        # Map.of refuses null, keeps no order, and takes ten entries at most.
        if len(pairs) > 1 or "null" in entries.values():
            puts = " ".join(f"put({pair});" for pair in pairs)
            kind = f"{self.java.library('String')}, {self.java.boxed(type_.value)}"
            return f"new java.util.LinkedHashMap<{kind}>() {{{{ {puts} }}}}"
        return f"{self.java.library('Map')}.of({', '.join(pairs)})"

    def variant(self, enum: Enum, variant: Variant) -> str:
        return f"{self.java.boxed(enum)}.{variant.name.upper()}"

    def scalar(self, value: str | float | None) -> str:
        if isinstance(value, str):
            return literal(value)
        return f"{value}L" if type(value) is int else super().scalar(value)
