"""Shortens what clang and wasm-ld say about a program, by deletion alone."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gg_arm_cpp.toolchain import Toolchain
from gg_core.arm import Completed, Diagnostics, Rejection, counted, trim

SHORT_ENOUGH = 24
MAX_LINES = 70
LIBRARY_NOTES = 2

_DIAGNOSTIC = re.compile(r"(?P<file>.+?):(?P<line>\d+):\d+: (?P<kind>(?:fatal )?error|note): ")
_DRIVER_FOOTER = "zig: error: clang frontend command failed"
_EXCERPT = re.compile(r" *\d* \|")
# These rejections have no line. Any other such failure is the toolchain's own.
_UNLOCATED = (
    r"wasm-ld: error: .*(undefined symbol|duplicate symbol|mismatch|memory too large)"
    r"|error in backend: (In function .*setjmp|section size does not fit)"
    # A static array of many gigabytes takes clang to the limit in runtime/build.sh.
    r"|LLVM ERROR: out of memory"
)
_CLANG = Diagnostics("clang", f"^{_DIAGNOSTIC.pattern}", unlocated=_UNLOCATED)


def read_rejection(
    done: Completed, authors: Sequence[str], tools: Toolchain, search: Sequence[Path]
) -> Rejection | None:
    """`authors` are the files that the model can open, the one being compiled first."""
    hidden = [tools.headers / part for part in ("c++", "c", "clang", "gg")]
    hidden += [tools.runtime, tools.libraries, *search]
    return _CLANG.read(done, authors[0], hide=hidden, shorten=lambda text: shorten(text, authors))


def shorten(text: str, authors: Sequence[str]) -> str:
    lines = text.rstrip("\n").split("\n")
    kept = list(itertools.takewhile(lambda line: not line.startswith(_DRIVER_FOOTER), lines))
    if len(kept) > SHORT_ENOUGH:
        kept = list(_relevant_lines(kept, authors))[:MAX_LINES]
    dropped = [f"… and {counted(len(lines) - len(kept), 'line')}"] if kept != lines else []
    return trim("\n".join(kept + dropped), max_lines=MAX_LINES + 1)


def _relevant_lines(lines: Sequence[str], authors: Sequence[str]) -> Iterator[str]:
    """Yields the lines about an author's file or the SDK, and the start of each library error.

    One mistake in the use of a template gives many errors there, which all lead back to one line.
    """
    for error in _errors(lines, authors):
        notes, own = 0, False
        for line in error:
            if found := _DIAGNOSTIC.match(line):
                own = found["file"] in authors
                from_library = not own and not found["file"].startswith("gg/")
                notes += from_library and found["kind"] == "note"
                if not from_library or found["kind"] != "note" or notes <= LIBRARY_NOTES:
                    yield line
            elif own if _EXCERPT.match(line) else not line.startswith("In file included from"):
                yield line


def _errors(lines: Sequence[str], authors: Sequence[str]) -> Iterator[list[str]]:
    """Yields each error with its notes, except library errors that lead back to no new place."""
    errors: list[list[str]] = [[]]
    for line in lines:
        if (found := _DIAGNOSTIC.match(line)) and found["kind"] != "note":
            errors.append([])
        errors[-1].append(line)
    yield errors[0]
    seen: set[str] = set()
    for error in errors[1:]:
        diagnostics = [found for line in error if (found := _DIAGNOSTIC.match(line))]
        places = {found[0] for found in diagnostics if found["file"] in authors}
        if diagnostics[0]["file"] in authors or places - seen or error is errors[1]:
            seen |= places
            yield error
