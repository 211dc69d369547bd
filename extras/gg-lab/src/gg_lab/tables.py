"""Rows as a table for a terminal, as CSV, or as JSON."""

from __future__ import annotations

import csv
import io
import json
import re
import shutil
import sys
from collections.abc import Iterator, Sequence

from attrs import frozen
from rich.cells import cell_len, set_cell_size

from gg_core.arm import Json
from gg_core.host import printable

MIN_CUT_WIDTH = 24

# Spreadsheets pass over leading space, and some take the full-width signs for the plain ones.
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f\ufeff\u200b]*[=+\-@＝＋－＠]")


@frozen
class Table:
    columns: tuple[str, ...]
    rows: Sequence[tuple[Json, ...]]
    figures: frozenset[str] = frozenset()
    """Columns of text that line up as numbers do."""


def print_table(table: Table, form: str, *, brief: bool = False) -> None:
    """Prints a table. It is cut to the width at a terminal, or in a pipe if it is `brief`."""
    terminal = sys.stdout.isatty()
    if form == "table":
        width = shutil.get_terminal_size((140, 24)).columns if terminal or brief else None
        text = "".join(f"{line}\n" for line in aligned(table, width))
    else:
        text = as_csv(table) if form == "csv" else as_json(table)
    sys.stdout.buffer.write((printable(text) if terminal else text).encode(errors="replace"))
    sys.stdout.buffer.flush()


def as_json(table: Table) -> str:
    objects = (json.dumps(dict(zip(table.columns, row, strict=True))) for row in table.rows)
    return "[" + ",\n ".join(objects) + "]\n"


def as_csv(table: Table) -> str:
    def cell(value: Json) -> str:
        text = _text(value)
        return f"'{text}" if not _is_number(value) and _FORMULA.match(text) else text

    output = io.StringIO()
    csv.writer(output).writerows(map(cell, row) for row in (table.columns, *table.rows))
    return output.getvalue()


def aligned(table: Table, width: int | None) -> Iterator[str]:
    if not table.columns:
        return
    lines = [[_one_line(value) for value in row] for row in (table.columns, *table.rows)]
    sizes = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    right = [
        name in table.figures or any(_is_number(row[index]) for row in table.rows)
        for index, name in enumerate(table.columns)
    ]
    if width is not None:
        room = width - 2 * (len(sizes) - 1)
        caps = range(width, MIN_CUT_WIDTH, -1)
        cap = next((c for c in caps if sum(min(s, c) for s in sizes) <= room), MIN_CUT_WIDTH)
        sizes = [size if r else min(size, cap) for size, r in zip(sizes, right, strict=True)]
    lines.insert(1, ["─" * size for size in sizes])
    for line in lines:
        yield "  ".join(map(_fitted, line, sizes, right)).rstrip()


def _fitted(text: str, size: int, right: bool) -> str:
    gap = size - cell_len(text)
    if gap < 0:
        return set_cell_size(text, size - 1) + "…"
    return " " * gap + text if right else text + " " * gap


def _one_line(value: Json) -> str:
    text = f"{value:.12g}" if isinstance(value, float) else _text(value)
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def _text(value: Json) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _is_number(value: Json) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
