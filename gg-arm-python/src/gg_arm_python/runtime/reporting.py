"""Reports an uncaught exception, as Python renders it, without gg's own frames."""

import json
import os
import sys
import traceback
import types

from .bridge import call
from .errors import ApiError
from .refusals import note_uncaught

PROGRAM = "program.py"

_EXTERNAL = (os.path.dirname(__file__) + "/", "gg/sdk.py", "<frozen importlib")


def report_rejection(error: BaseException) -> None:
    text = "".join(traceback.format_exception_only(error))
    _send("syntax", text, line=getattr(error, "lineno", None))


def report_uncaught(
    error: BaseException, status: int | None = None, *, from_script: bool = True
) -> None:
    note_uncaught(error)
    # The first frame is the runtime calling the program, which a script's traceback never has.
    start = error.__traceback__
    start = start.tb_next if start and from_script else start
    rendering = traceback.TracebackException(type(error), error, start, compact=True)
    lines = [frame.lineno for frame in rendering.stack if frame.filename == PROGRAM]
    struck = _strike(rendering)
    text = "".join(rendering.format())
    _send(_kind(error), text, line=lines[-1] if lines else None, struck=struck, status=status)


def where() -> str:
    """Returns the frames of the program and its code modules, innermost first, as JSON."""
    frames = [
        {"function": frame.f_code.co_name, "file": frame.f_code.co_filename, "line": line}
        for frame, line in traceback.walk_stack(sys._getframe())
        if "/" not in frame.f_code.co_filename
    ]
    return json.dumps({"frames": frames[:1000]})


def _strike(rendering: traceback.TracebackException) -> int:
    struck, pending = 0, [rendering]
    while pending:
        each = pending.pop()
        kept = [frame for frame in each.stack if not frame.filename.startswith(_EXTERNAL)]
        struck += len(each.stack) - len(kept)
        each.stack[:] = kept
        pending += filter(None, (each.__cause__, each.__context__, *(each.exceptions or ())))
    return struck


def _kind(error: BaseException) -> str:
    if isinstance(error, BaseExceptionGroup):
        kinds = {_kind(each) for each in error.exceptions}
        return kinds.pop() if len(kinds) == 1 else "throw"
    if isinstance(error, ApiError):
        return "api"
    if isinstance(error, MemoryError):
        return "memory"
    in_module = isinstance(error, AttributeError) and isinstance(error.obj, types.ModuleType)
    unknown = in_module or type(error) is NameError or isinstance(error, ImportError)
    return "unknown-name" if unknown else "throw"


def _send(kind: str, text: str, **details: int | None) -> None:
    if len(text) > 1 << 20:
        text = f"{text[: 1 << 16]} ({len(text) - (2 << 16)} more chars...)\n{text[-(1 << 16) :]}"
    call("feedback.report-error", {"kind": kind, "text": text, **details})
