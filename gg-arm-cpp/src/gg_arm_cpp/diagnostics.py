"""Shortens what clang and wasm-ld say about a program, by deletion alone."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import evolve

from gg_arm_cpp.toolchain import Toolchain
from gg_core.arm import Completed, Diagnostics, Refusal, Rejection, counted, trim

SHORT_ENOUGH = 24
MAX_LINES = 70
LIBRARY_NOTES = 2

_DIAGNOSTIC = re.compile(r"(?P<file>.+?):(?P<line>\d+):\d+: (?P<kind>(?:fatal )?error|note): ")
_DRIVER_FOOTER = "zig: error: clang frontend command failed"
_EXCERPT = re.compile(r" *\d* \|")
# These rejections have no line. Any other such failure is the toolchain's own.
_UNLOCATED = (
    r"wasm-ld: error: .*(undefined symbol|duplicate symbol|mismatch|memory too (large|small))"
    r"|error in backend: (In function .*setjmp|section size does not fit)"
    # A static array of many gigabytes takes clang to the limit in runtime/build.sh.
    r"|LLVM ERROR: out of memory|std::bad_alloc"
)
_CLANG = Diagnostics("clang", f"^{_DIAGNOSTIC.pattern}", unlocated=_UNLOCATED)

_MISSING_FUNCTION = re.compile(r"(?:undefined symbol: |undeclared identifier ')(\w+)")
_MISSING_HEADER = re.compile(r"fatal error: '(.+)' file not found")
_PROCESS = re.compile(r"system|popen|v?fork|exec[lv]p?e?|posix_spawnp?|spawn\.h|sys/wait\.h")
_NETWORK = re.compile(r"socket|getaddrinfo|gethostbyname|netdb\.h")
# A standard header has no suffix, and the rest of these are the SDK's, a module's or the system's.
_NOT_A_PACKAGE = re.compile(r"\w+|(?:gg|lib|sys|bits|ext)/.*")


def read_rejection(
    done: Completed, authors: Sequence[str], tools: Toolchain, search: Sequence[Path]
) -> Rejection | None:
    """Returns None after a success. `authors` names the file compiled, then its code modules."""
    hidden = [tools.headers / part for part in ("c++", "c", "clang", "gg")]
    hidden += [tools.runtime, tools.libraries, *search]
    found = _CLANG.read(done, authors[0], hide=hidden, shorten=lambda text: shorten(text, authors))
    return found and evolve(found, refusals=tuple(_refusals(done.stderr)))


def _refusals(text: str) -> Iterator[Refusal]:
    for name in (*_MISSING_FUNCTION.findall(text), *_MISSING_HEADER.findall(text)):
        if _PROCESS.fullmatch(name):
            yield Refusal("process")
        elif _NETWORK.fullmatch(name):
            yield Refusal("network")
        elif not _NOT_A_PACKAGE.fullmatch(name):
            yield Refusal("package", name)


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
