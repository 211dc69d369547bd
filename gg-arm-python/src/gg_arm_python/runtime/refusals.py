"""Tells the host of a process, a socket or a package that the program tried and cannot have."""

import errno
import os
import socket
import subprocess
import sys
import traceback
from collections.abc import Callable
from typing import Any

from . import library
from .bridge import call

_PROCESS_FILES = ("/multiprocessing/", "/concurrent/futures/process.py", "/asyncio/subprocess.py")
_KINDS_OF_MODULES = {"ssl": "network", "_ssl": "network", "_multiprocessing": "process"}


def refuse(kind: str, subject: object = "") -> None:
    call("guest.refused", {"kind": kind, "subject": str(subject)[:200]})


def note_uncaught(error: BaseException) -> None:
    """Finds the refusals that count only if they end the program, as a missing package does."""
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    if any(part in file for file in files for part in _PROCESS_FILES):
        refuse("process")
    elif isinstance(error, ModuleNotFoundError) and error.name:
        if error.name in _KINDS_OF_MODULES:
            refuse(_KINDS_OF_MODULES[error.name])
        elif "." not in error.name and error.name != "lib":
            refuse("package", error.name)
    elif getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY":
        refuse("write")


def _noting(kind: str, function: Any, subject: Callable[..., object]) -> Any:
    """Wraps a function that always fails here."""

    def wrapper(*arguments: Any, **options: Any) -> Any:
        refuse(kind, subject(*arguments, **options))
        return function(*arguments, **options)

    return wrapper


def _command(_process: object, args: Any = "", *_rest: object, **_options: object) -> object:
    return " ".join(map(str, args)) if isinstance(args, list | tuple) else args


def _system(command: str) -> int:
    refuse("process", command)
    raise OSError(errno.ENOTSUP, "wasi does not support processes.")


def _watch_urls(module: Any) -> None:
    """Without `ssl`, an https address fails as an unknown type, before any socket is made."""
    handler = module.UnknownHandler
    handler.unknown_open = _noting("network", handler.unknown_open, lambda _, url: url.host or "")


def install() -> None:
    process: Any = subprocess.Popen
    process.__init__ = _noting("process", process.__init__, _command)
    vars(os).update(system=_system)
    connection: Any = socket.socket
    connection.__init__ = _noting("network", connection.__init__, lambda *_, **__: "")
    for name in ("getaddrinfo", "gethostbyname"):
        found = getattr(socket, name)
        setattr(socket, name, _noting("network", found, lambda host="", *_, **__: host))
    assert "urllib.request" not in sys.modules
    library.AFTER_IMPORT["urllib.request"] = _watch_urls
