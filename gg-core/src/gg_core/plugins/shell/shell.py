"""A run's shell: its jobs, and what is done before and after each."""

from __future__ import annotations

import math
import re
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from attrs import frozen

from gg_core import ApiError, Caller, RunContext, events
from gg_core.host import trim
from gg_core.plugins.shell.containers import Containers
from gg_core.plugins.shell.git.guard import Guard, Protected
from gg_core.plugins.shell.jobs import Job
from gg_core.plugins.shell.limits import Limits
from gg_core.plugins.shell.output import Output
from gg_core.plugins.shell.permissions import Need, Permissions

MAX_BACKGROUND_JOBS = 32
MAX_SHOWN_CHARS = 1 << 20
"""How much of one command's output a front end gets while it runs."""

_STOP_SECS = 2


@frozen
class Report:
    """A job's status, which is None while it runs, and its output since the last report."""

    status: int | None
    stdout: str
    stderr: str
    timed_out: bool
    stdout_path: str | None
    stderr_path: str | None


@frozen
class _Started:
    """How things stood when a job started."""

    held: frozenset[Need]
    protected: Protected
    failed_connections: int


class Shell:
    def __init__(self, run: RunContext) -> None:
        self._run, self._permissions = run, run.instance(Permissions)
        self._lock = threading.RLock()
        self._running: dict[Job, _Started] = {}
        self._background: dict[int, tuple[Job, _Started, threading.Thread]] = {}
        self._containers = Containers(run)
        self._guard: Guard | None = self._containers.guard
        self._limits = Limits(run.config.shell, self._containers.writable)
        run.closing.callback(self._close)

    def run(
        self, caller: Caller, command: str, timeout_secs: float, needs: Sequence[Need]
    ) -> Report:
        job, started = self._start(caller, command, needs, background=False)
        with caller.stop.waking(job.kill):
            self._follow(job, timeout_secs, _output_forwarder(caller))
        caller.stop.check()
        if job.left:
            names = ", ".join(name for name, _ in Counter(job.left).most_common(3))
            note = f"the command left {names} running, which was killed"
            if "shell.start" in caller.agent.grant:
                note += caller.respell("; to keep a process running, use `shell.start`")
            job.notes.append(note)
        return self._report(job, started)

    def start(self, caller: Caller, command: str, needs: Sequence[Need]) -> int:
        if sum(job.background for job in list(self._running)) >= MAX_BACKGROUND_JOBS:
            raise ApiError(
                "limit-exceeded",
                f"{MAX_BACKGROUND_JOBS} processes are running; end one with `shell.stop`",
            )
        job, started = self._start(caller, command, needs, background=True)
        thread = threading.Thread(target=self._follow, args=(job, math.inf), daemon=True)
        with self._lock:
            id_ = len(self._background) + 1
            self._background[id_] = job, started, thread
            thread.start()
        return id_

    def read(self, caller: Caller, id_: int, wait_secs: float, until: str | None) -> Report:
        job, started, _ = self._find(id_)
        _wait(caller, job, wait_secs, until)
        with self._lock, ExitStack() as unlocked:
            if job in self._running:
                job.notes += self._inspect_repositories(unlocked)
        return self._report(job, started)

    def stop(self, caller: Caller, id_: int) -> Report:
        job, started, thread = self._find(id_)
        job.terminate()
        try:
            _wait(caller, job, _STOP_SECS, None)
        finally:
            job.kill()
        thread.join()
        return self._report(job, started)

    def _find(self, id_: int) -> tuple[Job, _Started, threading.Thread]:
        if id_ not in self._background:
            raise ApiError(
                "not-found", f"there is no process {id_}; none lasts when a run is resumed"
            )
        return self._background[id_]

    def _start(
        self, caller: Caller, command: str, needs: Sequence[Need], *, background: bool
    ) -> tuple[Job, _Started]:
        self._permissions.obtain(caller, command, needs)
        readable = caller.readable_folders()
        with self._lock, ExitStack() as unlocked:
            caller.stop.check()
            held = self._permissions.always | frozenset(needs)
            # A server that started with no network answers only on the run's own loopback.
            offline = (
                job.background and "network" not in at.held for job, at in self._running.items()
            )
            if "network" not in needs and any(offline):
                held -= {"network"}
            notes = self._inspect_repositories(unlocked, git="git" in held)
            busy = {job.container for job in self._running}
            container = self._containers.get(held, readable, busy)
            unlocked.close()
            protected = self._guard.protected if self._guard else frozenset()
            started = _Started(held, protected, _failed_connections(container.proc))
            if not self._running:
                self._limits.postpone()
            max_threads = self._limits.hard_processes if self._guard else None
            job = Job(
                container, command, self._new_output, max_threads=max_threads, background=background
            )
            job.notes += notes
            self._running[job] = started
        return job, started

    def _follow(
        self, job: Job, timeout_secs: float, on_output: Callable[[str], object] | None = None
    ) -> None:
        status = 1
        try:
            status = job.follow(
                timeout_secs, lambda: self._limits.enforce(list(self._running)), on_output
            )
        finally:
            with self._lock, ExitStack() as unlocked:
                try:
                    job.notes += self._inspect_repositories(unlocked)
                    job.notes += filter(None, [self._limits.disk.check()])
                finally:
                    del self._running[job]
                    with job.changed:
                        job.status = status
                        job.changed.notify_all()

    def _inspect_repositories(self, unlocked: ExitStack, *, git: bool = False) -> list[str]:
        """Deals with what the running jobs have done to repositories, and tells the user."""
        if self._guard is None:
            return []
        started = self._running.values()
        git = git or any("git" in each.held for each in started)
        notes = self._guard.inspect([each.protected for each in started], unlocked, git=git)
        for note in notes:
            self._run.recorder.log("warn", note)
        return notes

    def _report(self, job: Job, started: _Started) -> Report:
        with job.changed:
            status, notes, job.notes = job.status, job.notes, []
            (stdout, stdout_path), (stderr, stderr_path) = job.take_output()
        tried = (
            bool(status and (stdout or stderr or not job.background))
            and _failed_connections(job.container.proc) > started.failed_connections
        )
        ends = f"{stdout[-4000:]}\n{stderr[-4000:]}"
        if status and not ends.strip():
            ends = f"failed silently: {job.command}"
        notes += self._permissions.advice(started.held, ends, tried_network=tried)
        if notes:
            lines = trim("\n".join(f"gg: {note}" for note in notes), max_lines=4)
            stderr += f"{lines}\n" if stderr[-1:] in ("", "\n") else f"\n{lines}\n"
        return Report(status, stdout, stderr, job.timed_out, stdout_path, stderr_path)

    def _new_output(self, stream: str) -> Output:
        temporary = self._run.temporary
        return Output(stream, temporary, Path("/tmp") if self._guard else temporary)

    def _close(self) -> None:
        for job in list(self._running):
            job.kill()
        for job, _, thread in list(self._background.values()):
            thread.join()
            job.take_output()
        with self._lock, ExitStack() as unlocked, suppress(OSError):
            self._inspect_repositories(unlocked)


def _wait(caller: Caller, job: Job, seconds: float, until: str | None) -> None:
    wanted = until.encode(errors="replace") if until else None

    def done() -> bool:
        seen = wanted and any(wanted in output for output in job.outputs)
        return bool(seen or caller.stop.reason or job.status is not None)

    def wake() -> None:
        with job.changed:
            job.changed.notify_all()

    with caller.stop.waking(wake), job.changed:
        job.changed.wait_for(done, seconds)
    caller.stop.check()


def _output_forwarder(caller: Caller) -> Callable[[str], None] | None:
    """Returns a function that passes a command's output to whoever is watching."""
    if (on_chunk := caller.run.front_end.on_chunk) is None:
        return None
    room = MAX_SHOWN_CHARS

    def show(text: str) -> None:
        nonlocal room
        if room > 0:
            room -= len(text)
            ending = "" if room > 0 else "\n… the rest of the output is not shown …\n"
            on_chunk(events.Chunk(caller.agent.id, "output", caller.run.conceal(text) + ending))

    return show


def _failed_connections(proc: str) -> int:
    """Counts the packets that had no route, and the name lookups that found no server."""
    count = 0
    with suppress(OSError):
        text = Path(proc, "1/net/snmp").read_text()
        for names, values in re.findall(r"(?m)^(?:Ip|Udp): (\D.*)\n\w+: (.*)", text):
            found = dict(zip(names.split(), values.split(), strict=True))
            count += int(found.get("OutNoRoutes") or found["NoPorts"])
    return count
