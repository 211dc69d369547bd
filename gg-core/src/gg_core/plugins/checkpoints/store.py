"""Keeps one workspace's checkpoints in a SQLite database in gg's state folder."""

from __future__ import annotations

import fcntl
import hashlib
import json
import os
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from gg_core import runs_folder
from gg_core.plugins.checkpoints.entries import Change, packed, unpacked

DATABASE = "checkpoints.db"
MAX_WAIT_SECS = 120

StepKind: TypeAlias = Literal["turn", "undo"]
Progress: TypeAlias = Literal["named", "scanning", "closed"]

_SCHEMA = """
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
BEGIN;
CREATE TABLE IF NOT EXISTS contents (digest TEXT PRIMARY KEY, data BLOB);
CREATE TABLE IF NOT EXISTS files (path BLOB PRIMARY KEY, stamp, entry) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS runs (id TEXT PRIMARY KEY, used, turn DEFAULT 0, refs, news);
CREATE TABLE IF NOT EXISTS steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT, run, kind, turn, since, progress
);
CREATE TABLE IF NOT EXISTS changes (step, path BLOB, before, after, PRIMARY KEY (step, path));
COMMIT;
"""


class Step(NamedTuple):
    """What one turn, or one undo, did to the files."""

    id: int
    run: str
    kind: StepKind
    turn: int
    """The main agent's turn. An undo comes after its turn."""
    since: int | None
    """The first of the steps that an undo took back."""
    progress: Progress
    """An open step watches either the files that calls have named, or the whole workspace."""


def folder_for(workspace: Path) -> Path:
    key = hashlib.sha256(os.fsencode(workspace)).hexdigest()[:20]
    return runs_folder().with_name("checkpoints") / key


def try_lock(descriptor: int) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


class Store:
    """One workspace's database. Each process that has it open holds a shared lock on its folder."""

    def __init__(self, workspace: Path) -> None:
        self.folder = folder_for(workspace)
        self.lock = _lock_shared(self.folder)
        try:
            with open(self.folder / "workspace", "wb") as label:
                # SQLite does not wait for another process that is switching to its log.
                fcntl.flock(label, fcntl.LOCK_EX)
                label.write(os.fsencode(workspace))
                self._database = sqlite3.connect(
                    self.folder / DATABASE,
                    timeout=MAX_WAIT_SECS,
                    isolation_level=None,
                    check_same_thread=False,
                )
                self._database.executescript(_SCHEMA)
        except BaseException:
            os.close(self.lock)
            raise
        self._execute = self._database.execute

    def close(self) -> None:
        self._database.close()
        os.close(self.lock)

    def run_file(self, run: str) -> Path:
        return self.folder / f"{run}.run"

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._database:
            self._execute("BEGIN IMMEDIATE")
            yield

    def keep(self, data: bytes) -> str:
        digest = hashlib.sha256(data).hexdigest()[:32]
        if not self._execute("SELECT 1 FROM contents WHERE digest = ?", (digest,)).fetchone():
            self._execute(
                "INSERT OR IGNORE INTO contents VALUES (?, ?)", (digest, zlib.compress(data, 1))
            )
        return digest

    def contents(self, digest: str) -> bytes:
        [[data]] = self._execute("SELECT data FROM contents WHERE digest = ?", (digest,))
        return zlib.decompress(data)

    def files(self) -> Iterator[tuple[str, int, str]]:
        """Yields each path as the latest scan found it, with its stamp and its packed entry."""
        for path, stamp, entry in self._execute("SELECT * FROM files"):
            yield os.fsdecode(path), stamp, entry

    def update_files(self, rows: Mapping[str, tuple[int, str] | None]) -> None:
        gone = ((os.fsencode(path),) for path, row in rows.items() if not row)
        present = ((os.fsencode(path), *row) for path, row in rows.items() if row)
        self._database.executemany("DELETE FROM files WHERE path = ?", gone)
        self._database.executemany("REPLACE INTO files VALUES (?, ?, ?)", present)

    def runs(self) -> dict[str, int]:
        """Returns each run's number of turns, with the latest run last."""
        return dict(self._execute("SELECT id, turn FROM runs ORDER BY used"))

    def note_run(self, run: str, turn: int) -> None:
        self._execute(
            "INSERT INTO runs (id, used, turn) VALUES (?, ?, ?) "
            "ON CONFLICT DO UPDATE SET used = excluded.used, turn = max(turn, excluded.turn)",
            (run, time.time(), turn),
        )

    def refs(self, run: str) -> dict[str, str] | None:
        [[refs]] = self._execute("SELECT refs FROM runs WHERE id = ?", (run,))
        return None if refs is None else dict(json.loads(refs))

    def set_refs(self, run: str, refs: Mapping[str, str]) -> None:
        self._execute("UPDATE runs SET refs = ? WHERE id = ?", (json.dumps(refs), run))

    def news(self, run: str) -> str:
        """Returns what the run's agent has yet to be told."""
        row = self._execute("SELECT news FROM runs WHERE id = ?", (run,)).fetchone()
        return (row and row[0]) or ""

    def set_news(self, run: str, news: str) -> None:
        self._execute("UPDATE runs SET news = ? WHERE id = ?", (news, run))

    def steps(self, run: str) -> list[Step]:
        query = "SELECT * FROM steps WHERE run = ? AND progress = 'closed' ORDER BY id"
        return [Step(*row) for row in self._execute(query, (run,))]

    def open_steps(self) -> list[Step]:
        return [
            Step(*row) for row in self._execute("SELECT * FROM steps WHERE progress != 'closed'")
        ]

    def add_step(self, run: str, kind: StepKind, turn: int, since: int | None = None) -> Step:
        query = "INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, 'named')"
        added = self._execute(query, (run, kind, turn, since))
        return Step(added.lastrowid or 0, run, kind, turn, since, "named")

    def update_step(self, step: Step) -> None:
        self._execute("REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?)", step)

    def close_step(self, step: Step, changes: list[Change]) -> None:
        """Saves a step's changes. A step that changed nothing is not kept."""
        self._execute("DELETE FROM changes WHERE step = ?", (step.id,))
        self._execute("DELETE FROM steps WHERE id = ?", (step.id,))
        if changes:
            self.update_step(step._replace(progress="closed"))
            self.add_changes(step, changes)

    def add_changes(self, step: Step, changes: Iterable[Change]) -> None:
        rows = ((step.id, os.fsencode(path), packed(a), packed(b)) for path, a, b in changes)
        self._database.executemany("INSERT OR IGNORE INTO changes VALUES (?, ?, ?, ?)", rows)

    def changes(self, steps: Iterable[Step]) -> Iterator[Change]:
        query = "SELECT path, before, after FROM changes WHERE step = ?"
        for step in steps:
            for path, before, after in self._execute(query, (step.id,)).fetchall():
                yield Change(os.fsdecode(path), unpacked(before), unpacked(after))

    def size(self) -> int:
        [[size]] = self._execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        return int(size)

    def forget(self, runs: Iterable[str]) -> None:
        """Removes runs, and all contents that nothing names. Call it only with the lock alone."""
        with self.transaction():
            for run in runs:
                self._execute("DELETE FROM runs WHERE id = ?", (run,))
                self._execute("DELETE FROM steps WHERE run = ?", (run,))
                self.run_file(run).unlink(missing_ok=True)
            self._execute("DELETE FROM changes WHERE step NOT IN (SELECT id FROM steps)")
            self._execute(
                "DELETE FROM contents WHERE digest NOT IN (SELECT substr(entry, -32) FROM ("
                "SELECT entry FROM files UNION ALL SELECT before FROM changes "
                "UNION ALL SELECT after FROM changes) WHERE entry NOTNULL)"
            )
        self._execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _lock_shared(folder: Path) -> int:
    while True:
        for each in (folder.parent.parent, folder.parent, folder):
            each.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileNotFoundError):
            descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
            fcntl.flock(descriptor, fcntl.LOCK_SH)
            # Another process may have pruned the folder while this one waited.
            if folder.exists() and os.path.samestat(os.fstat(descriptor), folder.stat()):
                return descriptor
            os.close(descriptor)
