"""The newest runs, without those of `gg exec`. Only their records are read."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from gg_core import LaunchError
from gg_lab.figures import dollars, duration, number
from gg_lab.files import records_folder
from gg_lab.overview import Overview, overview_of, read_events
from gg_lab.tables import Table


def list_runs(
    folder: Path | None, limit: int, *, for_people: bool, warn: Callable[[str], object]
) -> Table:
    runs = islice((run for run in _newest(records_folder(folder), warn) if run.prompted), limit)
    last = ("time", "task") if for_people else ("durationMs", "task")
    columns = ("id", "status", "language", "model", "turns", "tokens", "cost", *last)
    rows = []
    for run in runs:
        tokens, cost = run.usage.input_tokens + run.usage.output_tokens, run.usage.cost
        task = (run.task or "").strip().partition("\n")[0]
        rest = (
            (number(tokens or None), dollars(cost), duration(run.duration_ms), task)
            if for_people
            else (tokens, cost, run.duration_ms, run.task)
        )
        rows.append((run.id, run.status, run.language, run.model, run.turns, *rest))
    return Table(columns, rows, frozenset({"tokens", "cost", "time"}))


def _newest(folder: Path, warn: Callable[[str], object]) -> Iterator[Overview]:
    def age(path: Path) -> tuple[str, int]:
        """Orders records by the second in their ids, and then by their files' times."""
        return path.stem.rpartition("-")[0], path.lstat().st_mtime_ns

    for path in sorted(folder.glob("*.jsonl"), key=age, reverse=True):
        try:
            yield overview_of(path.stem, read_events(path))
        except LaunchError as error:
            warn(f"left out a run: {error}")
