"""Reads source with griffe, in the guest, so that it uses the same parser as programs do."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .library import GRIFFE


def document(name: str, source: str) -> dict[str, Any]:
    """Describes a module's public functions and classes. The source is parsed and never run."""
    GRIFFE.install()
    logging.disable()
    import griffe

    module = griffe.visit(name, Path(f"{name}.py"), source)
    members = list(_public(module))
    return {
        **_comment(module),
        "constants": [_field(each) for each in members if each.is_attribute],
        "aliases": [
            {"name": each.name, "value": str(each.value), **_comment(each)}
            for each in members
            if each.is_type_alias
        ],
        "functions": [_function(each) for each in members if each.is_function],
        "types": [_class(each) for each in members if each.is_class],
    }


def _public(owner: Any) -> Iterator[Any]:
    exported = getattr(owner, "exports", None)
    for name, member in owner.members.items():
        if not member.is_alias and (name in exported if exported else not name.startswith("_")):
            yield member


def _comment(owner: Any) -> dict[str, Any]:
    import griffe

    found: dict[str, Any] = {"text": "", "members": {}, "returns": "", "raises": []}
    if owner.docstring is None:
        return found
    style, _ = griffe.infer_docstring_style(owner.docstring, default="google")
    whole = {"returns_multiple_items": False, "returns_named_value": False}
    options = whole if style is griffe.Parser.google else {}
    try:
        sections = owner.docstring.parse(style, **options)
    except LookupError:  # griffe's parsers raise this for some malformed sections.
        sections = owner.docstring.parse(None)
    for section in sections:
        match section.kind.value:
            case "parameters" | "other parameters" | "attributes":
                for each in section.value:
                    described = (_text(each.annotation) or "", " ".join(each.description.split()))
                    found["members"][each.name] = described
            case "returns" | "yields":
                found["returns"] = " ".join(" ".join(e.description for e in section.value).split())
            case "raises":
                found["raises"] += [
                    (str(e.annotation), " ".join(e.description.split())) for e in section.value
                ]
            case "text":
                found["text"] += f"{section.value}\n\n"
            case "admonition":
                found["text"] += f"{section.title}: {section.value.description}\n\n"
            case "examples":
                found["text"] += "".join(f"{text}\n\n" for _, text in section.value)
    return found


def _text(expression: object) -> str | None:
    return None if expression is None else str(expression)


def _function(function: Any) -> dict[str, Any]:
    shapes = [
        {
            "text": "async " * ("async" in function.labels) + f"def {shape.signature()}",
            "result": _text(shape.returns) or "",
            "parameters": [
                {
                    "name": each.name,
                    "type": _text(each.annotation) or "",
                    "default": None if "variadic" in each.kind.value else _text(each.default),
                    "by_name": each.kind.value == "keyword-only",
                }
                for each in shape.parameters
            ],
        }
        for shape in function.overloads or [function]
    ]
    return {"name": function.name, "shapes": shapes, **_comment(function)}


def _field(attribute: Any) -> dict[str, Any]:
    declared = {"class-attribute", "module-attribute"} & attribute.labels
    return {
        "name": attribute.name,
        "type": _text(attribute.annotation) or "",
        "default": _text(attribute.value) if declared else None,
        "description": " ".join(_comment(attribute)["text"].split()),
    }


def _class(cls: Any) -> dict[str, Any]:
    members = list(_public(cls))
    bases = ", ".join(base for base in map(str, cls.bases) if not base.startswith("_"))
    decorators = "".join(f"@{each.value} " for each in cls.decorators)
    declaration = f"{decorators}class {cls.name}" + (f"({bases})" if bases else "")
    if (init := cls.members.get("__init__")) and not init.is_alias and init.is_function:
        declaration += f"\n    def {init.signature()}"
    return {
        "name": cls.name,
        "declaration": declaration,
        "fields": [_field(each) for each in members if each.is_attribute],
        "methods": [_function(each) for each in members if each.is_function],
        **_comment(cls),
    }
