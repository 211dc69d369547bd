"""Writes calls as a whole program."""

import json
from collections.abc import Mapping, Sequence

from gg_arm_javascript.naming import NAMING
from gg_core.arm import Field, Invocation, Json, LiteralWriter, MapOf, Record


def write_program(calls: Sequence[Invocation]) -> str:
    return 'import * as gg from "gg";\n\n' + "".join(f"{Writer().call(call)};\n" for call in calls)


class Writer(LiteralWriter):
    def call(self, call: Invocation) -> str:
        arguments = self.required(call)
        if options := self.given(call.operation.options, call.arguments):
            arguments.append(_object(options))
        return f"{NAMING.call(call.operation.id)}({', '.join(arguments)})"

    def record(self, record: Record, values: Mapping[str, Json]) -> str:
        return _object(self.given(record.fields, values))

    def mapping(self, type_: MapOf, entries: Mapping[str, str]) -> str:
        # A computed key is always a property, even if it is "__proto__".
        pairs = (f"[{json.dumps(key)}]: {text}" for key, text in entries.items())
        return f"{{ {', '.join(pairs)} }}"


def _object(fields: Mapping[Field, str]) -> str:
    pairs = (f"{NAMING.spell(field.name)}: {text}" for field, text in fields.items())
    return f"{{ {', '.join(pairs)} }}"
