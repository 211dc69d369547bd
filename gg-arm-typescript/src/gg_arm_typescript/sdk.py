"""Renders the SDK from the operations table.

The declarations are what tsc and the model read. At run time, `runtime/binder.js` makes each
function from a small binding.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from gg_arm_typescript.naming import NAMING
from gg_core.arm import (
    CODES,
    Enum,
    Field,
    Json,
    ListOf,
    MapOf,
    Maybe,
    Module,
    Operation,
    Record,
    Scalar,
    Type,
    render_template,
)

DECLARATIONS = "gg.d.ts"
INDEX = "gg.js"
BINDINGS = "bindings.json"

# A JSON value is `any`, as it is for JSON.parse.
SCALARS = {
    "boolean": "boolean",
    "integer": "number",
    "float": "number",
    "string": "string",
    "json": "any",
}
SHAPES = {"integer": "number", "float": "number", "json": "json"}

spell = NAMING.spell


def render_sdk(modules: Sequence[Module]) -> dict[str, str]:
    values = {
        "modules": modules,
        "codes": CODES,
        "spell": spell,
        "comment": _comment,
        "field_comment": _field_comment,
        "operation_comment": _operation_comment,
        "member": _member,
        "parameter": _parameter,
        "options_name": _options_name,
        "type_text": _type_text,
        "union": _union,
    }
    sources = {
        name: render_template("gg_arm_typescript", f"{name}.jinja", **values)
        for name in (DECLARATIONS, INDEX)
    }
    return sources | {BINDINGS: json.dumps(dict(_bindings(modules)), indent=0)}


def _type_text(type_: Type | None, module: str) -> str:
    match type_:
        case None:
            return "void"
        case Scalar(kind):
            return SCALARS[kind]
        case Maybe(inner):
            return f"{_type_text(inner, module)} | undefined"
        case ListOf(Maybe() as item):
            return f"({_type_text(item, module)})[]"
        case ListOf(item):
            return f"{_type_text(item, module)}[]"
        case MapOf(value):
            # This avoids `Record<…>`, since a user's own record may have that name.
            return f"{{ [key: string]: {_type_text(value, module)} }}"
        case Enum() | Record():
            return type_.name if type_.module == module else f"{spell(type_.module)}.{type_.name}"


def _union(enum: Enum) -> str:
    return " | ".join(json.dumps(variant.value) for variant in enum.variants) or "never"


def _member(field: Field, module: str, prefix: str = "") -> str:
    type_ = field.type.inner if isinstance(field.type, Maybe) else field.type
    return f"{spell(field.name)}{'?' * field.optional}: {prefix}{_type_text(type_, module)}"


def _parameter(field: Field, module: str) -> str:
    if field.names_function:
        return f"{_member(field, module)} | ((...args: never[]) => unknown)"
    is_list = isinstance(field.type.inner if isinstance(field.type, Maybe) else field.type, ListOf)
    return _member(field, module, "readonly " * is_list)


def _options_name(operation: Operation) -> str:
    return "options_" if any(field.name == "options" for field in operation.required) else "options"


def _escape(text: str) -> str:
    """Keeps text from ending its comment, or from starting a tag in it."""
    return text.replace("*/", "*\\/").replace("@", "\\@")


def _comment(indent: int, *paragraphs: str, tags: Sequence[tuple[str, str]] = ()) -> str:
    tag_lines = "\n".join(f"@{tag} {_escape(text)}".rstrip() for tag, text in tags)
    lines = "\n\n".join(filter(None, [*map(_escape, paragraphs), tag_lines])).splitlines()
    if len(lines) > 1:
        lines = ["/**", *(f" * {line}".rstrip() for line in lines), " */"]
    elif lines:
        lines = [f"/** {lines[0]} */"]
    return "".join(f"{' ' * indent}{line}\n" for line in lines)


def _field_comment(indent: int, field: Field) -> str:
    default = [] if field.default is None else [("defaultValue", field.default)]
    return _comment(indent, field.doc, tags=default)


def _operation_comment(indent: int, operation: Operation) -> str:
    tags = [(f"param {spell(field.name)}", field.doc) for field in operation.required]
    if operation.returns:
        tags.append(("returns", operation.returns))
    tags += [("throws {ApiError}", f"`{one.code}`: {one.when}") for one in operation.raises]
    return _comment(indent, operation.brief, operation.detail, tags=tags)


def _bindings(modules: Sequence[Module]) -> Iterator[tuple[str, str]]:
    """Returns what the binder asks for: each module's names, and each function's binding."""
    for module in modules:
        names = [spell(operation.name) for operation in module.operations]
        yield f"gg/{spell(module.id)}.json", json.dumps(names)
        for name, operation in zip(names, module.operations, strict=True):
            binding = {
                "operation": operation.id,
                "key": f"gg.{module.id}.{name}",
                "required": _field_shapes(operation.required),
                "options": _field_shapes(operation.options),
                "result": _shape(operation.result),
            }
            yield f"gg/{spell(module.id)}/{name}.json", json.dumps(binding)


def _field_shapes(fields: Sequence[Field]) -> Json:
    return [[spell(f.name), f.name, "key" if f.names_function else _shape(f.type)] for f in fields]


def _shape(type_: Type | None) -> Json:
    match type_:
        case Scalar(kind) if kind in SHAPES:
            return SHAPES[kind]
        case Maybe(inner):
            return _shape(inner)
        case ListOf(item):
            return {"list": _shape(item)}
        case MapOf(value):
            return {"map": _shape(value)}
        case Record():
            return {"fields": _field_shapes(type_.fields)}
    return "plain"
