"""The tables, kept in a DuckDB file beside the records so that each record is read once.

The records stay the only source: the rows of one that has changed or gone are dropped, and the
file can be deleted at any time.
"""

from __future__ import annotations

import contextlib
import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import duckdb
from filelock import FileLock

from gg_core import LaunchError
from gg_core.arm import digest
from gg_lab.files import RESULTS
from gg_lab.overview import read_events
from gg_lab.query.rows import Row, rows_of

INDEX = ".gg-lab"
MAX_ROW_BYTES = 64 << 20

_HERE = Path(__file__).parent
_RUN_COLUMNS = {"runs": "id"} | dict.fromkeys(
    ("sources", "agents", "turns", "programs", "calls"), "run"
)
_encode = json.JSONEncoder(ensure_ascii=False).encode


@contextlib.contextmanager
def indexed(folder: Path, warn: Callable[[str], object]) -> Iterator[duckdb.DuckDBPyConnection]:
    """Yields a connection that reads the up-to-date tables, and cannot change them."""
    with contextlib.ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="gg-query-")))
        home = folder / INDEX if os.access(folder, os.W_OK) else scratch / INDEX
        home.mkdir(mode=0o700, exist_ok=True)
        stack.enter_context(FileLock(home / "lock"))
        sources = (_HERE / "schema.sql", _HERE / "rows.py", _HERE.parent / "overview.py")
        file = home / f"{digest(duckdb.__version__, *(s.read_text() for s in sources))}.duckdb"
        if not file.exists():
            _clear(home)
        try:
            _refresh(file, folder, scratch, warn)
        except duckdb.Error:
            _clear(home)
            _refresh(file, folder, scratch, warn)
        connection = stack.enter_context(_connect(":memory:", scratch))
        quoted = str(file).replace("'", "''")
        connection.execute(f"ATTACH '{quoted}' AS gg (READ_ONLY); USE gg")
        yield connection


def _connect(database: str, scratch: Path) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(
        database,
        config={
            # By default, DuckDB downloads any extension that a query needs.
            "autoinstall_known_extensions": False,
            "python_enable_replacements": False,
            "temp_directory": str(scratch / "spill"),
        },
    )
    connection.execute("SET enable_progress_bar = false; SET TimeZone = 'UTC'")
    return connection


def _clear(home: Path) -> None:
    for file in home.glob("*.duckdb*"):
        file.unlink()


def _refresh(file: Path, folder: Path, scratch: Path, warn: Callable[[str], object]) -> None:
    new = not file.exists()
    stamps = {path.stem: _stamp(path) for path in folder.glob("*.jsonl")}
    with _connect(str(file), scratch) as connection:
        connection.begin()
        if new:
            connection.execute((_HERE / "schema.sql").read_text())
        known = dict(connection.execute("SELECT run, stamp FROM sources").fetchall())
        stale = [run for run, stamp in known.items() if stamps.get(run) != stamp]
        for table, column in _RUN_COLUMNS.items() if stale else ():
            connection.execute(f"DELETE FROM {table} WHERE {column} IN (SELECT unnest(?))", [stale])
        connection.execute("DELETE FROM trials")

        def rows() -> Iterator[tuple[str, Row]]:
            for run in sorted(run for run, stamp in stamps.items() if known.get(run) != stamp):
                try:
                    record = read_events(folder / f"{run}.jsonl")
                except LaunchError as error:
                    warn(f"left out a run: {error}")
                else:
                    yield from rows_of(run, record)
                    yield "sources", {"run": run, "stamp": stamps[run]}
            yield from (("trials", row) for row in _trials(folder.resolve().parent / RESULTS))

        _insert(connection, rows(), scratch)
        connection.commit()


def _insert(
    connection: duckdb.DuckDBPyConnection, rows: Iterable[tuple[str, Row]], scratch: Path
) -> None:
    """Inserts rows through files of JSON lines, which DuckDB loads far faster than parameters."""
    with contextlib.ExitStack() as stack:
        files = {}
        for table, row in rows:
            if table not in files:
                # DuckDB refuses half a surrogate pair, which a model can write.
                file = (scratch / table).open("w", encoding="utf-8", errors="replace")
                files[table] = stack.enter_context(file)
            files[table].write(_encode(row) + "\n")
    for table in files:
        columns = {row[0]: row[1] for row in connection.execute(f"DESCRIBE {table}").fetchall()}
        connection.execute(
            f"INSERT INTO {table} FROM read_ndjson(?, columns = ?, maximum_object_size = ?)",
            [str(scratch / table), columns, MAX_ROW_BYTES],
        )


def _trials(results: Path) -> list[Row]:
    try:
        trials = json.loads(results.read_bytes())["trials"]
        if all(type(each["repeat"]) is int and type(each["scripted"]) is bool for each in trials):
            return list(trials)
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return []  # The records are not a study's.


def _stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns}"
