"""Opens databases for SQLite, which has no locks in the workspace and no write-ahead logging."""

import _sqlite3
import os
import shutil
import struct
import tempfile
from collections.abc import Iterator
from typing import IO, Any
from urllib.parse import quote, unquote, urlsplit

from .refusals import refuse

_connect: Any = _sqlite3.connect
_CHANGES = {_sqlite3.SQLITE_INSERT, _sqlite3.SQLITE_UPDATE, _sqlite3.SQLITE_DELETE}
# Bytes 18 and 19 of a database are both 2 in WAL mode, and both 1 with a rollback journal.
_VERSIONS, _WAL, _JOURNAL = 18, b"\2\2", b"\1\1"
_LOG_HEADER, _FRAME_HEADER = struct.Struct(">4I8s2I"), struct.Struct(">2I8s2I")
_BIG_ENDIAN_LOG = 0x377F0683


def connect(database: Any, *arguments: Any, **options: Any) -> Any:
    name = path = os.fsdecode(database)
    is_uri = name.startswith("file:") and options.get("uri")
    if is_uri:
        path = "" if "mode=memory" in name else unquote(urlsplit(name).path)
    if path in ("", ":memory:") or (_is_writable(path) and not _is_in_wal_mode(path)):
        connection = _connect(database, *arguments, **options)
    else:
        if not os.path.exists(path) and "mode=ro" not in name:
            refuse("write", path)
        connection = _connect_read_only(path, arguments, options | {"uri": True})
    _sqlite3.Connection.execute(connection, "PRAGMA temp_store = MEMORY")
    return connection


def _is_writable(path: str) -> bool:
    return os.access(os.path.dirname(path) or ".", os.W_OK)


def _is_in_wal_mode(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        header = file.read(_VERSIONS + 2)
    return header.startswith(b"SQLite format 3") and header[_VERSIONS:] == _WAL


def _connect_read_only(path: str, arguments: Any, options: Any) -> Any:
    def open_file(file: str) -> Any:
        return _connect(f"file:{quote(file, safe='')}?mode=ro&nolock=1", *arguments, **options)

    def note_change(action: int, table: Any, _column: object, schema: Any, _view: object) -> int:
        if action in _CHANGES and schema == "main" and not table.startswith("sqlite_"):
            refuse("write", path)
        return _sqlite3.SQLITE_OK

    if _is_in_wal_mode(path):
        # The copy loses its name at once, and its space when the connection closes.
        with tempfile.NamedTemporaryFile() as copy:
            _copy_with_log(os.path.realpath(path), copy)
            connection = open_file(copy.name)
    else:
        connection = open_file(path)
    _sqlite3.Connection.set_authorizer(connection, note_change)
    return connection


def _copy_with_log(path: str, copy: IO[bytes]) -> None:
    """Copies a database with its committed transactions, as sqlite.org/fileformat.html lays out."""
    with open(path, "rb") as database:
        shutil.copyfileobj(database, copy, 1 << 20)
    if os.path.isfile(f"{path}-wal"):
        with open(f"{path}-wal", "rb") as log:
            for pages, page_count in _transactions(log):
                for number, page in pages.items():
                    copy.seek((number - 1) * len(page))
                    copy.write(page)
                copy.truncate(page_count * len(page))
    copy.seek(_VERSIONS)
    copy.write(_JOURNAL)
    copy.flush()


def _transactions(log: IO[bytes]) -> Iterator[tuple[dict[int, bytes], int]]:
    """Yields each commit's pages by number, and the database's length after it, in pages."""
    if len(header := log.read(_LOG_HEADER.size)) < _LOG_HEADER.size:
        return
    magic, _, page_size, _, salt, *stated = _LOG_HEADER.unpack(header)
    words = ">2I" if magic == _BIG_ENDIAN_LOG else "<2I"
    total, pages = _checksum([0, 0], header[:24], words), {}
    size = _FRAME_HEADER.size + page_size
    while total == stated and len(frame := log.read(size)) == size:
        number, page_count, frame_salt, *stated = _FRAME_HEADER.unpack_from(frame)
        pages[number] = frame[_FRAME_HEADER.size :]
        total = _checksum(total, frame[:8] + pages[number], words)
        if frame_salt != salt:
            return
        if page_count and total == stated:
            yield pages, page_count
            pages = {}


def _checksum(start: list[int], data: bytes, words: str) -> list[int]:
    low, high = start
    for first, second in struct.iter_unpack(words, data):
        low = (low + first + high) & 0xFFFFFFFF
        high = (high + second + low) & 0xFFFFFFFF
    return [low, high]


def install() -> None:
    vars(_sqlite3).update(connect=connect)
