"""Reads what rustc printed when it refused a program or a code module."""

from __future__ import annotations

import re
from collections.abc import Callable

from gg_core.arm import Completed, Diagnostics, Rejection, counted, trim

WHOLE_LINES = 70
"""Errors are shown whole until they have taken this many lines."""
BRIEF_ERRORS = 15
"""This many further errors are shown by their message and place alone."""

_PLACE = re.compile(r"^ *(?:-->|:::) (?P<file>.+):(?P<line>\d+):\d+$", re.MULTILINE)
_RUSTC = Diagnostics("rustc", _PLACE.pattern)
_LINKER_ERROR = re.compile("rust-lld: error: ")


def read_rejection(
    done: Completed, file: str, control: Callable[[], Completed]
) -> Rejection | None:
    """`control` compiles a program that is known to be right, in the same way."""
    if done.status != 1 or _PLACE.search(done.stderr):
        return _RUSTC.read(done, file, shorten=_shorten)
    # rustc has the same status for a missing `main` as for a full disk or a broken linker.
    control().check("rustc")
    if causes := min(len(_LINKER_ERROR.findall(done.stderr)), BRIEF_ERRORS):
        # The rest is the linker's command line, which is gg's business.
        return Rejection(trim(done.stderr, keep=_LINKER_ERROR.search, max_lines=causes))
    return Rejection(_shorten(done.stderr))


def _shorten(output: str) -> str:
    output = output.rstrip("\n")
    shown: list[str] = []
    brief = 0
    for error in re.split(r"\n(?=error)", output):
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
