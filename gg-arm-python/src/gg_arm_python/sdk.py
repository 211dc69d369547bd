"""Renders the operations table as the package `gg`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gg_arm_python.naming import NAMING
from gg_arm_python.toolchain import BUILTIN, RUNTIME
from gg_core.arm import (
    Enum,
    Field,
    ListOf,
    MapOf,
    Maybe,
    Module,
    Record,
    Scalar,
    Type,
    render_template,
)

DECLARATIONS = "declarations.json"
"""This file holds each declaration without its comments, for the guest to load by name."""

_SCALARS = {"boolean": "bool", "integer": "int", "float": "float", "string": "str", "json": "Any"}
_TAKEN_TYPES = {"Any", "ApiError", "False", "Literal", "None", "True"}
_SECTION = re.compile(r"(?m)^([\w -]+:)[ \t]*\n(?=[ \t])")
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff]")


def render_sdk(modules: Sequence[Module]) -> dict[str, str]:
    files = {"gg/__init__.py": (RUNTIME / "errors.py").read_text(encoding="utf-8")}
    loadable = {"gg.": " ".join(["ApiError", *(NAMING.spell(module.id) for module in modules)])}
    builtin = {}
    for module in modules:
        name = NAMING.spell(module.id)
        documented = [source for _, _, source in _declarations(module, documented=True)]
        files[f"gg/{name}.py"] = _template("module", module, parts=documented)
        bare = {
            each: _imports(needs, module, f"gg.{name}") + source
            for each, needs, source in _declarations(module, documented=False)
        }
        if module.builtin:
            builtin[name] = list(bare.values())
        loadable |= {f"gg.{name}.{each}": source for each, source in bare.items()}
        loadable |= {f"gg.{name}": name, f"gg.{name}.": " ".join(bare)}
    return {**files, DECLARATIONS: json.dumps(loadable), BUILTIN: json.dumps(builtin)}


def _declarations(
    module: Module, *, documented: bool
) -> Iterator[tuple[str, Sequence[Type | None], str]]:
    """Yields each declaration's name, the types that it needs in order to run, and its source."""
    for record in module.types:
        if isinstance(record, Record):
            source = _template("record", module, record=record, documented=documented)
            yield _class(record), [field.type for field in record.fields], source
    for operation in module.operations:
        source = _template("function", module, operation=operation, documented=documented)
        yield NAMING.spell(operation.name), [operation.result], source


def _template(name: str, module: Module, **values: object) -> str:
    return render_template(
        "gg_arm_python",
        f"{name}.py.jinja",
        module=module,
        spell=NAMING.spell,
        doc=_docstring,
        class_name=_class,
        annotation=lambda type_: _annotation(type_, module.id),
        parameter=lambda field, documented: _parameter(field, module.id, documented),
        shape=lambda type_: _shape(type_, module.id),
        **values,
    )


def _docstring(text: str, indent: int = 0) -> str:
    """Escapes text so that it cannot end a docstring, or be taken for one of its sections."""
    text = _SECTION.sub(r"\1\n\n", text).replace("\\", "\\\\").replace('"', '\\"')
    text = _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
    return re.sub(r"\n(?=.)", "\n" + " " * indent, text)


def _class(record: Record) -> str:
    return f"{record.name}_" if record.name in _TAKEN_TYPES else record.name


def qualified(record: Record, module: str | None) -> str:
    prefix = "" if record.module == module else f"gg.{NAMING.spell(record.module)}."
    return prefix + _class(record)


def _annotation(type_: Type | None, module: str) -> str:
    match type_:
        case Scalar(kind):
            return _SCALARS[kind]
        case ListOf(item):
            return f"list[{_annotation(item, module)}]"
        case MapOf(value):
            return f"dict[str, {_annotation(value, module)}]"
        case Maybe(inner):
            return f"{_annotation(inner, module)} | None"
        case Enum():
            return f"Literal[{', '.join(literal(variant.value) for variant in type_.variants)}]"
        case Record():
            return qualified(type_, module)
    return "None"


def _parameter(field: Field, module: str, documented: bool) -> str:
    """Writes a parameter. Only the documented form has its default, which the host applies."""
    name, type_ = NAMING.spell(field.name), field.type
    if field.names_function:
        return f"{name}: str | Callable"
    if documented and isinstance(type_, Maybe) and field.default is not None:
        return f"{name}: {_annotation(type_.inner, module)} = {literal(json.loads(field.default))}"
    return f"{name}: {_annotation(type_, module)}" + " = None" * field.optional


def _record_in(type_: Type | None) -> Record | None:
    match type_:
        case ListOf(inner) | MapOf(inner) | Maybe(inner):
            return _record_in(inner)
    return type_ if isinstance(type_, Record) else None


def _shape(type_: Type | None, module: str) -> str:
    """Returns the expression that tells the runtime where a result has records, or else nothing."""
    match type_:
        case Record():
            return qualified(type_, module)
        case ListOf(inner) | MapOf(inner) | Maybe(inner) if shape := _shape(inner, module):
            return {ListOf: f"[{shape}]", MapOf: f'{{"": {shape}}}', Maybe: shape}[type(type_)]
    return ""


def _imports(types: Sequence[Type | None], module: Module, path: str) -> str:
    names = {_class(r) for type_ in types if (r := _record_in(type_)) and r.module == module.id}
    return f"from {path} import {', '.join(sorted(names))}\n" if names else ""


def literal(value: Any) -> str:
    if isinstance(value, str):
        return json.dumps(value) if value.isascii() else ascii(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    return repr(value)
