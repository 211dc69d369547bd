"""Documents a field with what its schema says and its type cannot."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping

from gg_core.arm import Json, trim

MAX_LINE_CHARS = 4000
MAX_SCHEMA_CHARS = 3000

_CONSTRAINTS = (
    *("format", "pattern", "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum"),
    *("multipleOf", "minLength", "maxLength", "minItems", "maxItems", "uniqueItems"),
)
_NOT_SHAPE = {"description", "title", "default", "$schema", "$defs", "definitions"}


def one_line(text: Json, limit: int = MAX_LINE_CHARS) -> str:
    return trim(" ".join(text.split()), max_line_chars=limit) if isinstance(text, str) else ""


def field_doc(schema: Mapping[str, Json], target: Callable[[str], Json] | None) -> str:
    """Returns a field's documentation. `target` follows a `$ref`, and is given for a JSON field."""
    sentences = [one_line(schema.get("description"))]
    if target is None:
        limits = {key: schema[key] for key in _CONSTRAINTS if key in schema}
        if isinstance(values := schema.get("enum"), list) and str not in map(type, values):
            limits["enum"] = values
        # Schema generators put these bounds on every integer, and so does the membrane.
        stated = (
            f"{k} {_compact(v)}" for k, v in limits.items() if v not in (2**53 - 1, 1 - 2**53)
        )
        sentences += [f"({text})"] if (text := one_line(", ".join(stated))) else []
    elif shape := {key: each for key, each in schema.items() if key not in _NOT_SHAPE}:
        references = list(dict.fromkeys(_references(shape)))
        for reference in references:
            references += [r for r in _references(target(reference)) if r not in references]
        parts = [_compact(shape), *(f"where {r} is {_compact(target(r))}" for r in references)]
        sentences.append(f"JSON Schema: {one_line(' '.join(parts), MAX_SCHEMA_CHARS)}")
    return " ".join(filter(None, sentences))


def _references(value: Json) -> Iterator[str]:
    if isinstance(value, Mapping):
        if isinstance(reference := value.get("$ref"), str):
            yield reference
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from _references(each)


def _compact(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
