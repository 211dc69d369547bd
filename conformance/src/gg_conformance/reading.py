"""Holds a turn as the model reads it, with the assertions that the gates make about one."""

from __future__ import annotations

import re

from attrs import frozen

from gg_conformance.tracing import Trace
from gg_core import Turn
from gg_core.arm import ErrorType

COUNT = re.compile(r"… and (?P<count>\d+) more (?P<noun>[a-z]+?)(?P<plural>s?)(?: \(.*\))?")
"""Matches the line that counts what was trimmed."""

_PLACE = re.compile(
    r"""(?P<file>[\w./@:-]*[\w-]\.[A-Za-z]\w*|\bgg:[\w/]+)(?:"?,\ line\ |[:(])
    (?P<line>\d+)(?:[:,](?P<column>\d+))?""",
    re.VERBOSE,
)


class UnmetError(Exception):
    """The arm does not satisfy a cell."""

    def __init__(self, problem: str, reads: str = "", source: str = "") -> None:
        super().__init__(problem)
        self.problem = problem
        self.reads = reads
        """What the model read instead, if the problem lies in a turn."""
        self.source = source
        """The program of that turn."""


@frozen
class Place:
    file: str
    line: int
    column: int | None


def places(text: str) -> list[Place]:
    return [
        Place(found["file"], int(found["line"]), int(found["column"]) if found["column"] else None)
        for found in _PLACE.finditer(text)
    ]


@frozen
class Reading:
    subject: str
    """Names the program in a report."""
    turn: Turn
    trace: Trace
    file: str
    """The name of the program's file."""
    source: str = ""

    @property
    def text(self) -> str:
        return "\n\n".join(message.text for message in self.turn.messages)

    @property
    def headings(self) -> list[str]:
        return [message.heading for message in self.turn.messages]

    @property
    def error(self) -> str:
        return self.turn.messages[-1].body if self.turn.error else ""

    def places(self, file: str | None = None) -> list[Place]:
        """Returns the places that the error names in a file, which by default is the program's."""
        name = file or self.file
        return [place for place in places(self.error) if place.file.rpartition("/")[2] == name]

    def expect(self, holds: object, problem: str) -> None:
        if not holds:
            raise UnmetError(f"{self.subject}: {problem}", self.text, self.source)

    def expect_success(self) -> None:
        self.expect(not self.turn.error, f"it failed with {self.turn.error_type}")

    def expect_view(self, label: str, body: str) -> None:
        shown = [each.body for each in self.turn.messages if each.heading == f"View: {label}"]
        self.expect(shown == [body], f"the view {label} must be shown, with the body {body!r}")

    def expect_announced(self) -> None:
        self.expect_view("before", "the fault")

    def expect_error(self, *types: ErrorType) -> None:
        found, wanted = self.turn.error_type, " or ".join(types)
        self.expect(found in types, f"the errorType must be {wanted}, and is {found}")
        heading = "Compiler error" if found == ErrorType.COMPILE_ERROR else "Runtime error"
        self.expect(self.headings[-1] == heading, f"the last heading must be {heading}")

    def expect_words(self, words: str) -> None:
        self.expect(words in self.error, f"the error must say {words!r}")

    def expect_line(self, line: int, file: str | None = None) -> None:
        named = [place.line for place in self.places(file)]
        problem = f"the error must name line {line} of {file or self.file}, and names {named}"
        self.expect(line in named, problem)
