"""Follows a run's calls, and opens and closes the journal's steps around them."""

from __future__ import annotations

import functools
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress

from attrs import asdict, frozen

from gg_core import ApiError, Caller, RunContext, Setting, Stop, StoppedError, events
from gg_core.plugins.checkpoints.entries import Kind, combined, kinds, shown
from gg_core.plugins.checkpoints.journal import Journal
from gg_core.plugins.checkpoints.patches import as_text, listed, patches
from gg_core.plugins.checkpoints.pruning import prune
from gg_core.plugins.checkpoints.refs import read_refs
from gg_core.plugins.checkpoints.scanning import Limits, Scan
from gg_core.plugins.checkpoints.store import Step, Store, folder_for

PLUGIN = "checkpoints"
LIMITS = Setting(PLUGIN, Limits)
MAX_NOTED_DIFF_CHARS = 64_000
MAX_NOTED_FILE_BYTES = 1 << 20
MAX_AWAITED_FILES = 20_000
"""In a larger workspace, the scan that ends a turn goes on while the model replies."""
TICK_SECS = 0.5

_FAILURES = (OSError, sqlite3.Error)


@frozen
class TurnDiff:
    """What a turn changed. It travels as the data of a `PluginNote`."""

    agent: str
    turn: int
    files: dict[str, Kind]
    diff: str

    @staticmethod
    def of(event: object) -> TurnDiff | None:
        if isinstance(event, events.PluginNote) and event.plugin == PLUGIN:
            return TurnDiff(**event.data)
        return None


class Tracker:
    """One run's checkpoints. Its agents share one open step, which each one's turn closes."""

    def __init__(self, run: RunContext) -> None:
        self.run, self.turn = run, 0
        self.tell: Callable[[str], None] = lambda _: None
        """Sends a message to the run's agents."""
        self.processes: set[str] = set()
        """The background processes that may be writing at any time."""
        self._journal: Journal | None = None
        self._writers: dict[str, Caller] = {}
        self._last, self._noted = ("", 0), 0
        self._first_scan_ns: int | None = None
        self._unsent: list[events.Event] = []
        self._warn_once = functools.cache(
            lambda text: self._unsent.append(events.Log("warn", text))
        )
        self._lock, self._ended = threading.RLock(), Stop()
        self._finishing: threading.Thread | None = None

    @contextmanager
    def journal(self, stop: Stop | None = None) -> Iterator[Journal]:
        """Locks and yields the journal. Events are sent afterwards, as an observer may want it."""
        while not self._lock.acquire(timeout=0.1):
            if stop:
                stop.check()
        try:
            yield self._journal or self._open()
        finally:
            unsent, self._unsent = self._unsent, []
            self._lock.release()
            for event in unsent:
                self.run.recorder.emit(event)

    def take_first_checkpoint(self) -> None:
        """Takes the first checkpoint, without waiting for it."""

        def take() -> None:
            # A call that is about to write meets any failure again.
            with suppress(StoppedError, *_FAILURES), self.journal(self._ended) as journal:
                if not journal.scanning:
                    self._catch_up(journal, self._ended)

        with suppress(*_FAILURES), self.journal():
            _start(take)

    def before_write(self, caller: Caller, paths: Sequence[str] | None) -> None:
        """Prepares for a call that changes `paths`, or with None, for one that may change any."""
        try:
            with self.journal(caller.stop) as journal:
                self._finish_turn(journal, caller.agent.id, before=caller.turn)
                if paths is None and not journal.scanning:
                    self._catch_up(journal, caller.stop)
                    if journal.store.refs(self.run.id) is None:
                        journal.store.set_refs(self.run.id, read_refs(self.run.workspace))
                self._writers[caller.agent.id], self._last = caller, (caller.agent.id, caller.turn)
                self._keep_open(journal, scanning=paths is None)
                journal.watch(paths or ())
        except _FAILURES as error:
            self.run.recorder.log("error", f"cannot use {folder_for(self.run.workspace)}: {error}")
            raise ApiError(
                "io-error", f"nothing was done, since no checkpoint could be saved: {error}"
            ) from None

    def _keep_open(self, journal: Journal, *, scanning: bool) -> None:
        if journal.step is None or self._noted != self.turn:
            journal.store.note_run(self.run.id, max(self.turn, 1))
            self._noted = self.turn
        if journal.step is None:
            turn = max(self.turn, 1)
            journal.begin(journal.store.add_step(self.run.id, "turn", turn))
        if scanning and not journal.scanning:
            # The file system's clock runs a little behind.
            self._first_scan_ns = self._first_scan_ns or time.time_ns() - 10_000_000
            journal.watch_all()

    def close_turn(self, caller: Caller) -> None:
        agent, turn, journal = caller.agent.id, self.turn, self._journal

        def finish() -> None:
            with self._reporting(), self.journal() as journal:
                journal.store.note_run(self.run.id, turn)
                self._finish_turn(journal, agent, before=caller.turn + 1, turn=turn)

        if journal is None:
            return
        if self.processes:
            self._writers.setdefault(agent, caller)
        if agent not in self._writers:
            if self._lock.acquire(blocking=False):
                with suppress(*_FAILURES):
                    journal.store.note_run(self.run.id, turn)
                self._lock.release()
        elif journal.scanning and len(journal.scanner) > MAX_AWAITED_FILES:
            self._finishing = _start(finish)
        else:
            finish()

    def settle(self, journal: Journal, *, go_on: bool = True) -> None:
        """Closes the open step, so that the store has all that has happened so far."""
        journal.store.note_run(self.run.id, self.turn)
        if journal.step:
            self._finish(journal, *self._last, self._turn_of(journal.step), go_on=go_on)

    @contextmanager
    def paused(self) -> Iterator[Journal]:
        """Yields the journal with no step open, so that an undo can be a step of its own."""
        with self.journal() as journal:
            self.settle(journal, go_on=False)
            self._writers.clear()
            try:
                yield journal
            finally:
                if self.processes:
                    self._catch_up(journal, self._ended)
                    self._keep_open(journal, scanning=True)

    def tell_news(self) -> None:
        """Tells a resumed agent of the undos that were made while it was away."""
        with self._reporting(), closing(Store(self.run.workspace)) as store:
            if news := store.news(self.run.id):
                self.tell(news)
                store.set_news(self.run.id, "")

    def end(self) -> dict[str, Kind]:
        """Closes the store, and returns all that the run has changed, earlier parts included."""
        self._ended.set("the run has ended")
        if self._finishing:
            self._finishing.join()
        changed: dict[str, Kind] = {}
        if self._journal:
            with self._reporting(), self.journal() as journal:
                try:
                    self.settle(journal, go_on=False)
                    store = journal.store
                    changed = kinds(combined(store.changes(store.steps(self.run.id))))
                    if self._first_scan_ns:
                        self._warn_left_out(
                            journal.scanner.changed_left_out(self._first_scan_ns), "changed"
                        )
                    prune(store, journal.limits.max_bytes)
                finally:
                    journal.close()
        return changed

    def _open(self) -> Journal:
        self._ended.check()
        journal = Journal(self.run.workspace, LIMITS.of(self.run.config) or Limits())
        journal.claim(self.run.id, wait=True)
        journal.store.note_run(self.run.id, self.turn)
        self._journal, self.turn = journal, journal.store.runs()[self.run.id]
        _start(self._tick)
        return journal

    def _tick(self) -> None:
        """Keeps up the journal's heartbeat, and closes the step of a turn that was interrupted."""
        with suppress(StoppedError, *_FAILURES):
            while True:
                stopped = [each for each in list(self._writers.values()) if each.stop.reason]
                self._ended.sleep(TICK_SECS)
                with self.journal(self._ended) as journal:
                    self._ended.check()
                    if journal.step:
                        journal.heartbeat()
                    for caller in stopped:
                        self._finish_turn(journal, caller.agent.id, before=caller.turn + 1)

    def _catch_up(self, journal: Journal, stop: Stop) -> None:
        stop.check()
        if count := journal.catch_up(stop).without_room:
            self._warn_once(
                f"checkpoints.maxBytes leaves no room for the workspace's largest {count:,} files"
            )

    def _finish_turn(self, journal: Journal, agent: str, *, before: int, turn: int = 0) -> None:
        writer = self._writers.get(agent)
        if writer and writer.turn < before:
            del self._writers[agent]
            self._last = agent, writer.turn
            if journal.step:
                self._finish(
                    journal, agent, writer.turn, turn or self._turn_of(journal.step), go_on=True
                )

    def _turn_of(self, step: Step) -> int:
        """Returns a step's turn. A continued step has the next number, which may never come."""
        return min(step.turn, self.turn)

    def _finish(self, journal: Journal, agent: str, own: int, turn: int, *, go_on: bool) -> None:
        scan = journal.finish(max(turn, 1), go_on=go_on and bool(self._writers or self.processes))
        self._warn_of_losses(scan)
        if files := kinds(scan.changes):
            parts = patches(journal.store, scan.changes, MAX_NOTED_FILE_BYTES)
            text = self.run.conceal(as_text(parts, MAX_NOTED_DIFF_CHARS))
            note = TurnDiff(agent, own, files, text)
            self._unsent.append(events.PluginNote(PLUGIN, asdict(note)))

    def _warn_of_losses(self, scan: Scan) -> None:
        lost = [shown(path) for path, old, _ in scan.changes if old and not old.restorable]
        if lost:
            self._warn_once(
                f"changed or deleted, and too large for `gg undo` to put back: {listed(lost)}"
            )
        self._warn_left_out(scan.lost_folders, "deleted")

    def _warn_left_out(self, folders: Iterable[str], verb: str) -> None:
        if names := listed(f"{shown(each)}/" for each in sorted(folders)):
            self._warn_once(
                f"{verb}, and left out of checkpoints as dependencies or builds: {names}"
            )

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Warns of a failure. The step then stays open, and a later process closes it."""
        try:
            yield
        except _FAILURES as error:
            self.run.recorder.log("warn", f"a checkpoint could not be saved: {error}")


def _start(job: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=job, name="gg-checkpoints", daemon=True)
    thread.start()
    return thread
