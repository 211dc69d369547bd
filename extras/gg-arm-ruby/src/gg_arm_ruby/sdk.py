"""Renders the operations table as the module `GG`, with YARD's comments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from gg_arm_ruby.naming import NAMING, constant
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
    quote,
    render_template,
)

_SCALARS = {"json": "Object"}


def render_sdk(modules: Sequence[Module]) -> dict[str, str]:
    root = (Path(__file__).parent / "runtime/sdk/gg.rb").read_text("utf-8")
    # A module is loaded on first use, so a turn does not pay for the tools that it leaves alone.
    root += "".join(f'GG.autoload(:{constant(m.id)}, "gg/{m.id}")\n' for m in modules)
    helpers = {each.__name__: each for each in (constant, comment, described, shape, type_text)}
    files = {
        f"gg/{module.id}.rb": render_template(
            "gg_arm_ruby", "module.rb.jinja", module=module, spell=NAMING.spell, **helpers
        )
        for module in modules
    }
    return {"gg.rb": root, **files}


def string(text: str) -> str:
    whole = text.encode(errors="replace").decode()
    return re.sub("#(?=[{$@])", r"\\#", quote(whole, lambda c: f"\\u{{{ord(c):x}}}"))


def qualified(record: Record) -> str:
    return f"GG::{constant(record.module)}::{record.name}"


def type_text(type_: Type) -> str:
    """Returns a type as YARD's tags write it."""
    match type_:
        case Scalar(kind):
            return _SCALARS.get(kind, kind.capitalize())
        case Maybe(inner):
            return f"{type_text(inner)}, nil"
        case ListOf(item):
            return f"Array<{type_text(item)}>"
        case MapOf(value):
            return f"Hash{{String => {type_text(value)}}}"
    return qualified(type_) if isinstance(type_, Record) else "String"


def shape(type_: Type | None) -> str:
    """Returns the expression that tells the runtime where a result has records, or else nothing."""
    match type_:
        case Record():
            return f"::{qualified(type_)}"
        case Maybe(inner):
            return shape(inner)
        case ListOf(inner) | MapOf(inner) if each := shape(inner):
            return f"[{each}]" if isinstance(type_, ListOf) else f"{{each: {each}}}"
    return ""


def described(field: Field) -> str:
    """Returns a field's description, with its default and the texts that its enum allows."""
    type_, parts = field.type, [field.doc]
    while isinstance(type_, Maybe | ListOf):
        type_ = type_.inner if isinstance(type_, Maybe) else type_.item
    if isinstance(type_, Enum):
        parts.append(f"One of {', '.join(string(each.value) for each in type_.variants)}.")
    if field.default not in (None, "null"):
        parts.append(f"The default is {field.default}.")
    return " ".join(parts).strip()


def comment(indent: int, text: str, tag: str = "") -> str:
    """Writes untrusted text as a comment, in which it can start no tag and no reference."""
    lines = ("".join(c if c.isprintable() else " " for c in each) for each in text.splitlines())
    first, *rest = [re.sub(r"^(\s*)(?=\\*(@|\(see ))", r"\1\\", each) for each in lines] or [""]
    written = [f"{tag} {first}".strip(), *(f"  {each}" if tag else each for each in rest)]
    return "\n".join(f"{' ' * indent}# {line}".rstrip() for line in written)
