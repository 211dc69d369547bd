"""The host's side of one running program: its clock, its output and the reserved calls."""

from __future__ import annotations

import json
import operator
import threading
from collections.abc import Callable, Mapping
from typing import Protocol, get_args

import wasmtime

from gg_core.host.trimming import BoundedOutput
from gg_core.sandbox.clock import Clock
from gg_core.sandbox.folders import Folders
from gg_core.sandbox.wasi_relay import Relay
from gg_core.schema.execution import Executable, Execution, Frame, Limits, Trap
from gg_core.schema.failures import Refusal, RefusalKind
from gg_core.schema.types import Json

MAX_MESSAGE_BYTES = 32 << 20
MAX_OUTPUT_BYTES = 64 << 10
MAX_REPORTS = 16
MAX_REPORT_BYTES = 1 << 20
MAX_CALLS = 100_000


class Gate(Protocol):
    """Whatever answers a program's calls. Both methods give the reply as JSON."""

    def call(self, operation: str, payload: bytes) -> bytes: ...

    def refuse(self, operation: str, message: str) -> bytes:
        """Returns the reply to a call that passed one of the sandbox's limits."""


class GuestSession:
    """One guest's run. If it starts before it has a program, its calls wait for `begin`."""

    def __init__(self, limits: Limits, folders: Folders, interrupt: Callable[[], None]) -> None:
        self.limits = limits
        self.folders = folders
        self.clock = Clock(limits.timeout_secs)
        self.timed_out = self.out_of_disk = False
        self.last_steps = 500
        self.streams = {1: BoundedOutput(MAX_OUTPUT_BYTES), 2: BoundedOutput(MAX_OUTPUT_BYTES)}
        self.status = 0
        self.trap: Trap | None = None
        self.fault: BaseException | None = None
        self.halted, self.ended = threading.Event(), threading.Event()
        self.attention = threading.Event()
        """Wakes the thread that keeps the time."""
        self.probe: Callable[[], tuple[Frame, ...]] = tuple
        self.ask_where: Callable[[], object] = tuple
        """Has an interpreter report the program's frames, which its own stack does not show."""
        self.backtrace: tuple[Frame, ...] = ()
        self.reply = b""
        self.idle = False
        """Whether the guest has done all that it can without a program."""
        self.interrupt = interrupt
        """Has the guest check its clock, and whether it is halted, at its next loop or call."""
        self.begun = threading.Event()
        self._resources: Mapping[str, str] = {}
        self._gate: Gate | None = None
        self._reports: list[Json] = []
        self._results: list[Json] = []
        self._refusals: dict[RefusalKind, Refusal] = {}
        self._calls = self._reported_bytes = 0

    def begin(self, executable: Executable, gate: Gate | None) -> None:
        self._resources, self._gate = executable.resources, gate
        self.begun.set()

    @property
    def over(self) -> bool:
        """Whether the program may have no further effect."""
        return self.timed_out or self.halted.is_set()

    def halt(self) -> None:
        """Stops the guest at its next loop or call. Nothing that it catches can prevent that."""
        self.halted.set()
        self.begun.set()
        self.interrupt()

    def sleep(self, seconds: float) -> None:
        seconds = max(0, min(seconds, self.clock.left(), threading.TIMEOUT_MAX))
        with self.clock.paused(charge=seconds):
            self.halted.wait(seconds)
        if self.clock.left() <= 0 and not self.over:
            self.timed_out = True
            self.interrupt()
            self.backtrace = self.probe()

    def refuse(self, kind: RefusalKind, subject: str) -> None:
        if kind in get_args(RefusalKind):
            self._refusals.setdefault(
                kind, Refusal(kind, subject[:200].encode(errors="replace").decode())
            )

    def result(self) -> Execution:
        return Execution(
            stdout=self.streams[1].text(),
            stderr=self.streams[2].text(),
            reports=tuple(self._reports),
            status=self.status,
            trap=self.trap,
            backtrace=self.backtrace,
            timed_out=self.timed_out,
            results=tuple(self._results),
            refusals=tuple(self._refusals.values()),
            out_of_disk=self.out_of_disk,
        )

    def serve(self, name: bytes, payload: bytes) -> bytes:
        """Answers a call. It never raises, since exceptions do not cross wasmtime safely."""
        operation = name[:200].decode(errors="replace")
        if not self.begun.is_set() and name != b"guest.workspace":
            self.idle = True
            with self.clock.paused():
                self.begun.wait()
        try:
            if self.halted.is_set() or (self.timed_out and operation != "feedback.report-error"):
                return _unavailable(operation, "the program has been stopped")
            if operation.startswith(("guest.", "feedback.")):
                return self._reserved(operation, payload)
            if self._gate is None and operation == "tool.result":
                self._results.append(json.loads(payload))
                return b'{"ok":null}'
            if self._gate is None:
                return _unavailable(operation, "no operation is available here")
            if len(payload) > MAX_MESSAGE_BYTES:
                limit = f"a call's arguments may take at most {MAX_MESSAGE_BYTES:,} bytes"
                return self._gate.refuse(operation, limit)
            self._calls += 1
            if self._calls > MAX_CALLS:
                limit = f"one program may make at most {MAX_CALLS:,} calls"
                return self._gate.refuse(operation, limit)
            with self.clock.paused():
                return self._gate.call(operation, payload)
        except BaseException as error:
            self.fault = error
            self.halt()
            return _unavailable(operation, "the program has been stopped")

    def _reserved(self, operation: str, payload: bytes) -> bytes:
        try:
            if len(payload) > MAX_MESSAGE_BYTES:
                raise ValueError("the message is too large")
            arguments = json.loads(payload or b"{}")
            result: Json = None
            match operation:
                case "guest.resource":
                    result = self._resources.get(arguments["name"])
                case "guest.workspace":
                    result = self.folders.workspace and str(self.folders.workspace)
                case "guest.mode":
                    path, new = arguments["path"], arguments.get("set")
                    result = self.folders.mode(path, arguments.get("follow", True), new)
                    if result is None and new is not None:
                        self.refuse("write", path)
                case "guest.refused":
                    self.refuse(arguments["kind"], str(arguments.get("subject", "")))
                case "guest.write":
                    self.streams[arguments["fd"]].write(arguments["text"].encode(errors="replace"))
                case "guest.sleep":
                    self.sleep(float(arguments["seconds"]))
                case "guest.backtrace":
                    self.backtrace = self.probe()
                case "guest.exit":
                    self.status = operator.index(arguments["status"])
                    self.halt()
                case "feedback.report-error":
                    self._reported_bytes += len(payload)
                    if (
                        len(self._reports) < MAX_REPORTS
                        and self._reported_bytes <= MAX_MESSAGE_BYTES
                    ):
                        self._reports.append(_bounded(arguments))
                case _:
                    raise ValueError("there is no such call")
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError) as error:
            return _unavailable(operation, f"malformed call: {error!r}"[:300])
        except RecursionError:
            return _unavailable(operation, "malformed call: it is nested too deeply")
        return json.dumps({"ok": result}).encode()


def _bounded(report: Json) -> Json:
    """Keeps both ends of each oversized text, so that a huge message is still reported."""
    if isinstance(report, dict):
        return {key: _bounded(value) for key, value in report.items()}
    if isinstance(report, str):
        text = BoundedOutput(MAX_REPORT_BYTES)
        text.write(report.encode(errors="replace"))
        return text.text()
    return [_bounded(item) for item in report] if isinstance(report, list) else report


def _unavailable(operation: str, message: str) -> bytes:
    error = {"operation": operation, "code": "unavailable", "message": message, "text": message}
    return json.dumps({"error": error}).encode()


class _Current(threading.local):
    session: GuestSession
    store: wasmtime.Store
    relay: Relay
    started: int
    """When the guest's monotonic clock read zero, on the host's."""


current = _Current()
"""Each guest has a thread of its own, so imports that all stores share find their session here."""
