"""Renders the operations table as Java, with a class of static methods for each module."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from gg_arm_java.naming import NAMING
from gg_arm_java.spelling import PACKAGE_OF, Speller, class_name, comment, literal, type_name
from gg_arm_java.toolchain import PACKAGE
from gg_core.arm import (
    Enum,
    Field,
    ListOf,
    MapOf,
    Maybe,
    Module,
    Operation,
    Record,
    Scalar,
    Type,
    pascal,
    render_template,
)

MAX_POSITIONAL_OPTIONS = 3
# A class file holds 65,535 constants, so a larger module inherits the rest from numbered classes.
OPERATIONS_PER_CLASS = 400
JSON_NOTE = "A JSON value: a Map, List, String, Long, Double, Boolean or null."
READERS = {
    "boolean": "asBoolean",
    "integer": "asLong",
    "float": "asDouble",
    "string": "asString",
    "json": "asJson",
}


@frozen
class Overload:
    """One way to call an operation."""

    parameters: tuple[Field, ...]
    options_class: str | None = None
    """The class of a last parameter that holds the optional arguments, if there is one."""


def render_sdk(modules: Sequence[Module]) -> dict[str, str]:
    runtime = PACKAGE / "runtime"
    files = {
        file.relative_to(runtime).as_posix(): file.read_text("utf-8")
        for file in runtime.rglob("*.java")
    }
    classes = {class_name(module.id) for module in modules}
    for module in modules:
        files |= _render_module(module, classes)
    return files


def options_class(operation: Operation) -> str | None:
    """Returns the class that holds an operation's optional arguments, if it has several."""
    return f"{pascal(operation.name)}Options" if len(operation.options) > 1 else None


def overloads(operation: Operation) -> Iterator[Overload]:
    yield Overload(operation.required)
    for count in range(min(len(operation.options), MAX_POSITIONAL_OPTIONS)):
        yield Overload(operation.required + operation.options[: count + 1])
    if name := options_class(operation):
        yield Overload(operation.required, name)


def bare(type_: Type) -> Type:
    """Returns a parameter's type without `Maybe`, since an overload leaves an optional one out."""
    return type_.inner if isinstance(type_, Maybe) else type_


def _render_module(module: Module, classes: set[str]) -> dict[str, str]:
    nested = {type_name(named) for named in module.types}
    nested.update(filter(None, map(options_class, module.operations)))
    speller = Speller(module.id, classes, nested)
    files = {}
    inherited: set[Enum | Record] = set()
    base = None
    for start in range(0, len(module.operations) or 1, OPERATIONS_PER_CLASS):
        end = start + OPERATIONS_PER_CLASS
        part = evolve(module, operations=module.operations[start:end])
        own = class_name(module.id) + (f"_{end}" if end < len(module.operations) else "")
        types = [named for named in part.types if named not in inherited]
        files[f"gg/{own}.java"] = _render_class(own, base, part, types, speller)
        inherited.update(types)
        base = own
    return files


def _render_class(
    own: str, base: str | None, module: Module, types: Sequence[Enum | Record], speller: Speller
) -> str:
    body = render_template(
        "gg_arm_java",
        "module.java.jinja",
        module=module,
        own_class=own,
        base=base,
        records=[named for named in types if isinstance(named, Record)],
        enums=[named for named in types if isinstance(named, Enum)],
        java=speller,
        wire=speller.library("Wire"),
        name=NAMING.spell,
        encode=lambda value, type_: _encode(speller, value, type_),
        decode=lambda json, type_: _decode(speller, json, type_),
        **{each.__name__: each for each in (class_name, type_name, options_class, overloads)},
        **{each.__name__.lstrip("_"): each for each in (bare, literal, _javadoc, describe_field)},
    )
    imports = [
        f"import {home}.{name};\n"
        for name, home in PACKAGE_OF.items()
        if "." in home and home != "java.lang" and speller.library(name) == name
        if re.search(rf"\b{name}[<.]", body)
    ]
    return f"package gg;\n\n{''.join(sorted(imports))}\n{body}"


def describe_field(field: Field) -> str:
    """Returns a field's description, with its default and what a JSON value may be."""
    default = f"Defaults to {field.default}." if field.default not in (None, "null") else ""
    note = JSON_NOTE if bare(field.type) == Scalar("json") else ""
    return " ".join(filter(None, [field.doc, note, default]))


def _javadoc(indent: int, text: str, tags: Sequence[tuple[str, str]] = ()) -> str:
    lines = comment(text.strip()).split("\n")
    tagged = [line for tag, words in tags for line in f"@{tag} {comment(words)}".split("\n")]
    lines += ["", *tagged] if tagged else []
    margin = " " * indent
    if len(lines) == 1:
        return f"{margin}/** {lines[0]} */"
    inner = (f"{margin} * {line}".rstrip() for line in lines)
    return "\n".join([f"{margin}/**", *inner, f"{margin} */"])


def _encode(java: Speller, value: str, type_: Type, depth: int = 1) -> str:
    """Returns an expression that Wire can send. Only records and enums are converted."""
    match type_:
        case Scalar():
            return value
        case ListOf(inner) | MapOf(inner) | Maybe(inner):
            # No parameter has an underscore inside its name, so this one hides none.
            item = f"item_{depth}"
            encoded = _encode(java, item, inner, depth + 1)
            method = {ListOf: "list", MapOf: "map", Maybe: "optional"}[type(type_)]
            wrapped = f"{java.library('Wire')}.{method}({value}, {item} -> {encoded})"
            return value if encoded == item else wrapped
        case _:
            return f"{java.boxed(type_)}.encode({value})"


def _decode(java: Speller, json: str, type_: Type, depth: int = 1) -> str:
    wire = java.library("Wire")
    match type_:
        case Scalar(kind):
            return f"{wire}.{READERS[kind]}({json})"
        case ListOf(inner) | MapOf(inner) | Maybe(inner):
            item = f"item_{depth}"
            method = {ListOf: "asList", MapOf: "asMap", Maybe: "asOptional"}[type(type_)]
            return f"{wire}.{method}({json}, {item} -> {_decode(java, item, inner, depth + 1)})"
        case _:
            return f"{java.boxed(type_)}.decode({json})"
