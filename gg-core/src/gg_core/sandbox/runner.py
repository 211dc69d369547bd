"""Runs each guest on a thread of its own, while the caller's thread keeps the time."""

from __future__ import annotations

import contextlib
import functools
import re
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import wasmtime
from attrs import frozen

from gg_core.sandbox import component, core_module, native
from gg_core.sandbox.engines import engine_for, settings_of
from gg_core.sandbox.folders import Folders, SizeWatch
from gg_core.sandbox.session import Gate, GuestSession, current
from gg_core.sandbox.traps import read_trap
from gg_core.schema.execution import Executable, Execution, Guest, Limits
from gg_core.schema.failures import InternalError
from gg_core.schema.stop import INTERRUPTED, Stop

# A guest that is blocked in the operating system, as on a named pipe, is left behind after this.
GRACE_SECS = 0.5
# A spare store lets the turn close before it starts, since the two may be given the same core.
PAUSE_SECS = 0.002
# A running guest reads its clock this often. When its time is up, it has some ticks to say where.
TICK_SECS, LAST_TICKS = 0.05, 20
# Room for the host's own frames, which run on top of the guest's during a call.
HOST_STACK_BYTES = 16 << 20

_HOST_FAILURE = re.compile(r"mmap failed|failed to allocate|\(os error (11|12|23|24)\)")
_loading, _starting = threading.Lock(), threading.Lock()


@frozen
class _Setup:
    """All that a store is given before it has a program."""

    guest: Guest
    limits: Limits
    folders: Folders


class Sandbox:
    """Gives each program a fresh store, which for an `early` guest was started beforehand."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._spare: tuple[_Setup, GuestSession] | None = None
        self._last: _Setup | None = None
        self._closed = False
        self._size = SizeWatch()

    def execute(
        self,
        executable: Executable,
        *,
        limits: Limits,
        stop: Stop,
        gate: Gate | None = None,
        workspace: Path | None = None,
        temporary: Path | None = None,
    ) -> Execution:
        """Runs a program to its end, or to a limit.

        The program can read `workspace`. If it is given one, it can also write in `temporary`,
        which it knows as `/tmp`.
        """
        setup = _Setup(executable.guest, limits, Folders(workspace, workspace and temporary))
        full = functools.partial(
            self._size.exceeded, setup.folders.temporary, limits.max_temporary_bytes
        )
        full(program_ran=False)
        spare = self._take_spare(setup)
        # Starting a store would slow this program down, so it waits unless programs are queueing.
        queueing = spare is not None and not spare.idle
        session = spare or _start(setup)
        if stop.reason is not None:
            _end(session)
            stop.check()
        session.begin(executable, gate)
        if queueing:
            self._make_spare(setup)
        execution = _supervise(session, stop, full)
        # No spare follows the first program, which for a short command is also the last.
        if setup == self._last:
            self._make_spare(setup, PAUSE_SECS)
        self._last = setup
        return execution

    def _make_spare(self, setup: _Setup, pause: float = 0) -> None:
        with self._lock:
            if setup.guest.early and not (self._spare or self._closed):
                self._spare = setup, _start(setup, pause)

    def close(self) -> None:
        self._closed = True
        self._take_spare(None)

    def _take_spare(self, setup: _Setup | None) -> GuestSession | None:
        with self._lock:
            spare, self._spare = self._spare, None
        if spare and spare[0] != setup:
            _end(spare[1])
            return None
        return spare[1] if spare else None


def execute(executable: Executable, **options: Any) -> Execution:
    """Runs one program, and keeps nothing ready for another."""
    return Sandbox().execute(executable, **options)


def _supervise(session: GuestSession, stop: Stop, full: Callable[..., bool]) -> Execution:
    try:
        with stop.waking(session.attention.set):
            while True:
                started = time.monotonic()
                done = session.attention.wait(TICK_SECS)
                session.out_of_disk = full(program_ran=session.clock.ran_since(started))
                if done or session.out_of_disk:
                    break
                if session.clock.stalled() and not session.ended.is_set():
                    session.timed_out = True
                    break
                session.interrupt()
    except KeyboardInterrupt:
        stop.set(INTERRUPTED)  # This ends the call that the guest may be waiting on.
        raise
    finally:
        _end(session)
    stop.check()
    if session.fault is not None:
        raise session.fault
    return session.result()


def _end(session: GuestSession) -> None:
    give_up = time.monotonic() + GRACE_SECS
    while not session.ended.is_set() and time.monotonic() < give_up:
        session.halt()
        session.ended.wait(0.01)


def _start(setup: _Setup, pause: float = 0) -> GuestSession:
    guest = setup.guest
    adapter = component if guest.kind == "component" else core_module
    try:
        with _loading if guest.shared else contextlib.nullcontext():
            run = adapter.load(guest)
    except wasmtime.WasmtimeError as error:
        raise InternalError(f"wasmtime cannot load {guest.wasm.name}: {error}") from error
    engine = engine_for(settings_of(guest))
    session = GuestSession(setup.limits, setup.folders, engine.increment_epoch)
    with _starting:
        usual = threading.stack_size(guest.stack_bytes + HOST_STACK_BYTES)
        try:
            threading.Thread(
                None, _run, "gg-guest", (run, guest, session, pause), daemon=True
            ).start()
        except RuntimeError as error:
            raise InternalError(f"this machine cannot run the program: {error}") from None
        finally:
            threading.stack_size(usual)
    return session


def _on_tick() -> int | None:
    """Runs on top of the program's stack. Returns how many ticks it may go on for, if any."""
    session = current.session
    if not session.over and session.clock.left() <= 0:
        # A tick tends to fall in a system call, where an interpreter cannot say where it is. So the
        # guest first goes on for some more loops and calls.
        session.last_steps -= 1
        if session.last_steps > 0:
            return 0
        session.timed_out = True
    if session.timed_out and not session.halted.is_set():
        current.store.set_epoch_deadline(LAST_TICKS)
        with contextlib.suppress(Exception):  # The guest may be in any state.
            session.ask_where()
        session.halt()
        current.store.set_epoch_deadline(0)
    return None if session.halted.is_set() else 1


_watch = native.epoch_watcher(_on_tick)


def _run(
    run: Callable[[wasmtime.Store], None], guest: Guest, session: GuestSession, pause: float
) -> None:
    session.begun.wait(pause)
    current.session = session
    current.store = store = wasmtime.Store(engine_for(settings_of(guest)))
    try:
        wasi = wasmtime.WasiConfig()
        wasi.argv = ["program"]
        for name, folder in session.folders.mounts().items():
            wasi.preopen_dir(str(folder), name, fs_mutable=folder == session.folders.temporary)
        for folder, name in guest.folders:
            wasi.preopen_dir(str(folder), name, fs_mutable=False)
        current.started = time.monotonic_ns()
        store.set_wasi(wasi)
        store.set_limits(memory_size=session.limits.max_memory_bytes)
        _watch(store)
        session.clock.resume()
        run(store)
    except wasmtime.ExitTrap as ending:
        session.status = ending.code
    except (wasmtime.Trap, wasmtime.WasmtimeError) as error:
        trap = read_trap(str(error))
        if session.timed_out:
            session.backtrace = session.backtrace or trap.frames
        elif _HOST_FAILURE.search(trap.message):
            session.fault = InternalError(f"this machine cannot run the program: {trap.message}")
        elif not session.halted.is_set():
            session.trap = trap
    except BaseException as error:
        session.fault = error
    finally:
        # These come first, so that the turn need not wait while the store's memory is unmapped.
        session.ended.set()
        session.attention.set()
        store.close()
