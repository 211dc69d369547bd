"""Lays out an uncaught throwable as Java does, with the SDK's frames struck and counted."""

from __future__ import annotations

from collections.abc import Iterator

import gg_guest_js
from gg_core.arm import (
    Execution,
    Failure,
    Frame,
    FrameOrigin,
    Program,
    counted,
    fold_frames,
    trim,
)
from gg_guest_js import StackFrame, Thrown, read_report

# A JVM writes each key before the name of a class in one of those packages.
LIBRARIES = {
    "java.xml/": ("javax.xml.", "jdk.xml.", "com.sun.", "org.w3c.dom.", "org.xml.sax."),
    "java.base/": ("java.", "jdk.", "sun."),
    "": ("com.google.gson.", "kotlin."),
}


def render_failure(execution: Execution, program: Program) -> Failure:
    """Returns what the model reads of an uncaught throwable, an exit status or a trap."""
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


def locate_timeout(execution: Execution) -> list[Frame]:
    """Returns the frames at which the program was stopped. The runtime has mapped their lines."""
    return gg_guest_js.locate_timeout(execution, lambda frame: frame)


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
    call = f"{frame.function}({frame.file}:{frame.line})"
    if frame.function.startswith("gg.") or not frame.line:
        return "", "external"
    for module, packages in LIBRARIES.items():
        if frame.function.startswith(packages):
            return f"at {module}{call}", "library"
    return f"at {call}", "author"
