"""Documentation comments, and their Markdown sections in a language that has no tags."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from attrs import frozen

from gg_core.schema.catalogue import MemberDoc, ModuleDoc, split_brief
from gg_core.schema.types import Json

_ITEM = re.compile(r"^[*-] `([^`\n]+)`(?: \(default `(.*?)`\))? ?[-:]? ?", re.MULTILINE)


@frozen
class Comment:
    brief: str
    detail: str
    sections: Mapping[str, str]
    """The text under each heading that was asked for. It is empty if the heading is absent."""

    def items(self, heading: str) -> tuple[MemberDoc, ...]:
        """Returns the items of a section's list that start with a name in backticks."""
        _, *parts = _ITEM.split(self.sections[heading])
        return tuple(
            MemberDoc(name, "", text.strip().replace("\n  ", "\n"), default)
            for name, default, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        )


def read_comment(text: str | None, *headings: str) -> Comment:
    """Takes the sections under `headings` out of a comment. Any other stays in its detail."""
    sections: dict[str, list[str]] = {heading: [] for heading in ("", *headings)}
    current = ""
    for line in (text or "").split("\n"):
        if found := re.fullmatch("#+ +(.*?) *", line):
            current = found[1] if found[1] in headings else ""
        if not (found and current):
            sections[current].append(re.sub(r"^(\s*)\\(\\*#)", r"\1\2", line))
    texts = {heading: "\n".join(lines).strip() for heading, lines in sections.items()}
    return Comment(*split_brief(texts.pop("")), texts)


def read_module_doc(found: Json, error_type: str = "", **fields: str) -> ModuleDoc:
    """Builds an entry from a tool's JSON, which has a `comment` for each `brief` and `detail`.

    With an `error_type`, a function's Arguments, Returns and Errors sections are read too.
    """
    import cattrs

    for entry in (found, *found["functions"], *found["types"]):
        entry["brief"], entry["detail"] = split_brief(entry["comment"])
    for function in found["functions"] if error_type else ():
        read = read_comment(function["comment"], "Arguments", "Returns", "Errors")
        function.update(brief=read.brief, detail=read.detail, returns=read.sections["Returns"])
        errors = (f"`{item.name}`: {item.description}" for item in read.items("Errors"))
        function["failures"] = [{"type": error_type, "description": text} for text in errors]
        described = {item.name: item.description for item in read.items("Arguments")}
        for parameter in (each for shape in function["signatures"] for each in shape["parameters"]):
            parameter["description"] = described.get(parameter["name"], "")
    return cattrs.structure(found | fields, ModuleDoc)


def write_comment(marker: str, *prose: str, **sections: str | Sequence[MemberDoc]) -> str:
    """Writes lines that each start with `marker`. No text can end them or open a section."""
    paragraphs = [_lines(text) for text in prose]
    for heading, body in sections.items():
        lines = _lines(body) if isinstance(body, str) else [*map(_item, body)]
        paragraphs += [[f"# {heading}"], lines] if lines else []
    text = "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
    return "".join(f"{marker} {line}".rstrip() + "\n" for line in text.splitlines())


def _item(member: MemberDoc) -> str:
    default = "" if member.default is None else f" (default `{member.default}`)"
    return "\n  ".join(_lines(f"- `{member.name}`{default}: {member.description}"))


def _lines(text: str) -> list[str]:
    lines = (
        "".join(c if c.isprintable() else " " for c in each) for each in text.strip().splitlines()
    )
    return [re.sub(r"^(\s*)(\\*#)", r"\1\\\2", line) for line in lines]
