"""The host's side of one running program: its clock, its output and the reserved calls."""

from __future__ import annotations

import json
import operator
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

from gg_core.host.trimming import BoundedOutput
from gg_core.schema.execution import Executable, Execution, Frame, Limits, Trap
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
        """The reply to a call that passed one of the sandbox's limits."""


class Session:
    """The guest may start before it has a program. Calls about one then wait for `begin`."""

    def __init__(
        self, limits: Limits, workspace: Path | None, interrupt: Callable[[], None]
    ) -> None:
        self.limits = limits
        self.workspace = workspace
        self.streams = {1: BoundedOutput(MAX_OUTPUT_BYTES), 2: BoundedOutput(MAX_OUTPUT_BYTES)}
        self.status = 0
        self.trap: Trap | None = None
        self.fault: BaseException | None = None
        self.halted, self.ended = threading.Event(), threading.Event()
        self.attention = threading.Event()
        """Wakes the thread that keeps the time."""
        self.probe: Callable[[], tuple[Frame, ...]] = tuple
        self.reply = b""
        self.idle = False
        """Whether the guest has done all that it can without a program."""
        self._interrupt = interrupt
        self.begun = threading.Event()
        self._resources: Mapping[str, str] = {}
        self._gate: Gate | None = None
        self._reports: list[Json] = []
        self._results: list[Json] = []
        self._backtrace: tuple[Frame, ...] = ()
        self._calls = self._reported_bytes = 0
        self._deadline = 0.0
        self._in_call = False

    def begin(self, executable: Executable, gate: Gate | None) -> None:
        self._resources, self._gate = executable.resources, gate
        self._deadline = time.monotonic() + self.limits.timeout_secs
        self.begun.set()

    def time_left(self) -> float:
        """The least time that may pass before the program has used up its own."""
        left = self._deadline - time.monotonic()
        return max(left, 0.05) if self._in_call else left

    def halt(self) -> None:
        """Stops the guest at its next loop or call. Nothing that it catches can prevent that."""
        self.halted.set()
        self.begun.set()
        self._interrupt()

    def sleep(self, seconds: float) -> None:
        self.halted.wait(min(seconds, threading.TIMEOUT_MAX))

    def result(self, *, timed_out: bool) -> Execution:
        return Execution(
            stdout=self.streams[1].text(),
            stderr=self.streams[2].text(),
            reports=tuple(self._reports),
            status=self.status,
            trap=self.trap,
            backtrace=self._backtrace,
            timed_out=timed_out,
            results=tuple(self._results),
        )

    def serve(self, name: bytes, payload: bytes) -> bytes:
        """Answers a call. It never raises, since exceptions do not cross wasmtime safely."""
        operation = name[:200].decode(errors="replace")
        if not self.begun.is_set() and name != b"guest.workspace":
            self.idle = True
            self.begun.wait()
        try:
            if self.halted.is_set():
                return _refusal(operation, "the program has been stopped")
            if operation.startswith(("guest.", "feedback.")):
                return self._reserved(operation, payload)
            if self._gate is None and operation == "tool.result":
                self._results.append(json.loads(payload))
                return b'{"ok":null}'
            if self._gate is None:
                return _refusal(operation, "no operation is available here")
            if len(payload) > MAX_MESSAGE_BYTES:
                limit = f"a call's arguments may take at most {MAX_MESSAGE_BYTES:,} bytes"
                return self._gate.refuse(operation, limit)
            self._calls += 1
            if self._calls > MAX_CALLS:
                limit = f"one program may make at most {MAX_CALLS:,} calls"
                return self._gate.refuse(operation, limit)
            return self._off_the_clock(self._gate, operation, payload)
        except BaseException as error:
            self.fault = error
            self.halt()
            return _refusal(operation, "the program has been stopped")

    def _off_the_clock(self, gate: Gate, operation: str, payload: bytes) -> bytes:
        started = time.monotonic()
        self._in_call = True
        try:
            return gate.call(operation, payload)
        finally:
            self._deadline += time.monotonic() - started
            self._in_call = False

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
                    result = self.workspace and str(self.workspace)
                case "guest.write":
                    self.streams[arguments["fd"]].write(arguments["text"].encode(errors="replace"))
                case "guest.sleep":
                    self.sleep(float(arguments["seconds"]))
                case "guest.backtrace":
                    self._backtrace = self.probe()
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
            return _refusal(operation, f"malformed call: {error!r}"[:300])
        except RecursionError:
            return _refusal(operation, "malformed call: it is nested too deeply")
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


def _refusal(operation: str, message: str) -> bytes:
    error = {"operation": operation, "code": "unavailable", "message": message, "text": message}
    return json.dumps({"error": error}).encode()


class _Current(threading.local):
    session: Session
    started: int
    """When the guest's monotonic clock read zero, on the host's."""


current = _Current()
"""Each guest has a thread of its own, so imports that all stores share find their session here."""
