"""Splits C++ text into its top-level statements, and tells what each one declares."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from attrs import frozen

Token = re.Match[str]

_TOKEN = re.compile(
    r"""(?P<include>^[ \t]*\#[ \t]*include\b(?:/\*.*?\*/|[^\n])*)
    | (?P<skipped>^[ \t]*\#(?:\\\r?\n|[^\n])* | //(?:\\\r?\n|[^\n])* | /\*.*?\*/)
    | (?:u8|[uUL])?R"(?P<mark>[^(\s]*)\(.*?\)(?P=mark)"
    | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | \d(?:'?[\w.])* | \w+
    | :: | -> | << | <= | >=(?=[ ]) | \S""",
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")
_TAKE_PARENTHESES = ("alignas", "decltype", "requires", "__attribute__")
_UNNAMED = ("auto", "class", "enum", "namespace", "operator", "struct", "union")


@frozen
class Statement:
    tokens: Sequence[Token]

    @property
    def words(self) -> list[str]:
        return [token[0] for token in self.tokens]

    @property
    def head(self) -> list[str]:
        """Returns the words up to the declared name, without brackets. `a::b` is one word."""
        words, kept, depth, angles = self.words, [], 0, 0
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            if depth or word == "[" or (word == "(" and (angles or before in _TAKE_PARENTHESES)):
                depth += (word in _OPENING) - (word in _CLOSING)
            elif angles or word == "<":
                angles += (word == "<") - (word == ">")
            elif word in ("{", "=", ";", ":", ",", ")", "final") or (
                word == "(" and after not in "*&"
            ):
                break
            else:
                kept.append(word)
                if word == "operator":
                    break
        text = re.sub(r"\b(struct|class|namespace) ::", r"\1", " ".join(kept))
        return [] if angles else text.replace(" :: ", "::").split()

    @property
    def belongs_to_std(self) -> bool:
        match self.head:
            case ["namespace", name]:
                return name.partition("::")[0] == "std"
            case [first, *_, name]:
                return first not in ("typedef", "using") and name.startswith("std::")
        return False


def statements(source: str) -> Iterator[Statement]:
    return _split([token for token in _TOKEN.finditer(source) if not token["skipped"]])


def _split(tokens: Sequence[Token]) -> Iterator[Statement]:
    start = depth = 0
    for end, token in enumerate(tokens, 1):
        depth += (token[0] in _OPENING) - (token[0] in _CLOSING)
        if depth:
            continue
        goes_on = tokens[start][0] == "typedef" or (end < len(tokens) and tokens[end][0] in ";,{")
        if token["include"]:
            start = end - 1
        if token["include"] or token[0] == ";" or (token[0] == "}" and not goes_on):
            yield Statement(tokens[start:end])
            start = end


def declared(earlier: Sequence[Statement]) -> Iterator[str]:
    """Returns the names that code after these statements may use without qualification."""
    opened = {each.head[-1] for each in earlier if each.words[:2] == ["using", "namespace"]}
    for statement in earlier:
        head, words = statement.head, statement.words
        if not head or statement.belongs_to_std or head[:2] == ["using", "namespace"]:
            continue
        if head[0] == "using":
            yield head[-1].rpartition("::")[2]
        elif len(head) > 1 and head[-1] not in _UNNAMED:
            yield head[-1].partition("::")[0]
        if "namespace" in head and "{" in words:
            if head == ["namespace"] or head[0] == "inline" or head[-1] in opened:
                yield from declared(list(_split(statement.tokens[words.index("{") + 1 : -1])))
        elif "enum" in head and not {"class", "struct"} & set(head):
            yield from re.findall(r"[{,] (\w+)", " ".join(words))
        elif "template" not in head and not {"(", "{"} & set(words):
            yield from re.findall(r", (\w+) =", " ".join(words))
        if head[0] == "typedef" and words[-2].isidentifier():
            yield words[-2]
