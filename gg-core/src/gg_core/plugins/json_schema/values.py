"""Converts between a value of the table's types and the value that its schema describes."""

from __future__ import annotations

from collections.abc import Sequence

from gg_core.arm import Field, Json, ListOf, MapOf, Maybe, Record, Scalar, Type
from gg_core.plugins.json_schema.reading import UNDECLARED, Key


def to_schema(fields: Sequence[Field], checked: dict[str, Json]) -> dict[str, Json]:
    """Returns the value to send: undeclared keys are merged in, and required nulls restored."""
    sent = dict(checked.get(UNDECLARED, {}))
    for field in fields:
        if field.origin in checked and field.origin != UNDECLARED:
            sent[str(field.origin)] = _walk(field.type, checked[field.origin], outbound=True)
        elif isinstance(field.origin, Key):
            sent.setdefault(str(field.origin), None)
    return sent


def from_schema(type_: Type, value: Json) -> Json:
    """Returns the value for the membrane, with the undeclared keys gathered in one field."""
    return _walk(type_, value, outbound=False)


def _walk(type_: Type, value: Json, *, outbound: bool) -> Json:
    match type_, value:
        case Maybe(inner), _:
            return _walk(inner, value, outbound=outbound)
        case Scalar("float"), float() if outbound and value.is_integer() and abs(value) <= 2**53:
            # Many servers declare a count as a number, and then fail on 5.0.
            return int(value)
        case ListOf(inner), list():
            return [_walk(inner, each, outbound=outbound) for each in value]
        case MapOf(inner), dict():
            return {key: _walk(inner, each, outbound=outbound) for key, each in value.items()}
        case Record(fields=fields), dict():
            if outbound:
                return to_schema(fields, value)
            known = {f.origin: from_schema(f.type, value.get(f.origin)) for f in fields}
            return known | {UNDECLARED: {k: v for k, v in value.items() if k not in known} or None}
    return value
