"""Describes the operations that an agent holds as tools, with a JSON Schema for each."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from attrs import frozen

from gg_core import Table, Tool
from gg_core.arm import Enum, Field, Json, ListOf, MapOf, Maybe, Operation, Record, Type, digest
from gg_tools.language import NAMING
from gg_tools.wording import reworded

READ_FILE, OPEN_FILE = "files.read_file", "views.open_file"
MAX_NAME_CHARS = 64
"""The longest name of a tool that every provider takes."""

_PROGRAM_MODULES = ("docs", "programs")
_PROGRAM_OPERATIONS = ("views.open_text", "views.open_docs_view")
_PROGRAM_PARAMETERS = {"memories.write_memory": "code"}
_SCALARS = {"float": "number", "boolean": "boolean", "integer": "integer", "string": "string"}


@frozen
class Offer:
    operation: Operation
    tool: Tool


def for_programs_only(table: Table) -> list[str]:
    """Returns the operations that serve the writing of programs, and would only mislead here."""
    return [
        id_
        for id_, operation in table.operations.items()
        if operation.module in _PROGRAM_MODULES or id_ in _PROGRAM_OPERATIONS
    ]


def offers_of(table: Table, grant: Collection[str]) -> dict[str, Offer]:
    """Returns the tools by name, always in the table's order, which keeps a request cacheable."""
    offers: dict[str, Offer] = {}
    for module in table.spelled(NAMING):
        for operation in module.operations:
            # A native read shows its file, so no second tool is offered for that.
            if operation.id not in grant or (operation.id == OPEN_FILE and READ_FILE in grant):
                continue
            name = NAMING.call(operation.id)
            if len(name) > MAX_NAME_CHARS or name in offers:
                name = f"{name[: MAX_NAME_CHARS - 9]}_{digest(operation.id)[:8]}"
            hidden = _PROGRAM_PARAMETERS.get(operation.id)
            schema = _object([each for each in operation.parameters if each.name != hidden])
            offers[name] = Offer(operation, Tool(name, _description(operation), schema))
    return offers


def _description(operation: Operation) -> str:
    returns = reworded(operation.returns)
    failures = [(each.code, reworded(each.when)) for each in operation.raises]
    paragraphs = (
        reworded(operation.brief),
        reworded(operation.detail),
        returns and f"Returns: {returns}",
        "\n".join(f"Fails with {code}: {when}" for code, when in failures if when),
    )
    return "\n\n".join(filter(None, paragraphs))


def _object(fields: Sequence[Field]) -> dict[str, Json]:
    return {
        "type": "object",
        "properties": {field.name: _property(field) for field in fields},
        "required": [field.name for field in fields if not field.optional],
        "additionalProperties": False,
    }


def _property(field: Field) -> dict[str, Json]:
    schema = _schema(field.type)
    default = f"Default: {field.default}." if field.default not in (None, "null") else ""
    words = " ".join(filter(None, (reworded(field.doc), schema.get("description"), default)))
    return {**schema, "description": words} if words else schema


def _schema(type_: Type) -> dict[str, Json]:
    match type_:
        case Maybe(inner):
            return _schema(inner)
        case ListOf(item):
            return {"type": "array", "items": _schema(item)}
        case MapOf(value):
            return {"type": "object", "additionalProperties": _schema(value) or True}
        case Enum():
            schema = {"type": "string", "enum": [variant.value for variant in type_.variants]}
        case Record():
            schema = _object(type_.fields)
        case _:
            return {"type": _SCALARS[type_.kind]} if type_.kind in _SCALARS else {}
    return {**schema, "description": type_.doc} if type_.doc else schema
