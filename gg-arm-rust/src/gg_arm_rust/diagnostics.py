"""Reads what rustc printed when it refused a program or a code module."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator

from attrs import evolve

from gg_core.arm import Completed, Diagnostics, Refusal, Rejection, counted, trim

WHOLE_LINES = 70
"""Errors are shown whole until they have taken this many lines."""
BRIEF_ERRORS = 15
"""This many further errors are shown by their message and place alone."""

_PLACE = re.compile(r"^ *(?:-->|:::) (?P<file>.+):(?P<line>\d+):\d+$", re.MULTILINE)
_RUSTC = Diagnostics("rustc", _PLACE.pattern)
_LINKER_ERROR = re.compile("rust-lld: error: ")
_NEXT_ERROR = re.compile(r"\n(?=error)")
_MISSING_CRATE = re.compile(r"(?:unlinked crate|can't find crate for) `(\w+)`")
_SUGGESTION = re.compile("consider importing|similar (?:name|path)")


def read_rejection(
    done: Completed, file: str, control: Callable[[], Completed], modules: Container[str]
) -> Rejection | None:
    """Returns None if rustc succeeded.

    `control` compiles a program that is known to be right, and `modules` names the SDK's modules.
    """
    if done.status != 1 or _PLACE.search(done.stderr):
        found = _RUSTC.read(done, file, shorten=_shorten)
        return found and evolve(found, refusals=tuple(_missing_crates(done.stderr, modules)))
    # rustc has the same status for a missing `main` as for a full disk or a broken linker.
    control().check("rustc")
    if causes := min(len(_LINKER_ERROR.findall(done.stderr)), BRIEF_ERRORS):
        # The rest is the linker's command line, which the model cannot change.
        return Rejection(trim(done.stderr, keep=_LINKER_ERROR.search, max_lines=causes))
    return Rejection(_shorten(done.stderr))


def _missing_crates(output: str, modules: Container[str]) -> Iterator[Refusal]:
    """Yields the crates that are missing. rustc uses the same words for a forgotten `use`."""
    for error in _NEXT_ERROR.split(output):
        found = _MISSING_CRATE.search(error)
        if found and found[1] not in modules and not _SUGGESTION.search(error):
            yield Refusal("package", found[1])


def _shorten(output: str) -> str:
    output = output.rstrip("\n")
    shown: list[str] = []
    brief = 0
    for error in _NEXT_ERROR.split(output):
        lines = error.split("\n")
        if len(shown) < WHOLE_LINES:
            shown += lines[:WHOLE_LINES]
        elif brief < BRIEF_ERRORS:
            shown += [lines[0], *[line for line in lines if _PLACE.match(line)][:1]]
            brief += 1
    dropped = output.count("\n") + 1 - len(shown)
    closing = [f"… and {counted(dropped, 'line')}"] if dropped else []
    # This trims only long lines, which a type's name can make.
    return "\n".join([trim("\n".join(shown), max_lines=len(shown)), *closing])
