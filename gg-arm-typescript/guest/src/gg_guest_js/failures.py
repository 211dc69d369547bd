"""Renders a failed execution in the engine's words, with frames resolved, struck and counted."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Callable, Collection, Iterator
from typing import TypeAlias

from attrs import evolve

from gg_core.arm import (
    ErrorType,
    Executable,
    Execution,
    Failure,
    Frame,
    FrameOrigin,
    counted,
    fold_frames,
    read_ending,
    trim,
)
from gg_guest_js.reports import StackFrame, Thrown, parse_stack, read_report, stopped_stack
from gg_guest_js.source_maps import SourceMap

Locator: TypeAlias = Callable[[StackFrame], StackFrame | None]
"""Gives a frame as the model should read it, or None for one in code that it cannot open."""

LINE_BREAK = re.compile("\r\n|[\n\r\u2028\u2029]")


def locate_through_maps(
    executable: Executable, *, sparse: bool = False, unmapped: Collection[str] = ()
) -> Locator:
    """Resolves frames through the executable's source maps.

    The modules named in `unmapped` ran as they were written, so their frames need no map.
    """

    @functools.cache
    def source_map(file: str) -> SourceMap:
        return SourceMap.parse(executable.source_maps[file])

    @functools.cache
    def lines(file: str) -> list[str]:
        return re.split("\r\n|[\n\r]", executable.resources[file])

    def locate(frame: StackFrame) -> StackFrame | None:
        file = frame.file
        if file is None or not (file in unmapped or file in executable.source_maps):
            return None
        text = "".join(lines(file)[frame.line - 1 : frame.line])
        before = text.encode()[: max(frame.column - 1, 0)].decode(errors="ignore")
        if file in unmapped:
            return evolve(frame, column=_column_after(before))
        # A source map counts the language's rarer line breaks too, and the engine does not.
        so_far = LINE_BREAK.split("\n".join([*lines(file)[: frame.line - 1], before]))
        lookup = source_map(file).sparse if sparse else source_map(file).exact
        found = lookup(len(so_far), _column_after(so_far[-1]))
        return StackFrame(frame.function, found.source, found.line, found.column) if found else None

    return locate


def _column_after(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2 + 1


def render_failure(
    execution: Execution, program_file: str, locate: Locator, *, libraries: tuple[str, ...] = ()
) -> Failure:
    """Renders standard error and then the uncaught error, trap or exit status, for the model.

    `program_file` is the name under which `locate` gives the program's own frames. A file
    whose name starts with one of `libraries` is a library's, whose long runs are folded.
    """
    locate = functools.cache(locate)
    stderr, frames = _resolve_traces(execution.stderr, locate, libraries)
    parts = [trim(stderr)] if stderr.strip() else []
    if report := read_report(execution):
        error_type = report.type
        parts += [
            text for error in report.errors for text in _render_thrown(error, locate, libraries)
        ]
        frames = tuple(frame for error in report.errors for frame in error.frames)
    else:
        ending = read_ending(execution)
        # Running out of native stack is the same event as the engine's own RangeError.
        error_type = ErrorType.THROW if "call stack exhausted" in ending.text else ending.type
        parts.append(ending.text)
        frames = () if execution.trap else frames
    line = next((f.line for f in map(locate, frames) if f and f.file == program_file), None)
    return Failure(error_type, "\n".join(parts), line)


def locate_timeout(execution: Execution, locate: Locator) -> list[Frame]:
    """Returns the frames that `locate` knows, innermost first, for `gg_locate_timeout`."""
    frames = filter(None, map(locate, stopped_stack(execution)))
    return [Frame(frame.function, frame.file, frame.line) for frame in frames]


def _resolve_traces(
    text: str, locate: Locator, libraries: tuple[str, ...]
) -> tuple[str, tuple[StackFrame, ...]]:
    """Returns the text with the program's stack traces resolved, and the last trace's frames."""
    lines: list[str] = []
    last: tuple[StackFrame, ...] = ()
    for _, group in itertools.groupby(text.split("\n"), lambda line: bool(_frame_in(line))):
        run = list(group)
        frames = tuple(frame for line in run for frame in _frame_in(line))
        # A trace with no frame of this program is another's, such as a command's.
        if any(map(locate, frames)):
            lines += _render_frames(frames, locate, libraries)
            last = frames
        else:
            lines += run
    return "\n".join(lines), last


def _frame_in(line: str) -> tuple[StackFrame, ...]:
    # `console.group` indents a trace further.
    return parse_stack("    " + line.lstrip(" ")) if line.startswith("    ") else ()


def _render_thrown(error: Thrown, locate: Locator, libraries: tuple[str, ...]) -> Iterator[str]:
    yield trim(error.text)
    if error.dropped:
        yield f"… and {counted(error.dropped, 'character')}"
    yield from _render_frames(error.frames, locate, libraries)


def _render_frames(
    stack: tuple[StackFrame, ...], locate: Locator, libraries: tuple[str, ...]
) -> list[str]:
    def origin(frame: StackFrame | None) -> FrameOrigin:
        if frame is None:
            return "external"
        return "library" if (frame.file or "").startswith(libraries) else "author"

    # A frame with neither a name nor a place says nothing, so it goes without a count.
    frames = [f for f in stack if f.file or f.function not in ("", "<anonymous>")]
    shown, counts = fold_frames((str(found), origin(found)) for found in map(locate, frames))
    return shown + counts
