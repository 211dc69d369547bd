"""Reads a file, or one page of it, in memory that does not grow with the rest."""

from __future__ import annotations

import os
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import BinaryIO

from attrs import evolve, frozen

from gg_core import MAX_PICTURE_BYTES, ApiError, Caller, Picture, picture_from, picture_type
from gg_core.plugins.workspace import versions
from gg_core.plugins.workspace.paths import Place, explained, locate, open_file, quoted, reach
from gg_core.plugins.workspace.text import SAMPLE_BYTES, chunks, count_line_ends, encoding_of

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
        path: The path, relative to the workspace if it lies there.
        kind: What the file holds.
        contents: The text of the lines, each with its own line ending. Empty unless the file is
            text.
        first_line: The first line returned, counting from 1, or 0 if there was none.
        last_line: The last line returned, or 0 if there was none.
        total_lines: The number of lines in the whole file.
        size_bytes: The size of the whole file.
        shown: Whether this call put the file in your window.
        note: Why there is no text, when there is none, or why it may be wrong.
        encoding: The text's encoding, such as utf-8 or cp1252. Empty unless the file is text.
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
    encoding: str


def read_for(
    caller: Caller, path: str, offset: int | None, limit: int | None, encoding: str | None
) -> tuple[FileRead, Picture | None]:
    """Reads for an agent, which from now on knows this version of the file."""
    for name, value in (("offset", offset), ("limit", limit)):
        if value is not None and value < 1:
            raise ApiError("invalid-argument", f"`{name}` must be at least 1, not {value}")
    place = reach(caller, path)
    with explained(place), open_file(place) as file:
        version = versions.version_of(file)
        if encoding is None:
            encoding = versions.settled_encoding(caller, place, file)
        result = _read(file, place, offset, limit, encoding)
    versions.remember(caller, place, version, encoding)
    return result


def read(
    workspace: Path, path: str, offset: int | None, limit: int | None
) -> tuple[FileRead, Picture | None]:
    place = locate(workspace, path)
    with explained(place), open_file(place) as file:
        return _read(file, place, offset, limit, None)


def _read(
    file: BinaryIO, place: Place, offset: int | None, limit: int | None, name: str | None
) -> tuple[FileRead, Picture | None]:
    size = os.fstat(file.fileno()).st_size
    blank = FileRead(place.name, FileKind.TEXT, "", 0, 0, 0, size, False, "", "")
    if name is None and (media_type := picture_type(file.read(SAMPLE_BYTES))):
        file.seek(0)
        return _picture(blank, media_type, file.read(MAX_PICTURE_BYTES))
    if (encoding := encoding_of(file, name)) is None:
        note = f"This is a binary file of {size:,} bytes, so it has no text to read."
        return evolve(blank, kind=FileKind.BINARY, note=note), None
    page = _page(evolve(blank, encoding=encoding.name), chunks(file, encoding), offset or 1, limit)
    if "\ufffd" in page.contents:
        return evolve(page, note=f"U+FFFD stands for bytes that are not {encoding.name}."), None
    for rival in encoding.rivals:
        if page.contents.encode(encoding.codec).decode(rival, "replace") != page.contents:
            return evolve(page, note=f"This may be {rival}, and not {encoding.name}."), None
    return page, None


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
        contents=page.decode(errors="replace"),
        first_line=first,
        last_line=min(last, total),
        total_lines=total,
    )


def _after(piece: bytes, lines: int) -> int:
    return len(piece) - len(piece.split(b"\n", lines)[-1])
