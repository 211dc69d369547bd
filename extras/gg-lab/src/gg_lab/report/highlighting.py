"""A program as lines of HTML, numbered as its compiler numbered them."""

from __future__ import annotations

import functools

from markupsafe import Markup, escape
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Token, _TokenType
from pygments.util import ClassNotFound

from gg_core.host import printable

# Some lexers take quadratic time over text that is not what they expect.
MAX_HIGHLIGHTED_CHARS = 50_000

_CLASSES = (
    (Token.Comment.Preproc, "keyword"),
    (Token.Comment.PreprocFile, "string"),
    (Token.Comment, "comment"),
    (Token.Keyword.Type, "name"),
    (Token.Keyword, "keyword"),
    (Token.Operator.Word, "keyword"),
    (Token.String, "string"),
    (Token.Number, "number"),
    (Token.Name.Function, "name"),
    (Token.Name.Class, "name"),
    (Token.Name.Builtin, "name"),
)


def highlighted(source: str, language: str) -> list[Markup]:
    text = printable(source).removesuffix("\n") + "\n"
    lexer = _lexer(language if len(text) <= MAX_HIGHLIGHTED_CHARS else "text")
    tokens = [(kind, value) for _, kind, value in lexer.get_tokens_unprocessed(text)]
    if "".join(value for _, value in tokens) != text:
        tokens = [(Token.Text, text)]  # The exact program matters more than its colours.
    lines: list[list[str]] = [[]]
    for kind, value in tokens:
        style = _class(kind)
        for index, piece in enumerate(value.split("\n")):
            if index:
                lines.append([])
            if piece:
                shown = escape(piece)
                lines[-1].append(f'<span class="{style}">{shown}</span>' if style else shown)
    return [Markup("".join(line)) for line in lines[:-1]]


@functools.cache
def _lexer(language: str) -> Lexer:
    try:
        return get_lexer_by_name(language)
    except ClassNotFound:
        return get_lexer_by_name("text")


@functools.cache
def _class(kind: _TokenType) -> str:
    return next((name for family, name in _CLASSES if kind[: len(family)] == family), "")
