"""Renders the operations table as Kotlin, with an object for each module."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeVar

from gg_arm_java.jvm import OPERATIONS_PER_CLASS, describe_field
from gg_arm_kotlin.naming import NAMING
from gg_arm_kotlin.spelling import CLASSES, Speller, escape_comment, literal, object_name, type_name
from gg_arm_kotlin.toolchain import PACKAGE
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

Item = TypeVar("Item")


def render_sdk(modules: Sequence[Module]) -> dict[str, str]:
    # No module's name holds a hyphen, so the names of these files cannot clash with one.
    files = {f"gg-{each.name}": each.read_text("utf-8") for each in PACKAGE.glob("runtime/*.kt")}
    objects = {object_name(module.id) for module in modules}
    for module in modules:
        speller = Speller(objects, {type_name(named) for named in module.types})
        parts = _parts(module.operations) or [()]
        files[f"{module.id}.kt"] = _render("module", module=module, parts=parts, kotlin=speller)
        for number, types in enumerate(_parts(module.types)):
            files[f"{module.id}-{number}.kt"] = _render("conversions", types=types)
    return files


def _parts(items: Sequence[Item]) -> list[Sequence[Item]]:
    starts = range(0, len(items), OPERATIONS_PER_CLASS)
    return [items[start : start + OPERATIONS_PER_CLASS] for start in starts]


def _render(template: str, **values: object) -> str:
    helpers = (object_name, type_name, literal, _kdoc, _tags, _encode, _decode, _converter)
    named = {each.__name__.lstrip("_"): each for each in helpers}
    file = f"{template}.kt.jinja"
    return render_template("gg_arm_kotlin", file, name=NAMING.spell, **named, **values)


def _kdoc(indent: int, text: str, tags: Iterable[tuple[str, str]] = ()) -> str:
    tagged = "\n".join(f"@{tag} {escape_comment(words)}" for tag, words in tags)
    lines = f"{escape_comment(text.strip())}\n\n{tagged}".strip().split("\n")
    margin = " " * indent
    inner = (f"{margin} * {line}".rstrip() for line in lines)
    return "\n".join([f"{margin}/**", *inner, f"{margin} */"])


def _tags(tag: str, fields: Sequence[Field]) -> list[tuple[str, str]]:
    return [(f"{tag} {NAMING.spell(field.name)}", describe_field(field)) for field in fields]


def _converter(verb: str, named: Enum | Record) -> str:
    """Names a conversion. No parameter has an underscore inside its name, so none can hide it."""
    return f"{verb}_{named.module}_{named.name}"


def _encode(value: str, type_: Type, depth: int = 1) -> str:
    """Returns an expression that the runtime can send. Only records and enums are converted."""
    item = f"item_{depth}"
    match type_:
        case Scalar():
            return value
        case Enum():
            return f"{value}.value"
        case Record():
            return f"{_converter('encode', type_)}({value})"
        case ListOf(inner) | MapOf(inner) | Maybe(inner) if _encode(item, inner) == item:
            return value
        case ListOf(inner):
            return f"{value}.map {{ {item} -> {_encode(item, inner, depth + 1)} }}"
        case MapOf(inner):
            return f"{value}.mapValues {{ (_, {item}) -> {_encode(item, inner, depth + 1)} }}"
        case Maybe(inner):
            return f"{value}?.let {{ {item} -> {_encode(item, inner, depth + 1)} }}"


def _decode(json: str, type_: Type, depth: int = 1) -> str:
    """Returns an expression that converts `json`, which is made of maps and lists, to the type."""
    item = f"item_{depth}"
    match type_:
        case Scalar("json"):
            return json
        case Scalar(kind):
            return f"gg.internal.as{CLASSES[kind]}({json})"
        case ListOf(inner) | MapOf(inner) | Maybe(inner):
            reader = {ListOf: "asList", MapOf: "asMap", Maybe: "asNullable"}[type(type_)]
            return f"gg.internal.{reader}({json}) {{ {item} -> {_decode(item, inner, depth + 1)} }}"
        case _:
            return f"{_converter('decode', type_)}({json})"
