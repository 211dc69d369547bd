"""Writes calls as a whole program, the way that a model should."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import field, frozen

from gg_arm_kotlin.naming import NAMING
from gg_arm_kotlin.spelling import literal, object_name, type_name
from gg_core.arm import (
    Enum,
    Field,
    Invocation,
    Json,
    ListOf,
    LiteralWriter,
    MapOf,
    Record,
    Variant,
    render_template,
)


def write_program(calls: Sequence[Invocation]) -> str:
    writer = _Writer()
    statements = [writer.call(call) for call in calls]
    objects = sorted(writer.objects)
    return render_template(
        "gg_arm_kotlin", "opening.kt.jinja", objects=objects, statements=statements
    )


@frozen
class _Writer(LiteralWriter):
    objects: set[str] = field(factory=set)
    """The objects of the SDK that the program must import."""

    def call(self, call: Invocation) -> str:
        operation = call.operation
        arguments = [*self.required(call), *self._by_name(operation.options, call.arguments)]
        function = f"{self._owner(operation.module)}.{NAMING.spell(operation.name)}"
        return f"{function}({', '.join(arguments)})"

    def record(self, record: Record, values: Mapping[str, Json]) -> str:
        name = f"{self._owner(record.module)}.{type_name(record)}"
        arguments = ", ".join(self._by_name(record.fields, values))
        return f"{name}({arguments})" if record.fields else name

    def sequence(self, type_: ListOf, items: Sequence[str]) -> str:
        return f"listOf({', '.join(items)})"

    def mapping(self, type_: MapOf, entries: Mapping[str, str]) -> str:
        pairs = (f"{literal(key)} to {text}" for key, text in entries.items())
        return f"mapOf({', '.join(pairs)})"

    def json(self, value: Json) -> str:
        # Where any value will do, nothing tells the compiler what an empty collection holds.
        if value in ([], (), {}):
            return "mapOf<String, Any?>()" if value == {} else "listOf<Any?>()"
        return super().json(value)

    def variant(self, enum: Enum, variant: Variant) -> str:
        return f"{self._owner(enum.module)}.{type_name(enum)}.{variant.name.upper()}"

    def scalar(self, value: str | float | None) -> str:
        return literal(value) if isinstance(value, str) else super().scalar(value)

    def _by_name(self, fields: Sequence[Field], values: Mapping[str, Json]) -> list[str]:
        given = self.given(fields, values)
        return [f"{NAMING.spell(each.name)} = {text}" for each, text in given.items()]

    def _owner(self, module: str) -> str:
        self.objects.add(object_name(module))
        return object_name(module)
