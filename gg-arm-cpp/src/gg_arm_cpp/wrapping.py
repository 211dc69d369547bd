"""Turns an author's code module into a header that declares it in a namespace of its own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from attrs import frozen

from gg_arm_cpp.naming import NAMING
from gg_arm_cpp.statements import Statement, declared, statements
from gg_core.arm import CodeModule, render_template

# These are the tokens that a type may follow, and those that follow a declared name.
_BEFORE_TYPES = ("const", "private", "protected", "public", "requires", "return", "typename")
_AFTER_DECLARED = ("(", ")", ",", ";", "=", "{", "[")
_BEFORE_BODY = re.compile(r"(\)|\) -> .*)( (const|noexcept|override|mutable|&))*$")


@frozen
class Part:
    """A stretch of the author's text."""

    text: str
    line: int
    outside: bool
    """Whether this is an `#include` or a specialization in `std`, which no namespace may hold."""
    in_std: bool = False
    """Whether this part relies on the module's `using namespace std`."""

    @property
    def last_line(self) -> int:
        return self.line + self.text.rstrip().count("\n")


def module_header(module: CodeModule) -> str:
    return f"lib/{NAMING.spell(module.name)}.hpp"


def wrap(module: CodeModule) -> str:
    namespace = f"lib::{NAMING.spell(module.name)}"
    return render_template(
        "gg_arm_cpp",
        "code_module.hpp.jinja",
        namespace=namespace,
        file=module.path.name,
        parts=_parts(module.path.read_bytes().decode("utf-8-sig"), namespace),
    )


def _parts(source: str, namespace: str) -> Iterator[Part]:
    """Splits a module into parts, in order, so that its macros and conditions still apply."""
    start = 0
    earlier: list[Statement] = []
    for statement in statements(source):
        include = statement.tokens[0]["include"]
        if not include and not statement.belongs_to_std:
            earlier.append(statement)
            continue
        first, last = statement.tokens[0].start(), statement.tokens[-1].end()
        yield Part(source[start:first], source.count("\n", 0, start) + 1, False)
        text, in_std = source[first:last], False
        if not include:
            for at, added in reversed(list(_insertions(statement, earlier, namespace))):
                text = text[: at - first] + added + text[at - first :]
            in_std = statement.head[0] != "namespace" and any(
                each.head == ["using", "namespace", "std"] for each in earlier
            )
        yield Part(text, source.count("\n", 0, first) + 1, True, in_std)
        start = last
    yield Part(source[start:], source.count("\n", 0, start) + 1, False)


def _insertions(
    statement: Statement, earlier: Sequence[Statement], namespace: str
) -> Iterator[tuple[int, str]]:
    """Returns the text that lets a specialization see the module's names, by source offset.

    A using-directive around it would reach the program too. So each function body gets its own,
    and the names elsewhere are qualified.
    """
    names = set(declared(earlier))
    hidden: set[str] = set()
    words, clause, depth = statement.words, 0, 0
    for at, token in enumerate(statement.tokens[1:-1], 1):
        before, word, after = words[at - 1 : at + 2]
        so_far = " ".join(words[clause:at])
        if word == "{" and not depth and _BEFORE_BODY.search(so_far) and "requires (" not in so_far:
            depth = 1
            yield token.end(), f" using namespace {namespace};"
        elif depth:
            depth += (word == "{") - (word == "}")
        if word in (";", "{", "}"):
            clause = at + 1
        elif word not in names:
            continue
        elif before == "::":
            if not _ends_type(words[at - 2]) or words[at - 2] in ("&", "*"):
                yield token.start(), f"{namespace}::"
        elif depth or word in hidden or before in (".", "struct", "class"):
            continue
        elif _ends_type(before) and after in _AFTER_DECLARED and "=" not in so_far:
            hidden.add(word)
        else:
            yield token.start(), f"{namespace}::"


def _ends_type(word: str) -> bool:
    return word in ("&", "*", ">") or (word.isidentifier() and word not in _BEFORE_TYPES)
