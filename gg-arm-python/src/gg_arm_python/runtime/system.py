"""Supplies a process's streams, sleep, exit, event loop and time zones."""

import asyncio
import codecs
import contextlib
import gc
import io
import operator
import os
import sys
import time
import zoneinfo
from pathlib import Path
from typing import Any, cast

from . import writing
from .bridge import call
from .reporting import report_uncaught

_CHUNK = 1 << 20


class _Stream(io.RawIOBase):
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self.name = "<stdout>" if descriptor == 1 else "<stderr>"

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: Any) -> int:
        for start in range(0, len(data), _CHUNK):
            text = self._decode(bytes(data[start : start + _CHUNK]))
            call("guest.write", {"fd": self._descriptor, "text": text})
        return len(data)


class _Selector:
    def select(self, timeout: float | None) -> list[object]:
        if timeout is None:
            raise RuntimeError("every task is waiting, and nothing can wake one")
        if timeout > 0:
            _sleep(timeout)
        return []


class _Loop(asyncio.BaseEventLoop):
    """An event loop for timers and tasks. The standard one cannot start without sockets."""

    _selector = _Selector()
    used = False

    def __init__(self) -> None:
        super().__init__()
        _Loop.used = True

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if isinstance(error, BaseException):
            report_uncaught(error, from_script=False)
        else:
            super().default_exception_handler(context)

    async def shutdown_default_executor(self, timeout: float | None = None) -> None:
        """Does nothing, since every task has already run. The standard method starts a thread."""

    def _process_events(self, events: object) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


def _sleep(seconds: float, /) -> None:
    """Sleeps through the host, since WASI's own sleep cannot be interrupted at the time limit."""
    length = seconds if isinstance(seconds, float) else operator.index(seconds)
    if not length >= 0:
        raise ValueError("sleep length must be non-negative")
    call("guest.sleep", {"seconds": length})


def finalise(names: dict[str, Any]) -> None:
    """Destroys a program's globals, if a destructor may have work to do.

    A file that was left open is saved then, and asyncio reports an exception that nothing awaited.
    """
    if _Loop.used or writing.wrote() or "sqlite3" in sys.modules:
        writing.flush_files()
        names.clear()
        gc.collect()


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, *_streams.values()):
        with contextlib.suppress(Exception):  # A program may have put anything there.
            stream.flush()


def _exit(status: int) -> None:
    call("guest.exit", {"status": operator.index(status)})


def _write(descriptor: int, data: Any, /, write: Any = os.write) -> int:
    return int(_raw[descriptor].write(data) if descriptor in _raw else write(descriptor, data))


_raw = {descriptor: _Stream(descriptor) for descriptor in (1, 2)}
_streams = {
    1: io.TextIOWrapper(
        io.BufferedWriter(_raw[1]), "utf-8", "backslashreplace", line_buffering=True
    ),
    # Standard error is unbuffered, so that a program that is stopped at a limit loses none of it.
    2: io.TextIOWrapper(cast(Any, _raw[2]), "utf-8", "backslashreplace", write_through=True),
}

_ZONES = Path(__file__).parent.parent / "tzdata"
_zones = {
    key: (_ZONES / "zoneinfo" / key).read_bytes() for key in (_ZONES / "zones").read_text().split()
}


def _load_zone(key: str) -> io.BytesIO:
    if key not in _zones:
        raise zoneinfo.ZoneInfoNotFoundError(f"No time zone found with key {key}")
    return io.BytesIO(_zones[key])


def install() -> None:
    stdin = io.TextIOWrapper(io.BytesIO(), "utf-8")
    for name, stream in (("stdin", stdin), ("stdout", _streams[1]), ("stderr", _streams[2])):
        vars(sys)[name] = vars(sys)[f"__{name}__"] = stream
    vars(time).update(sleep=_sleep, process_time=time.monotonic, process_time_ns=time.monotonic_ns)
    vars(os).update(_exit=_exit, write=_write)
    vars(sys.modules["zoneinfo._common"]).update(load_tzdata=_load_zone)
    vars(zoneinfo).update(available_timezones=lambda: set(_zones))
    vars(asyncio).update(new_event_loop=_Loop)
    vars(asyncio.events).update(new_event_loop=_Loop)
