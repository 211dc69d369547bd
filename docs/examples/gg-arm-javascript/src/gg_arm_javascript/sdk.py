"""Renders the operations table as ES modules with JSDoc comments."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from gg_arm_javascript.naming import NAMING
from gg_core.arm import (
    CODES,
    Field,
    Json,
    ListOf,
    MapOf,
    Maybe,
    Module,
    Record,
    Scalar,
    Type,
    render_template,
)

RUNTIME = Path(__file__).parent / "runtime"
SCALARS = {"integer": "number", "float": "number", "json": "*"}

spell = NAMING.spell


def render_sdk(modules: Sequence[Module]) -> dict[str, str]:
    def render(template: str, **values: object) -> str:
        helpers = {f.__name__: f for f in (spell, doc, tag, type_text, shape, fields_shape)}
        return render_template("gg_arm_javascript", template, json=json.dumps, **helpers, **values)

    return {
        "index.js": render("index.js.jinja", modules=modules, codes=CODES),
        "gg/_support.js": (RUNTIME / "support.js").read_text(),
        **{f"gg/{module.id}.js": render("module.js.jinja", module=module) for module in modules},
    }


def doc(*paragraphs: str) -> str:
    """Escapes a tool's description, so that it can neither end a comment nor start a tag.

    JSDoc's comments are HTML, which has an escape for every character.
    """
    text = "\n\n".join(filter(None, paragraphs))
    text = re.sub(r"[&<@{}*]", lambda found: f"&#{ord(found[0])};", text)
    return "\n * ".join(text.splitlines())


def tag(field: Field, prefix: str = "") -> str:
    name = prefix + spell(field.name)
    return f"{{{type_text(field.type)}}} {f'[{name}]' if field.optional else name}"


def type_text(type_: Type) -> str:
    match type_:
        case Scalar(kind):
            return SCALARS.get(kind, kind)
        case Maybe(inner):
            return f"({type_text(inner)}|null)"
        case ListOf(item):
            return f"Array<{type_text(item)}>"
        case MapOf(value):
            return f"Object<string, {type_text(value)}>"
    return type_.name


def shape(type_: Type | None, *, outgoing: bool) -> Json:
    """Tells `support.js` where a value has records, whose fields have other names on the wire."""
    match type_:
        case Maybe(inner):
            return shape(inner, outgoing=outgoing)
        case ListOf(inner) | MapOf(inner):
            return {"each": shape(inner, outgoing=outgoing)}
        case Record():
            return fields_shape(type_.fields, outgoing=outgoing)
    return None


def fields_shape(fields: Sequence[Field], *, outgoing: bool) -> Json:
    renames = {}
    for field in fields:
        old, new = (spell(field.name), field.name) if outgoing else (field.name, spell(field.name))
        renames[old] = [new, shape(field.type, outgoing=outgoing)]
    return {"fields": renames}
