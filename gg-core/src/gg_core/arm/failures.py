"""The rules by which every arm reports a failed execution, so that none has better errors."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from gg_core.arm.messages import Program
from gg_core.host.trimming import counted, cut_line, external_frames
from gg_core.schema.execution import Execution, Frame
from gg_core.schema.failures import ErrorType, Failure

FrameOrigin: TypeAlias = Literal["author", "library", "external"]
"""Whose code a frame is in. `external` is the SDK, and code that has no source line."""

MAX_REPEATS, MAX_LIBRARY_RUN, MAX_INNER_FRAMES, MAX_OUTER_FRAMES = 3, 4, 20, 4


def fold_frames(frames: Iterable[tuple[str, FrameOrigin]]) -> tuple[list[str], list[str]]:
    """Returns the frames to show, innermost first as given, and the lines that count the rest."""
    shown: list[str] = []
    seen: Counter[str] = Counter()
    repeated = deep = external = library_run = 0
    for text, origin in frames:
        if origin == "external":
            external += 1
            continue
        seen[text] += 1
        library_run = library_run + 1 if origin == "library" else 0
        if seen[text] > MAX_REPEATS:
            repeated += 1
        elif library_run > MAX_LIBRARY_RUN:
            deep += 1
        else:
            shown.append(text)
    middle = slice(MAX_INNER_FRAMES, -MAX_OUTER_FRAMES)
    folded = {"repeated": repeated, "deep in a library": deep, "mid-stack": len(shown[middle])}
    del shown[middle]
    counts = [f"… and {counted(count, 'frame')} ({why})" for why, count in folded.items() if count]
    return shown, [*counts, external_frames(external)] if external else counts


def render_backtrace(frames: Sequence[Frame], program: Program) -> tuple[list[str], int | None]:
    """Returns the lines of a WebAssembly backtrace, and the program's innermost line in it.

    The arm clears the `file` of each frame in its SDK. A library's frame that the program did not
    call belongs to the runtime's start, and is external too.
    """
    authors = {program.path.name, *(module.path.name for module in program.modules)}
    outermost = max((at for at, frame in enumerate(frames) if frame.file in authors), default=-1)
    entries: list[tuple[str, FrameOrigin]] = []
    for at, frame in enumerate(frames):
        place = ":".join(str(part) for part in (frame.file, frame.line, frame.column) if part)
        origin: FrameOrigin = "author" if frame.file in authors else "library"
        located = frame.file and frame.line and at <= outermost
        text = f"  at {cut_line(frame.function, 120)} ({place})"
        entries.append((text, origin if located else "external"))
    shown, counts = fold_frames(entries)
    lines = (frame.line for frame in frames if frame.file == program.path.name and frame.line)
    return shown + counts, next(lines, None)


def read_ending(execution: Execution) -> Failure:
    """Describes a trap or an exit status, for a failure that the runtime did not report."""
    if execution.trap is None:
        return Failure(ErrorType.THROW, f"The program exited with status {execution.status}.")
    # This is the one failed allocation that wasmtime sees: the guest is too large to start.
    too_large = "exceeds memory limits" in execution.trap.message
    return Failure(ErrorType.OUT_OF_MEMORY if too_large else ErrorType.TRAP, execution.trap.message)
