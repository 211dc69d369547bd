"""SQL over the records."""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

import duckdb

from gg_core import LaunchError
from gg_lab.files import records_folder
from gg_lab.query.index import indexed
from gg_lab.tables import Table

__all__ = ["Table", "run_query"]

_OPERATION_COUNT = re.compile(
    rb"(?P<map>(?:\w+\.)*undocumentedCalls\.operations)"
    rb'\.(?:"(?P<quoted>[\w.]+)"|(?P<plain>\w+\.\w+)\b)',
    re.IGNORECASE,
)


def run_query(
    sql: str, folder: Path | None = None, *, warn: Callable[[str], object] = warnings.warn
) -> Table:
    """Gives the result of the last statement, with each value as JSON would hold it.

    Args:
        folder: A study's results or a folder of records, in place of the user's own runs.
        warn: Told of each record that cannot be read.
    """
    if not sql.strip():
        raise LaunchError("the query is empty")
    with indexed(records_folder(folder), warn) as connection:
        try:
            result = connection.sql(_with_operation_counts(sql))
            if result is None:
                return Table((), [])
            columns = _distinct(result.columns)
            texts = ", ".join(f"to_json(#{n})" for n in range(1, len(columns) + 1))
            rows = result.project(texts).fetchall()
        except duckdb.Error as error:
            raise LaunchError(str(error)) from None
    # JSON has no NaN and no infinity.
    load = json.JSONDecoder(parse_constant=lambda _: None).decode
    return Table(columns, [tuple(cell and load(cell) for cell in row) for row in rows])


def _with_operation_counts(sql: str) -> str:
    """Lets `undocumentedCalls.operations.files.read_file` mean that operation's count, or 0.

    An operation's id has a dot in it, which SQL would take for one more level.
    """
    data = sql.encode(errors="replace")
    # A match that starts no token lies in a string or a comment. The offsets count bytes.
    starts = {offset for offset, _ in duckdb.tokenize(data.decode())}

    def count(found: re.Match[bytes]) -> bytes:
        if found.start() not in starts:
            return found[0]
        return b"coalesce(%s['%s'], 0)" % (found["map"], found["quoted"] or found["plain"])

    return _OPERATION_COUNT.sub(count, data).decode()


def _distinct(names: Sequence[str]) -> tuple[str, ...]:
    """Makes column names distinct, since a JSON object would keep only one of each name."""
    distinct: list[str] = []
    for name in names:
        candidates = (f"{name}_{n}" if n else name for n in range(len(names) + 1))
        distinct.append(next(each for each in candidates if each not in distinct))
    return tuple(distinct)
