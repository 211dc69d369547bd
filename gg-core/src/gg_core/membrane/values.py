"""Checks JSON values against the table's types, and translates their keys on the way."""

from __future__ import annotations

import dataclasses
import difflib
import enum
import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence

import attrs

from gg_core.schema.types import (
    JSON,
    MAX_INTEGER,
    STRING,
    Enum,
    Field,
    Json,
    ListOf,
    MapOf,
    Maybe,
    Record,
    Scalar,
    Type,
)

MAX_PROBLEMS = 50

_INVALID: Json = object()
_SURROGATE = re.compile("[\ud800-\udfff]")
_EXPECTED = {
    "boolean": "true or false",
    "integer": "an integer within ±2^53",
    "float": "a finite number",
    "string": "a string",
    "json": "a JSON value",
}


def well_formed(text: str) -> str:
    """Replaces each half of a surrogate pair, which has no UTF-8 form, with U+FFFD."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _fields_of(value: object) -> list[str] | None:
    """Returns the field names of a record's instance, or None for any other value."""
    cls = type(value)
    if attrs.has(cls):
        return [field.name for field in attrs.fields(cls)]
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls)]
    return list(getattr(cls, "__pydantic_fields__", ())) or None


def excluded_fields(cls: type) -> set[str]:
    """Returns the fields that a pydantic class keeps out of its own output."""
    fields = getattr(cls, "__pydantic_fields__", {})
    return {name for name, field in fields.items() if field.exclude}


def _members(value: object, names: Iterable[str]) -> dict[str, object]:
    excluded = excluded_fields(type(value))
    return {name: getattr(value, name, None) for name in names if name not in excluded}


class Checker:
    """Collects every mismatch in a value, each with the path at which it lies.

    Inbound, keys go from the table's names to the implementation's, and nulls are dropped so that
    defaults apply. Outbound is the reverse, and every field is present. The parts that do not fit
    are left out, so that what remains can be examined further.
    """

    def __init__(self, *, inbound: bool) -> None:
        self.problems: list[tuple[str, str]] = []
        self._inbound = inbound

    def fields(self, fields: Sequence[Field], value: Json, at: str = "") -> dict[str, Json]:
        if type(value) is not dict and not isinstance(value, Mapping):
            if self._inbound or _fields_of(value) is None:
                self._mismatch(at, "a record", value)
                return {}
            value = _members(value, (field.origin or field.name for field in fields))
        checked: dict[str, Json] = {}
        known = []
        for field in fields:
            source, target = field.origin or field.name, field.name
            if self._inbound:
                source, target = target, source
            known.append(source)
            given = None if field.input_only and not self._inbound else value.get(source)
            where = f"{at}.{field.name}" if at else field.name
            if field.type is STRING and type(given) is str:  # Most fields, so it skips the rest.
                checked[target] = well_formed(given)
            elif given is not None:
                if (fitted := self.value(field.type, given, where)) is not _INVALID:
                    checked[target] = fitted
            elif not field.optional and field.type != JSON:
                self._note(where, "is required")
            elif not (self._inbound and field.optional):
                checked[target] = None
        for key in value if self._inbound else ():
            if key not in known:
                near = difflib.get_close_matches(key[:100], known, 1)
                hint = f"; did you mean {near[0]}?" if near else ""
                self._note(f"{at}.{key[:100]}" if at else key[:100], f"is not a known key{hint}")
        return checked

    def value(self, type_: Type, value: Json, at: str) -> Json:
        match type_:
            case Scalar(kind):
                return self._scalar(kind, value, at)
            case Maybe(inner):
                return None if value is None else self.value(inner, value, at)
            case Record():
                checked = self.fields(type_.fields, value, at)
                whole = not self.problems or all(
                    field.optional or (field.origin or field.name) in checked
                    for field in type_.fields
                )
                return checked if whole else _INVALID
            case ListOf(item) if isinstance(value, list | tuple):
                items = [self.value(item, each, f"{at}[{i}]") for i, each in enumerate(value)]
                return _INVALID if self.problems and _INVALID in items else items
            case ListOf():
                self._mismatch(at, "a list", value)
            case MapOf(item) if isinstance(value, Mapping):
                return {
                    self._scalar("string", key, at): fitted
                    for key, each in value.items()
                    if (fitted := self.value(item, each, f"{at}.{key}")) is not _INVALID
                }
            case MapOf():
                self._mismatch(at, "a map", value)
            case Enum():
                values = [variant.value for variant in type_.variants]
                if (value := getattr(value, "value", value)) in values:
                    return value
                self._mismatch(at, f"one of {', '.join(map(json.dumps, values))}", value)
        return _INVALID

    def _scalar(self, kind: str, value: Json, at: str) -> Json:
        if isinstance(value, str) and kind in ("string", "json"):
            return well_formed(value)
        number = isinstance(value, int | float) and not isinstance(value, bool)
        if isinstance(value, bool) and kind in ("boolean", "json"):
            return value
        if number and kind == "integer" and abs(value) <= MAX_INTEGER and value == int(value):
            return int(value)
        if number and kind == "float" and abs(value) <= 1.7976931348623157e308:
            # Past 2^53 a conversion would round, and the number may be an id.
            return float(value) if abs(value) <= MAX_INTEGER else value
        if kind == "json":
            if value is None or (number and (isinstance(value, int) or math.isfinite(value))):
                return value
            if isinstance(value, list | tuple):
                return self.value(ListOf(JSON), value, at)
            if isinstance(value, Mapping):
                return self.value(MapOf(JSON), value, at)
            if (names := _fields_of(value)) is not None:
                return self.value(JSON, _members(value, names), at)
            if isinstance(value, enum.Enum):
                return self.value(JSON, value.value, at)
        self._mismatch(at, _EXPECTED[kind], value)
        return _INVALID

    def _mismatch(self, at: str, expected: str, value: Json) -> None:
        short = isinstance(value, int) and value.bit_length() < 200
        if self._inbound or short or isinstance(value, str | float | None):
            shown = json.dumps(value, default=repr, skipkeys=True)
        else:
            shown = f"a value of type {type(value).__name__}"  # Its contents may be private.
        self._note(
            at, f"must be {expected}, not {shown if len(shown) < 60 else shown[:57] + '...'}"
        )

    def _note(self, at: str, problem: str) -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append((at, problem))
