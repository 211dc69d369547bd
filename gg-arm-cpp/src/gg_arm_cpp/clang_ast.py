"""Reads declarations and their documentation comments from clang's JSON syntax tree."""

from __future__ import annotations

import json
from collections.abc import Iterator

from attrs import Factory, define

from gg_core.arm import Json, split_brief


@define
class Comment:
    text: str = ""
    parameters: dict[str, str] = Factory(dict)
    returns: str = ""
    throws: list[str] = Factory(list)
    default: str | None = None

    @property
    def brief(self) -> str:
        return split_brief(self.text)[0]

    @property
    def detail(self) -> str:
        return split_brief(self.text)[1]


def read_dump(text: str) -> Iterator[Json]:
    """Yields the JSON documents in a filtered dump, where clang writes one for each declaration."""
    decoder, at = json.JSONDecoder(), 0
    while (at := text.find("{", at)) >= 0:
        node, at = decoder.raw_decode(text, at)
        yield node


def children(node: Json, *kinds: str) -> list[Json]:
    """Returns the child nodes that an author wrote. If kinds are given, it keeps only those."""
    return [
        child
        for child in node.get("inner", ())
        if "kind" in child
        and not child.get("isImplicit")
        and child["kind"] in (kinds or [child["kind"]])
    ]


def place(location: Json) -> Json:
    return location.get("expansionLoc", location)


def start(node: Json) -> int:
    return int(place(node["range"]["begin"])["offset"])


def end(node: Json) -> int:
    last = place(node["range"]["end"])
    return int(last["offset"] + last["tokLen"])


def code(source: bytes, first: int, last: int) -> str:
    return " ".join(source[first:last].decode(errors="replace").split())


def read_comment(node: Json, source: bytes) -> Comment:
    comment = Comment()
    paragraphs = []
    for block in (block for full in children(node, "FullComment") for block in children(full)):
        if block["kind"].startswith("Verbatim"):
            paragraphs.append(
                "\n".join(line.get("text", "") for line in children(block) or [block])
            )
            continue
        text = _text(next(iter(children(block, "ParagraphComment")), block), source)
        # A command's arguments, such as the type of `\throws` or the title of `\par`, come apart.
        line = " ".join([*block.get("args", ()), *text.split()]).strip()
        match block.get("name"):
            case _ if block["kind"] == "ParamCommandComment":
                comment.parameters[block.get("param", "")] = line
            case "return" | "returns" | "result":
                comment.returns = line
            case "throw" | "throws" | "exception":
                comment.throws.append(line)
            case "par" if line.startswith("Default: "):
                comment.default = line.removeprefix("Default: ")
            case "par":
                paragraphs.append(line)
            case "brief" | "short":
                paragraphs.insert(0, line)
            case None | "details":
                paragraphs.append(text)
            case name:
                paragraphs.append(f"{name.capitalize()}: {line}")
    comment.text = "\n\n".join(filter(None, paragraphs))
    return comment


def _text(paragraph: Json, source: bytes) -> str:
    """Joins a paragraph, which clang splits at line ends, escapes and markup."""
    text, previous = "", None
    for piece in children(paragraph):
        if previous is not None and b"\n" in source[previous : start(piece)]:
            text += "\n"
        previous = start(piece)
        if piece["kind"] == "TextComment":
            text += piece["text"]
        elif piece["kind"] == "InlineCommandComment" and piece.get("args"):
            text += " ".join(piece["args"])
        else:
            text += code(source, start(piece), end(piece))
    return "\n".join(line.removeprefix(" ").rstrip() for line in text.split("\n")).strip()
