"""Records one run's steps, in such a way that a kill at any moment loses none of them."""

from __future__ import annotations

import fcntl
import functools
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gg_core import LaunchError, Stop
from gg_core.plugins.checkpoints.entries import Change, Entry, same
from gg_core.plugins.checkpoints.scanning import Limits, Scan, Scanner, read_entry
from gg_core.plugins.checkpoints.store import Step, Store, try_lock

GRACE_SECS = 2.0
"""How long after a killed run's last heartbeat a change still counts as the run's."""


class Journal:
    """Notes what is there before something is changed, and closes a step by looking again.

    What changes while no step is open is somebody else's work, and belongs to no step. The process
    that changes files for a run locks the run's file. That file's time is its heartbeat.
    """

    def __init__(self, workspace: Path, limits: Limits) -> None:
        self.workspace, self.limits, self.store = workspace, limits, Store(workspace)
        self.step: Step | None = None
        self._before: dict[str, Entry | None] = {}
        self._claim: int | None = None
        for step in self.store.open_steps():
            self._recover(step)

    @functools.cached_property
    def scanner(self) -> Scanner:
        return Scanner(self.store, self.workspace, self.limits)

    @property
    def scanning(self) -> bool:
        return self.step is not None and self.step.progress == "scanning"

    def claim(self, run: str, *, wait: bool) -> None:
        self._claim = os.open(self.store.run_file(run), os.O_RDWR | os.O_CREAT, 0o600)
        if wait:
            fcntl.flock(self._claim, fcntl.LOCK_EX)
        elif not try_lock(self._claim):
            raise LaunchError(f"the run {run} is still going; stop it first")

    def heartbeat(self) -> None:
        if self._claim is not None:
            os.utime(self._claim)

    def close(self) -> None:
        if self._claim is not None:
            os.close(self._claim)
        self.store.close()

    def read(self, path: str) -> Entry | None:
        return read_entry(self.store, self.workspace, path, self.limits.max_file_bytes)

    def begin(self, step: Step) -> None:
        self.step, self._before = step, {}
        self.heartbeat()

    def catch_up(self, stop: Stop) -> Scan:
        """Scans for what others have changed. If it is stopped, what it has read is kept."""
        try:
            return self.scanner.scan(stop, reconsider=True)
        finally:
            with self.store.transaction():
                self.scanner.save()

    def watch_all(self) -> None:
        """Extends the open step to the whole workspace, which must just have been scanned."""
        assert self.step
        self.step = self.step._replace(progress="scanning")
        self.store.update_step(self.step)

    def watch(self, paths: Iterable[str]) -> None:
        """Extends the open step to some paths, which are about to change."""
        assert self.step
        new = set(paths) - self._before.keys()
        if self.scanning:
            new = {path for path in new if not self.scanner.covers(path)}
        if new:
            with self.store.transaction():
                found = {path: self.read(path) for path in new}
                self.store.add_changes(self.step, (Change(p, e, e) for p, e in found.items()))
            self._before |= found

    def finish(self, turn: int, *, go_on: bool = False, until: float | None = None) -> Scan:
        """Closes the open step. With `go_on`, it opens another that watches the same paths.

        Args:
            until: The time after which a change is not the run's.
        """
        assert self.step
        step, before = self.step._replace(turn=turn), self._before
        scan = self.scanner.scan(Stop(), reconsider=False) if self.scanning else Scan()
        with self.store.transaction():
            named = [Change(path, entry, self.read(path)) for path, entry in before.items()]
            changes = [*named, *(each for each in scan.changes if each.path not in before)]
            scan.changes = sorted(
                (
                    c
                    for c in changes
                    if not same(c.before, c.after) and self._changed_by(c.path, until)
                ),
                key=lambda change: change.path,
            )
            self.store.close_step(step, scan.changes)
            if self.scanning:
                self.scanner.save()
            self.step, self._before = None, {}
            if go_on:
                following = self.store.add_step(step.run, "turn", turn + 1)
                self.begin(following)
                self._before = {path: after for path, _, after in named}
                self.store.add_changes(following, (Change(p, e, e) for p, _, e in named))
                if step.progress == "scanning":
                    self.watch_all()
        return scan

    def _recover(self, step: Step) -> None:
        """Closes a step whose process was killed."""
        with open(self.store.run_file(step.run), "ab") as claim:
            if try_lock(claim.fileno()) and step in self.store.open_steps():
                self.step = step
                self._before = {path: entry for path, entry, _ in self.store.changes([step])}
                turn = min(step.turn, self.store.runs()[step.run])
                self.finish(turn, until=os.fstat(claim.fileno()).st_mtime + GRACE_SECS)

    def _changed_by(self, path: str, until: float | None) -> bool:
        with suppress(OSError):
            return until is None or os.lstat(self.workspace / path).st_ctime <= until
        return True
