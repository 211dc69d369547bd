"""Writes calls as a whole program, the way that a model should."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gg_arm_ruby.naming import NAMING, constant
from gg_arm_ruby.sdk import qualified, string
from gg_core.arm import Field, Invocation, Json, LiteralWriter, MapOf, Record


def write_program(calls: Sequence[Invocation]) -> str:
    return 'require "gg"\n\n' + "".join(f"{_Writer().call(call)}\n" for call in calls)


class _Writer(LiteralWriter):
    def call(self, call: Invocation) -> str:
        operation = call.operation
        arguments = self.required(call) + self._keywords(operation.options, call.arguments)
        function = f"GG::{constant(operation.module)}.{NAMING.spell(operation.name)}"
        return f"{function}({', '.join(arguments)})"

    def record(self, record: Record, values: Mapping[str, Json]) -> str:
        return f"{qualified(record)}.new({', '.join(self._keywords(record.fields, values))})"

    def mapping(self, type_: MapOf, entries: Mapping[str, str]) -> str:
        return "{" + ", ".join(f"{string(key)} => {text}" for key, text in entries.items()) + "}"

    def scalar(self, value: str | float | None) -> str:
        if isinstance(value, str):
            return string(value)
        return "nil" if value is None else super().scalar(value)

    def _keywords(self, fields: Sequence[Field], values: Mapping[str, Json]) -> list[str]:
        return [f"{NAMING.spell(f.name)}: {text}" for f, text in self.given(fields, values).items()]
