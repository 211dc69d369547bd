"""Writes calls and their arguments as source, for the opening program."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence

from gg_core.schema.table import Invocation
from gg_core.schema.types import (
    JSON,
    Enum,
    Field,
    Json,
    ListOf,
    MapOf,
    Maybe,
    Record,
    Type,
    Variant,
)

_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def quote(text: str, escape: Callable[[str], str]) -> str:
    """Writes a string in C's manner. `escape` writes a character that cannot be printed."""
    return '"' + "".join(_ESCAPES.get(c, c if c.isprintable() else escape(c)) for c in text) + '"'


class LiteralWriter(ABC):
    """Walks a value by its type. A subclass overrides whatever its language spells unlike JSON."""

    @abstractmethod
    def call(self, call: Invocation) -> str: ...

    @abstractmethod
    def record(self, record: Record, values: Mapping[str, Json]) -> str: ...

    def value(self, value: Json, type_: Type) -> str:
        match type_:
            case Maybe(inner):
                return self.optional(None if value is None else self.value(value, inner))
            case _ if isinstance(value, Invocation):
                return self.call(value)
            case ListOf(item):
                return self.sequence(type_, [self.value(each, item) for each in value])
            case MapOf(item):
                return self.mapping(type_, {k: self.value(v, item) for k, v in value.items()})
            case Record():
                return self.record(type_, value)
            case Enum():
                return self.variant(type_, next(v for v in type_.variants if v.value == value))
        if type_ == JSON:
            return self.json(value)
        return self.scalar(float(value) if type_.kind == "float" else value)

    def required(self, call: Invocation) -> list[str]:
        return [self.value(call.arguments[f.name], f.type) for f in call.operation.required]

    def given(self, fields: Sequence[Field], values: Mapping[str, Json]) -> dict[Field, str]:
        """Writes the fields that have a value. An optional one is written as its inner type."""
        return {
            f: self.value(values.get(f.name), f.type.inner if isinstance(f.type, Maybe) else f.type)
            for f in fields
            if values.get(f.name) is not None or not f.optional
        }

    def optional(self, written: str | None) -> str:
        return self.scalar(None) if written is None else written

    def sequence(self, type_: ListOf, items: Sequence[str]) -> str:
        return f"[{', '.join(items)}]"

    def mapping(self, type_: MapOf, entries: Mapping[str, str]) -> str:
        return "{" + ", ".join(f"{self.scalar(k)}: {v}" for k, v in entries.items()) + "}"

    def variant(self, enum: Enum, variant: Variant) -> str:
        return self.scalar(variant.value)

    def json(self, value: Json) -> str:
        if isinstance(value, Mapping | list | tuple):
            return self.value(value, MapOf(JSON) if isinstance(value, Mapping) else ListOf(JSON))
        return self.scalar(value)

    def scalar(self, value: str | float | None) -> str:
        return json.dumps(value)
