"""Writes calls as a whole program, the way that a model should."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gg_arm_cpp.naming import NAMING
from gg_arm_cpp.sdk import header_name
from gg_arm_cpp.spelling import spell_type, string_literal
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

STANDARD_HEADERS = {
    "std::map": "map",
    "std::nullopt": "optional",
    "std::string": "string",
    "std::vector": "vector",
}


def write_program(calls: Sequence[Invocation]) -> str:
    writer = _Writer()
    written = [writer.call(call) for call in calls]
    headers = sorted(map(header_name, writer.modules))
    headers += [header for name, header in STANDARD_HEADERS.items() if name in "".join(written)]
    return render_template("gg_arm_cpp", "program.cpp.jinja", headers=headers, calls=written)


class _Writer(LiteralWriter):
    def __init__(self) -> None:
        self.modules: set[str] = set()

    def call(self, call: Invocation) -> str:
        self.modules.add(call.operation.module)
        arguments = self.required(call)
        if options := self.given(call.operation.options, call.arguments):
            arguments.append(_designated(options))
        return f"{NAMING.call(call.operation.id)}({', '.join(arguments)})"

    def record(self, record: Record, values: Mapping[str, Json]) -> str:
        return spell_type(record) + _designated(self.given(record.fields, values))

    def optional(self, written: str | None) -> str:
        return written or "std::nullopt"

    def sequence(self, type_: ListOf, items: Sequence[str]) -> str:
        return f"{spell_type(type_)}{{{', '.join(items)}}}"

    def mapping(self, type_: MapOf, entries: Mapping[str, str]) -> str:
        return spell_type(type_) + _pairs(entries)

    def variant(self, enum: Enum, variant: Variant) -> str:
        return f"{spell_type(enum)}::{NAMING.spell(variant.name)}"

    def json(self, value: Json) -> str:
        if isinstance(value, Mapping):
            inside = "gg::json_value::object" + _pairs({k: self.json(v) for k, v in value.items()})
        elif isinstance(value, list | tuple):
            inside = f"gg::json_value::array{{{', '.join(map(self.json, value))}}}"
        else:
            inside = "nullptr" if value is None else self.scalar(value)
        return f"gg::json_value({inside})"

    def scalar(self, value: str | float | None) -> str:
        return _text(value) if isinstance(value, str) else super().scalar(value)


def _designated(fields: Mapping[Field, str]) -> str:
    return "{" + ", ".join(f".{NAMING.spell(f.name)} = {text}" for f, text in fields.items()) + "}"


def _pairs(entries: Mapping[str, str]) -> str:
    return "{" + ", ".join(f"{{{_text(key)}, {text}}}" for key, text in entries.items()) + "}"


def _text(text: str) -> str:
    literal = string_literal(text)
    return (
        f"std::string({literal}, {len(text.encode(errors='replace'))})" if "\0" in text else literal
    )
