"""Runs a process with bounded output and time, and leaves nothing of it behind."""

from __future__ import annotations

import atexit
import contextlib
import functools
import os
import selectors
import signal
import subprocess
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

from attrs import frozen

from gg_core.host.trimming import BoundedOutput, trim
from gg_core.host.usage import ExceededError, limited, process_tree
from gg_core.schema.failures import InternalError
from gg_core.schema.stop import Stop

Argument: TypeAlias = str | Path

_living: dict[subprocess.Popen[bytes], Launch] = {}


@frozen
class Launch:
    command: tuple[str, ...]
    folder: Path
    env: Mapping[str, str]
    descriptors: tuple[int, ...] = ()
    """Open files that the process inherits, beyond its three streams."""
    contained: bool = False
    """Whether all that it starts is sure to die with it."""


@frozen
class Completed:
    status: int
    """The exit status, or 128 and the number of the signal that ended the process."""
    stdout: str
    stderr: str
    timed_out: bool = False
    exceeded: str | None = None
    """The limit for which it was killed, such as `4 GiB of memory`."""

    def check(self, tool: str) -> Completed:
        """Raises `InternalError` if the step failed. Use it where no program can be the cause."""
        if self.exceeded:
            raise ExceededError(tool, self.exceeded)
        if self.timed_out or self.status != 0:
            how = "timed out" if self.timed_out else f"ended with status {self.status}"
            raise InternalError(f"{tool} {how}:\n{trim(self.stderr or self.stdout)}")
        return self


def run_process(
    launch: Launch, *, timeout: float, max_output: int, stop: Stop | None = None
) -> Completed:
    stop = stop or Stop()
    stop.check()
    process = _spawn(launch, subprocess.DEVNULL)
    stdout, stderr = BoundedOutput(max_output), BoundedOutput(max_output)
    kill = functools.partial(_kill_tree, process)
    try:
        with stop.waking(kill), limited(process.pid, kill) as exceeded:
            timed_out = _drain(process, stdout, stderr, time.monotonic() + timeout)
    finally:
        kill_process(process)
    stop.check()
    status = 128 - process.returncode if process.returncode < 0 else process.returncode
    return Completed(status, stdout.text(), stderr.text(), timed_out, *exceeded)


def start_process(
    confined: contextlib.AbstractContextManager[Launch],
) -> subprocess.Popen[bytes]:
    from concurrent.futures import Future

    started: Future[subprocess.Popen[bytes]] = Future()

    def keep() -> None:
        # A confined process dies with the thread that started it, so this one outlives it.
        try:
            with confined as launch:
                process = _spawn(launch, subprocess.PIPE)
                started.set_result(process)
                process.wait()
                _kill_tree(process)
                _living.pop(process, None)
        except Exception as error:
            if not started.done():
                started.set_exception(error)

    threading.Thread(target=keep, name="gg-daemon", daemon=True).start()
    return started.result()


def kill_process(process: subprocess.Popen[bytes]) -> None:
    """Kills a process and all that it started, and closes its pipes."""
    _kill_tree(process)
    process.wait()
    _living.pop(process, None)
    for pipe in (process.stdin, process.stdout, process.stderr):
        if pipe:
            with contextlib.suppress(BrokenPipeError):
                pipe.close()


@atexit.register
def _kill_all() -> None:
    for process in list(_living):
        _kill_tree(process)


def _spawn(launch: Launch, stdin: int) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        launch.command,
        cwd=launch.folder,
        env=launch.env,
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        pass_fds=launch.descriptors,
        start_new_session=True,
    )
    _living[process] = launch
    return process


def _kill_tree(process: subprocess.Popen[bytes]) -> None:
    if launch := _living.get(process):
        for group in {process.pid} if launch.contained else _groups_under(process.pid):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(group, signal.SIGKILL)


def _groups_under(leader: int) -> set[int]:
    """Finds the process groups in and below a session. `timeout` and job control start more."""
    groups = {leader}
    for name in filter(str.isdigit, os.listdir("/proc") if os.path.isdir("/proc") else ()):
        with contextlib.suppress(OSError):
            if os.getsid(int(name)) == leader:
                groups.add(os.getpgid(int(name)))
    for pid in process_tree(leader):
        with contextlib.suppress(OSError):
            groups.add(os.getpgid(pid))
    return groups


def _drain(
    process: subprocess.Popen[bytes], stdout: BoundedOutput, stderr: BoundedOutput, deadline: float
) -> bool:
    """Reads both streams until the process has ended, and says whether it had to be killed."""
    assert process.stdout and process.stderr
    timed_out = ended = False
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ, stdout)
        selector.register(process.stderr, selectors.EVENT_READ, stderr)
        while selector.get_map():
            for key, _ in selector.select(0.05):
                if chunk := os.read(key.fd, 1 << 16):
                    key.data.write(chunk)
                else:
                    selector.unregister(key.fileobj)
            late = time.monotonic() > deadline
            if ended and late:
                break
            if not ended and (late or process.poll() is not None):
                # A background child may still hold the pipes, so the rest has a moment only.
                timed_out, ended = process.poll() is None, True
                _kill_tree(process)
                deadline = time.monotonic() + 1
    if not ended:
        # Waiting with a timeout sleeps between polls, which would add to every short compile.
        timer = threading.Timer(deadline - time.monotonic(), _kill_tree, [process])
        timer.start()
        try:
            timed_out = process.wait() == -signal.SIGKILL and time.monotonic() >= deadline
        finally:
            timer.cancel()
    return timed_out
