"""Lays out an uncaught exception as Ruby does, with the SDK's frames struck and counted."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gg_core.arm import (
    ErrorType,
    Execution,
    Failure,
    FrameOrigin,
    Json,
    fold_frames,
    read_ending,
    trim,
)

_TYPES = {
    "api": ErrorType.API_ERROR,
    "unknown-name": ErrorType.UNKNOWN_NAME,
    "memory": ErrorType.OUT_OF_MEMORY,
}


def render_failure(execution: Execution) -> Failure:
    parts, line = [trim(execution.stderr)], None
    # A program can send a report itself, so nothing in one is taken on trust.
    match execution.reports:
        case [{"kind": "syntax", "text": str(text)}]:
            found = re.match(r"[^:]*:(\d{1,9}):", text)
            return Failure(ErrorType.COMPILE_ERROR, trim(text), int(found[1]) if found else None)
        case [*_, {"kind": str(kind), "errors": [*errors]}]:
            error_type = _TYPES.get(kind, ErrorType.THROW)
            lines = [each for error in errors for each in _render(error)]
            places = (re.match(r"(?:\tfrom )?program\.rb:(\d{1,9})", each) for each in lines)
            line = next((int(place[1]) for place in places if place), None)
            parts += lines
        case _:
            ending = read_ending(execution)
            # Ruby says this and exits when it has no room left even for a NoMemoryError.
            exhausted = execution.stderr.endswith("[FATAL] failed to allocate memory\n")
            error_type = ErrorType.OUT_OF_MEMORY if exhausted else ending.type
            parts.append(ending.text)
    return Failure(error_type, "\n".join(filter(None, parts)), line)


def _render(error: Json) -> Iterator[str]:
    match error:
        case {"text": str(text), "frames": [*frames]}:
            shown, counts = fold_frames((each, _origin(each)) for each in map(str, frames))
            yield trim(": ".join([*shown[:1], text]))
            yield from (trim(f"\tfrom {frame}") for frame in shown[1:])
            yield from counts


def _origin(frame: str) -> FrameOrigin:
    if frame.startswith(("gg/", "gg.rb:")):
        return "external"
    return "library" if frame.startswith(("/", "<internal:")) else "author"
