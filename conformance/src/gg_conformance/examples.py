"""Makes a plain example value for any type in the table."""

from __future__ import annotations

import json
from collections.abc import Sequence

from gg_core.arm import Enum, Field, Json, ListOf, MapOf, Maybe, Operation, Record, Scalar, Type


def example(type_: Type, name: str, *, on_host: bool = False) -> Json:
    """Returns a value of the type. A text holds `name`, so that swapped arguments are noticed.

    On the host, a record is keyed by its implementation's names.
    """
    match type_:
        case Scalar(kind):
            plain = {"boolean": True, "integer": 100 + len(name), "float": 1.5, "json": {name: [1]}}
            return plain.get(kind, f"the {name}")
        case ListOf(item):
            return [example(item, name, on_host=on_host)]
        case MapOf(value):
            return {"key": example(value, name, on_host=on_host)}
        case Maybe(inner):
            return example(inner, name, on_host=on_host)
        case Enum():
            return type_.variants[-1].value
        case Record():
            return example_fields(type_.fields, on_host=on_host)


def example_fields(fields: Sequence[Field], *, on_host: bool = False) -> dict[str, Json]:
    return {
        (field.origin if on_host else "") or field.name: example(
            field.type, field.name, on_host=on_host
        )
        for field in fields
    }


def without_defaults(operation: Operation, arguments: dict[str, Json]) -> dict[str, Json]:
    """Drops the arguments that equal their defaults, which an SDK may send in place of nothing."""
    defaults = [
        (p.origin or p.name, json.loads(p.default)) for p in operation.parameters if p.default
    ]
    return {name: value for name, value in arguments.items() if (name, value) not in defaults}
