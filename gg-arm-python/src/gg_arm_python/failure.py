"""Lays out a failed program's traceback, with the SDK's frames struck and counted."""

from __future__ import annotations

import re

from gg_core.arm import (
    ErrorType,
    Execution,
    Failure,
    Frame,
    Json,
    external_frames,
    fold_frames,
    read_ending,
    trim,
)

# This matches a run of frames with their source lines, which have a margin in an exception group.
_STACK = re.compile(r'(?m)^((?: +\| )?)  File ".*\n(?:\1  (?:File "|  |\[Previous).*\n)*')
_TYPES = {
    "syntax": ErrorType.COMPILE_ERROR,
    "api": ErrorType.API_ERROR,
    "unknown-name": ErrorType.UNKNOWN_NAME,
    "memory": ErrorType.OUT_OF_MEMORY,
}


def render_failure(execution: Execution) -> Failure:
    parts = [trim(execution.stderr, max_lines=40)]
    if execution.reports:
        report = execution.reports[0]
        parts.append(trim(_STACK.sub(_fold, _field(report, "text", str) or "")))
        if struck := _field(report, "struck", int):
            parts.append(external_frames(struck))
        kind = _TYPES.get(_field(report, "kind", str), ErrorType.THROW)
        status, line = _field(report, "status", int), _field(report, "line", int)
        if status:
            parts.append(f"The program exited with status {status}.")
    else:
        # A trap's frames are all the interpreter's own, and name nothing that the model wrote.
        ending = read_ending(execution)
        parts.append(ending.text)
        kind, line = ending.type, None
    return Failure(kind, "\n".join(filter(None, parts)), line)


def locate_timeout(execution: Execution) -> list[Frame]:
    frames = _field(execution.reports[-1], "frames", list) if execution.reports else None
    return [
        Frame(_field(f, "function", str) or "", _field(f, "file", str), _field(f, "line", int))
        for f in frames or ()
    ]


def _fold(stack: re.Match[str]) -> str:
    """Folds one stack of a traceback, in which Python puts the innermost frame last."""
    frames = reversed(re.split(r"(?m)^(?=[ |]*  File \")", stack[0])[1:])
    shown, counts = fold_frames(
        (frame, "library" if re.match('[ |]*File "[/<]', frame) else "author") for frame in frames
    )
    return "".join([*reversed(shown), *(f"{count}\n" for count in counts)])


def _field(report: Json, name: str, kind: type) -> Json:
    """Returns a report's field if it has this type. A program can send any report itself."""
    value = report.get(name) if isinstance(report, dict) else None
    return value if isinstance(value, kind) else None
