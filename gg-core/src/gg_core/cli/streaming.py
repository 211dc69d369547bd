"""Prints a reply, or a command's output, while it arrives."""

from __future__ import annotations

import re
from collections.abc import Callable

from gg_core.cli.rendering import Screen
from gg_core.host.trimming import cut_line

OUTPUT_LINES = 20
MAX_OUTPUT_LINE_CHARS = 500

_FENCE = re.compile(r"(?m)^\s*(```|~~~)")


class Stream:
    """Prints whole lines, and whole paragraphs of Markdown. The rest waits in `pending`.

    Args:
        begin_program: Called before a program's first line. It returns the program's language.
    """

    def __init__(self, screen: Screen, begin_program: Callable[[], str], *, verbose: bool) -> None:
        self.pending = ""
        self.shown: set[str] = set()
        """Which of the kinds `text` and `program` have streamed in the present reply."""
        self._screen, self._begin_program, self._verbose = screen, begin_program, verbose
        self._kind, self._language = "", ""
        self._lines: list[str] = []
        self._count = 0
        self._last_hidden = ""

    @property
    def preview(self) -> str:
        """What a status area shows: the unfinished text, or the latest line of a long output."""
        return self.pending or self._last_hidden

    def add(self, kind: str, text: str) -> None:
        if kind != self._kind:
            self.finish()
            self._kind = kind
        if kind in ("text", "program"):
            self.shown.add(kind)
        separator = "\n\n" if kind == "text" else "\n"
        whole, found, rest = (self.pending + text).rpartition(separator)
        inside_fence = kind == "text" and len(_FENCE.findall(whole)) % 2
        if found and not inside_fence:
            self._print(whole)
            self.pending = rest
        else:
            self.pending += text

    def finish(self) -> None:
        """Prints what is left, since no more of it will come."""
        if self.pending:
            self._print(self.pending)
        if self._last_hidden:
            self._screen.say(f"│ … {self._count - OUTPUT_LINES} more lines", "dim")
        self.pending, self._kind, self._lines, self._count, self._last_hidden = "", "", [], 0, ""

    def _print(self, text: str) -> None:
        if self._kind == "output":
            for line in text.split("\n"):
                self._output(line.removesuffix("\r").rpartition("\r")[2])
            return
        first = self._count == 0
        self._count += 1
        if self._kind == "program":
            self._language = self._begin_program() if first else self._language
            start = len(self._lines)
            self._lines += (line.removesuffix("\r") for line in text.split("\n"))
            self._screen.code(self._lines, self._language, start)
        elif text.strip():
            if first or self._kind == "text":
                self._screen.say("")
            if self._kind == "text":
                self._screen.prose(text.strip("\n"))
            else:
                self._screen.say(text, "dim italic")

    def _output(self, line: str) -> None:
        self._count += 1
        if self._verbose or self._count <= OUTPUT_LINES:
            self._screen.say(f"│ {cut_line(line, MAX_OUTPUT_LINE_CHARS)}", "dim")
        else:
            self._last_hidden = line or self._last_hidden or " "
