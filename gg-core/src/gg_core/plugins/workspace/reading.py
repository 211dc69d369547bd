"""Reads a file, or one page of it, in memory that does not grow with the rest."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path

from attrs import evolve, frozen

from gg_core import MAX_PICTURE_BYTES, ApiError, Picture, picture_from, picture_type
from gg_core.host import decode
from gg_core.plugins.workspace.paths import explained, locate, open_file, quoted
from gg_core.plugins.workspace.text import chunks, count_line_ends, is_binary

MAX_READ_BYTES = 16 << 20


class FileKind(StrEnum):
    """What a file holds."""

    TEXT = "text"
    IMAGE = "image"
    BINARY = "binary"


@frozen
class FileRead:
    """A file, or the lines of it that were asked for.

    Attributes:
        path: The path, relative to the workspace.
        kind: What the file holds.
        contents: The text of the lines, each with its own line ending. Empty unless the file is
            text.
        first_line: The first line returned, counting from 1, or 0 if there was none.
        last_line: The last line returned, or 0 if there was none.
        total_lines: The number of lines in the whole file.
        size_bytes: The size of the whole file.
        shown: Whether this call put the file in your window.
        note: Why there is no text, when there is none.
    """

    path: str
    kind: FileKind
    contents: str
    first_line: int
    last_line: int
    total_lines: int
    size_bytes: int
    shown: bool
    note: str


def read(
    workspace: Path, path: str, offset: int | None, limit: int | None
) -> tuple[FileRead, Picture | None]:
    for name, value in (("offset", offset), ("limit", limit)):
        if value is not None and value < 1:
            raise ApiError("invalid-argument", f"`{name}` must be at least 1, not {value}")
    place = locate(workspace, path)
    with explained(place), open_file(place) as file:
        size = os.fstat(file.fileno()).st_size
        blank = FileRead(place.name, FileKind.TEXT, "", 0, 0, 0, size, False, "")
        pieces = chunks(file)
        head = next(pieces, b"")
        if media_type := picture_type(head):
            file.seek(0)
            return _picture(blank, media_type, file.read(MAX_PICTURE_BYTES))
        if is_binary(head):
            note = f"This is a binary file of {size:,} bytes, so it has no text to read."
            return evolve(blank, kind=FileKind.BINARY, note=note), None
        return _page(blank, itertools.chain([head], pieces), offset or 1, limit), None


def _picture(blank: FileRead, media_type: str, data: bytes) -> tuple[FileRead, Picture | None]:
    what = f"This is a picture ({media_type}, {blank.size_bytes:,} bytes)."
    if blank.size_bytes > MAX_PICTURE_BYTES:
        note = f"{what} It is too large to display: the limit is {MAX_PICTURE_BYTES:,} bytes."
        return evolve(blank, kind=FileKind.IMAGE, note=note), None
    described = evolve(blank, kind=FileKind.IMAGE, note=f"{what} `views.open_file` shows it.")
    return described, picture_from(data)


def _page(blank: FileRead, pieces: Iterable[bytes], first: int, limit: int | None) -> FileRead:
    last = first + limit - 1 if limit else 1 << 62
    page = bytearray()
    ended, unfinished = 0, False
    for piece in filter(None, pieces):
        count = count_line_ends(piece)
        if ended < last and ended + count >= first - 1:
            end = _after(piece, last - ended) if last - ended <= count else len(piece)
            page += piece[_after(piece, max(0, first - 1 - ended)) : end]
            if len(page) > MAX_READ_BYTES:
                raise ApiError(
                    "limit-exceeded",
                    f"{quoted(blank.path)} has {blank.size_bytes:,} bytes, and one read returns at "
                    f"most {MAX_READ_BYTES:,}; ask for fewer lines with `offset` and `limit`",
                )
        ended, unfinished = ended + count, not piece.endswith(b"\n")
    total = ended + unfinished
    if not page:
        note = f"The file ends at line {total}." if total else "The file is empty."
        return evolve(blank, total_lines=total, note=note)
    return evolve(
        blank,
        contents=decode(bytes(page)),
        first_line=first,
        last_line=min(last, total),
        total_lines=total,
    )


def _after(piece: bytes, lines: int) -> int:
    return len(piece) - len(piece.split(b"\n", lines)[-1])
