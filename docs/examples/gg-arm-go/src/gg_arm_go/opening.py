"""Writes calls as a whole program, the way that a model should."""

import re
from collections.abc import Mapping, Sequence

from gg_arm_go.naming import NAMING
from gg_arm_go.sdk import Types, string
from gg_core import arm


def write_program(calls: Sequence[arm.Invocation], modules: Sequence[arm.Module]) -> str:
    writer = Writer(modules)
    statements = [writer.call(call) for call in calls]
    # Go refuses an unused import, so find the packages that the code names outside its strings.
    packages = sorted(
        {*re.findall(r'"(?:[^"\\]|\\.)*"|(\w+)\.[A-Z]', " ".join(statements))} - {"", "gg"}
    )
    return arm.render_template("gg_arm_go", "opening.go.jinja", calls=statements, packages=packages)


class Writer(arm.LiteralWriter):
    def __init__(self, modules: Sequence[arm.Module]) -> None:
        self.types = Types(modules, NAMING)

    def call(self, call: arm.Invocation) -> str:
        operation, arguments = call.operation, self.required(call)
        if options := self.given(operation.options, call.arguments):
            name = f"{NAMING.module(operation.module)}.{self.types.options(operation)}"
            arguments.append(self._struct(name, options))
        check = "gg.Must" if operation.result else "gg.Check"
        return f"{check}({NAMING.call(operation.id)}({', '.join(arguments)}))"

    def record(self, record: arm.Record, values: Mapping[str, arm.Json]) -> str:
        return self._struct(self.types.text(record), self.given(record.fields, values))

    def _struct(self, name: str, fields: Mapping[arm.Field, str]) -> str:
        values = {f: self.optional(text) if f.optional else text for f, text in fields.items()}
        return f"{name}{{{', '.join(f'{NAMING.spell(f.name)}: {v}' for f, v in values.items())}}}"

    def optional(self, written: str | None) -> str:
        return f"new({written})" if written else "nil"

    def sequence(self, type_: arm.ListOf, items: Sequence[str]) -> str:
        return f"{self.types.text(type_)}{{{', '.join(items)}}}"

    def mapping(self, type_: arm.MapOf, entries: Mapping[str, str]) -> str:
        return self.types.text(type_) + super().mapping(type_, entries)

    def variant(self, enum: arm.Enum, variant: arm.Variant) -> str:
        return f"{NAMING.module(enum.module)}.{self.types.variant(enum, variant)}"

    def json(self, value: arm.Json) -> str:
        return f"any({'nil' if value is None else super().json(value)})"

    def scalar(self, value: str | float | None) -> str:
        return string(value) if isinstance(value, str) else super().scalar(value)
