"""Fits a server's descriptions to gg's documentation: a one-line brief, and bounded detail."""

from __future__ import annotations

import inspect
import re

from gg_core.arm import trim

MAX_BRIEF_CHARS = 200
MAX_DETAIL_LINES, MAX_LINE_CHARS = 200, 4000

_BRIEF_END = re.compile(r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<=[.!?])\s|(?<=。)|\n(?!\s*[a-z(])|\n\s*\n")


def brief_and_detail(description: str) -> tuple[str, str]:
    """Returns the first sentence and the rest. A sentence that is cut also stays in the rest."""
    text = inspect.cleandoc(description.replace("\r\n", "\n")).strip()
    first, *rest = _BRIEF_END.split(text, maxsplit=1)
    brief = " ".join(first.split())
    if len(brief) > MAX_BRIEF_CHARS:
        return f"{brief[:MAX_BRIEF_CHARS].rsplit(' ', 1)[0]} …", detail(text)
    return brief, detail("".join(rest))


def detail(text: str) -> str:
    return trim(text.strip(), max_lines=MAX_DETAIL_LINES, max_line_chars=MAX_LINE_CHARS)
