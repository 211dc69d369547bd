"""Reads what purs says about a program or a module that it rejects."""

from __future__ import annotations

import re
from itertools import accumulate

from attrs import evolve

from gg_core.arm import Completed, Diagnostics, InternalError, Refusal, Rejection, counted, trim

ENTRY_FILE = "gg-entry.purs"
MAX_LINES = 80

_ERROR = re.compile(r"^(?=Error (?:found|\d+ of \d+):$)", re.MULTILINE)
_WARNING = re.compile(r"^Warning (?:found|\d+ of \d+):$", re.MULTILINE)
_PURS = Diagnostics("purs", r"^ *at (?P<file>\S+):(?P<line>\d+):\d+ - ", unlocated=_ERROR.pattern)
_IO_ERROR = re.compile(r"^ *See \S+/FileIOError\.md ", re.MULTILINE)
_MISSING_MODULE = re.compile(r"^ *Module (?!Gg\.|Lib\.)(\S+) was not found\.", re.MULTILINE)
_NETWORK_MODULES = ("Affjax", "Fetch", "Node.HTTP", "Node.Http2", "Node.Net", "Web.Socket")

# The entry module only asks for `main`. The fault is the program's, so a place in it is struck.
_ENTRY_PLACE = re.compile(
    rf"^ *(?:in module Gg\.Internal\.Entry|at {re.escape(ENTRY_FILE)}:.*)\n", re.MULTILINE
)


def read_rejection(done: Completed, subject: str) -> Rejection | None:
    """Returns None if purs succeeded. A rejection's line is the first blamed in `subject`."""
    warnings = _ERROR.split(done.stdout, 1)[0]
    errors = done.stdout.removeprefix(warnings)
    if _IO_ERROR.search(errors):
        raise InternalError(f"purs could not read or write a file:\n{trim(errors)}")
    # purs writes its progress to standard error.
    done = evolve(done, stdout=errors, stderr="") if errors else done
    rejection = _PURS.read(done, subject, shorten=lambda text: _shorten(text, warnings))
    refusals = tuple(map(_refusal_of, _MISSING_MODULE.findall(errors)))
    return rejection and evolve(rejection, refusals=refusals)


def _refusal_of(module: str) -> Refusal:
    if module.startswith("Node.ChildProcess"):
        return Refusal("process")
    if module.startswith(_NETWORK_MODULES):
        return Refusal("network")
    return Refusal("package", module)


def _shorten(errors: str, warnings: str) -> str:
    reports = [_compact(each) for each in _ERROR.split(errors)[1:]]
    lengths = accumulate(report.count("\n") + 1 for report in reports)
    kept = reports[: max(1, sum(length <= MAX_LINES for length in lengths))]
    dropped = {
        "error": len(reports) - len(kept),
        "warning": len(_WARNING.findall(warnings)),
    }
    counts = [f"… and {counted(count, noun)}" for noun, count in dropped.items() if count]
    return "\n".join(kept + counts)


def _compact(error: str) -> str:
    # purs pads its lines with spaces and sets every sentence apart with empty lines.
    lines = (each.rstrip() for each in _ENTRY_PLACE.sub("", error).split("\n"))
    return trim("\n".join(filter(None, lines)), max_lines=MAX_LINES)
