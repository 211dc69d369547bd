"""Writes calls as a whole program, the way that a model should."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence

from gg_arm_typescript.naming import NAMING
from gg_core.arm import (
    Invocation,
    Json,
    LiteralWriter,
    MapOf,
    Record,
    render_template,
)


def write_program(calls: Sequence[Invocation]) -> str:
    return render_template(
        "gg_arm_typescript", "opening.ts.jinja", calls=map(_Writer().call, calls)
    )


class _Writer(LiteralWriter):
    def call(self, call: Invocation) -> str:
        arguments = self.required(call)
        if options := self.given(call.operation.options, call.arguments):
            arguments.append(_object({NAMING.spell(f.name): text for f, text in options.items()}))
        return f"{NAMING.call(call.operation.id)}({', '.join(arguments)})"

    def record(self, record: Record, values: Mapping[str, Json]) -> str:
        given = self.given(record.fields, values)
        return _object({NAMING.spell(field.name): text for field, text in given.items()})

    def optional(self, written: str | None) -> str:
        return written or "undefined"

    def mapping(self, type_: MapOf, entries: Mapping[str, str]) -> str:
        return _object({_key(key): text for key, text in entries.items()})


def _object(members: Mapping[str, str]) -> str:
    pairs = ", ".join(f"{key}: {text}" for key, text in members.items())
    return f"{{ {pairs} }}" if pairs else "{}"


def _key(key: str) -> str:
    # Unless it is computed, this one key sets the object's prototype.
    return '["__proto__"]' if key == "__proto__" else json.dumps(key)
