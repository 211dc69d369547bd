"""An uncaught throwable, laid out as Java lays it out, with the SDK's frames struck and counted."""

from __future__ import annotations

from collections.abc import Iterator

import gg_guest_js
from gg_core.arm import (
    Execution,
    Failure,
    FrameOrigin,
    Program,
    counted,
    fold_frames,
    trim,
)
from gg_guest_js import StackFrame, Thrown, read_report

LIBRARY = ("java.", "jdk.", "sun.")


def render_failure(execution: Execution, program: Program) -> Failure:
    report = read_report(execution)
    if report is None:
        return gg_guest_js.render_failure(execution, program.path.name, lambda _: None)
    parts = [trim(execution.stderr)] if execution.stderr.strip() else []
    enclosing: tuple[StackFrame, ...] = ()
    for error in report.errors:
        parts += _render(error, enclosing)
        if not error.text.startswith("\t"):
            enclosing = error.frames
    frames = (frame for error in report.errors for frame in error.frames)
    line = next((frame.line for frame in frames if frame.file == program.path.name), None)
    return Failure(report.type, "\n".join(parts), line or None)


def _render(error: Thrown, enclosing: tuple[StackFrame, ...]) -> Iterator[str]:
    yield trim(error.text)
    if error.dropped:
        yield f"… and {counted(error.dropped, 'character')}"
    shared = 0
    for mine, theirs in zip(reversed(error.frames), reversed(enclosing), strict=False):
        if mine != theirs:
            break
        shared += 1
    frames = error.frames[: len(error.frames) - shared]
    indent = "\t\t" if error.text.startswith("\t") else "\t"
    shown, counts = fold_frames(map(_describe, frames))
    yield from (indent + frame for frame in shown)
    if shared:
        yield f"{indent}... {shared} more"
    yield from counts


def _describe(frame: StackFrame) -> tuple[str, FrameOrigin]:
    call = f"{frame.function}({frame.file}{f':{frame.line}' if frame.line else ''})"
    if frame.function.startswith("gg.") or not (frame.file or "").endswith(".java"):
        return "", "external"
    if frame.function.startswith(LIBRARY):
        return f"at java.base/{call}", "library"
    return f"at {call}", "author"
