"""Reads what the guest says about an uncaught failure."""

from __future__ import annotations

import re

from attrs import frozen

from gg_core.arm import ErrorType, Execution, Json

# "at name (file:line:column)", "at name (native)", or for a syntax error "at file:line:column".
FRAME = re.compile(
    r"    at (?:(?P<function>.*) \((?=.*\)$))?"
    r"(?:(?P<file>.+?):(?P<line>\d{1,9}):(?P<column>\d{1,9})|[^()]*)\)?"
)
MAX_FRAME_CHARS = 1000
REPORTABLE = (ErrorType.API_ERROR, ErrorType.UNKNOWN_NAME, ErrorType.THROW, ErrorType.OUT_OF_MEMORY)


@frozen
class StackFrame:
    """A frame of a JavaScript stack. A built-in function's frame has no file."""

    function: str
    file: str | None = None
    line: int = 0
    column: int = 0
    """The column counts from 1. The engine counts UTF-8 bytes."""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}" if self.file else "native"
        return f"    at {self.function} ({place})" if self.function else f"    at {place}"


@frozen
class Thrown:
    text: str
    frames: tuple[StackFrame, ...] = ()
    """The innermost frame comes first."""
    dropped: int = 0
    """The guest cut this many characters from the end of a very long text."""


@frozen
class Report:
    type: ErrorType
    errors: tuple[Thrown, ...]
    """The uncaught value comes first, and then its causes."""
    while_loading: bool = False
    """A module did not parse, was not found or lacks an imported name, so nothing has run."""


def parse_stack(stack: str) -> tuple[StackFrame, ...]:
    """Returns the frames in an error's `stack`."""
    lines = (line for line in stack.split("\n") if len(line) <= MAX_FRAME_CHARS)
    return tuple(
        StackFrame(
            found["function"] or "",
            found["file"],
            int(found["line"] or 0),
            int(found["column"] or 0),
        )
        for found in map(FRAME.fullmatch, lines)
        if found
    )


def read_report(execution: Execution) -> Report | None:
    """Returns the failure that the guest reported. A program can send anything in its place."""
    match execution.reports:
        case [*_, {"type": str(kind), "errors": [*errors], "while_loading": bool(loading)}] if (
            kind in REPORTABLE
        ):
            chain = tuple(filter(None, map(_read_thrown, errors)))
            return Report(ErrorType(kind), chain, loading) if chain else None
    return None


def stopped_stack(execution: Execution) -> tuple[StackFrame, ...]:
    """Returns the frames at which a program was stopped for time, innermost first."""
    match execution.reports:
        case [*_, {"stopped_at": str(stack)}]:
            return parse_stack(stack)
    return ()


def _read_thrown(error: Json) -> Thrown | None:
    match error:
        case {"text": str(text), "stack": str(stack), "dropped": int(dropped)}:
            return Thrown(text, parse_stack(stack), dropped)
    return None
