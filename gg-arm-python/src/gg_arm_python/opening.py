"""Writes calls as a whole program, the way that a model should."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gg_arm_python.naming import NAMING
from gg_arm_python.sdk import literal, qualified
from gg_core.arm import (
    Field,
    Invocation,
    Json,
    LiteralWriter,
    Record,
)


def write_program(calls: Sequence[Invocation]) -> str:
    return "import gg\n\n" + "".join(f"{_Writer().call(call)}\n" for call in calls)


class _Writer(LiteralWriter):
    def call(self, call: Invocation) -> str:
        arguments = self.required(call) + self._named(call.operation.options, call.arguments)
        return f"{NAMING.call(call.operation.id)}({', '.join(arguments)})"

    def record(self, record: Record, values: Mapping[str, Json]) -> str:
        return f"{qualified(record, None)}({', '.join(self._named(record.fields, values))})"

    def scalar(self, value: str | float | None) -> str:
        return literal(value)

    def _named(self, fields: Sequence[Field], values: Mapping[str, Json]) -> list[str]:
        return [f"{NAMING.spell(f.name)}={text}" for f, text in self.given(fields, values).items()]
