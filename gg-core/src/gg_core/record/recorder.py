"""Takes each event of a run to its record, its totals and its observer."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal

from attrs import evolve

from gg_core.record.events import Event, Log, RunStarted, Summary, Turn
from gg_core.record.files import RecordFile, read_record
from gg_core.record.totals import RunTotals


class Recorder:
    """Writes a record, from the first event that is not a log, so a refused launch leaves none.

    Args:
        path: The record. If it exists, it is continued.
        header: Its first line, or None for a run that keeps no record.
        observer: Called with each event, one at a time, from any thread.
        conceal: Applied to every text that the record keeps.
    """

    def __init__(
        self,
        path: Path,
        header: RunStarted | None,
        observer: Callable[[Event], object] | None,
        conceal: Callable[[str], str],
    ) -> None:
        self.path = path
        self.totals = RunTotals()
        self.lock = threading.RLock()
        """While a thread holds this, no other adds to the record."""
        self._header, self._observer, self._conceal = header, observer, conceal
        self._header_due = header is not None
        self._file = RecordFile(path) if path.exists() else None
        if self._file:
            self._file.drop_torn_line()
        for event in self.history():
            self.totals.count(event)

    def history(self) -> Iterator[Event]:
        """Returns the events that are in the record so far."""
        return read_record(self.path) if self._file else iter(())

    def emit(self, event: Event) -> None:
        with self.lock:
            if not isinstance(event, Log) and self._header_due and (header := self._header):
                self._header_due = False
                self._file = self._file or RecordFile(self.path)
                self.emit(header)
            if self._file and not self._file.closed:
                self._file.append(event, self._conceal)
            first = not self.totals.undocumented.calls
            self.totals.count(event)
            if self._observer:
                self._observer(event)
            if first and isinstance(event, Turn) and event.undocumented_calls.calls:
                self.log(
                    "warn",
                    f"the model called {', '.join(event.undocumented_calls.operations)} without "
                    "having opened the documentation, so it is writing signatures from memory",
                )

    def change_options(self, **changes: Any) -> None:
        """Writes the header again before the next event, so that a resume has these options."""
        if header := self._header:
            options = evolve(header.options, **changes).without_secrets()
            self._header, self._header_due = evolve(header, options=options), True

    def log(self, level: Literal["debug", "info", "warn", "error"], text: str) -> None:
        self.emit(Log(level, text))

    def close(self, summary: Summary | None = None) -> None:
        """Ends the record. The summary is its last line, if this part of the run wrote any."""
        with self.lock:
            if self._file:
                if summary and not self._header_due:
                    self.emit(summary)
                self._file.close()
