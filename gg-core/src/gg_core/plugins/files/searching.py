"""Finds the lines that match a regular expression, in bounded time and memory."""

from __future__ import annotations

import itertools
import math
import os
import re
import time
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, BinaryIO

from attrs import define, frozen

from gg_core import ApiError, Stop
from gg_core.host import cut_line, decode
from gg_core.plugins.workspace.paths import Place, explained, open_file, open_in
from gg_core.plugins.workspace.text import chunks, count_line_ends, is_binary
from gg_core.plugins.workspace.walking import folder_at, walk

if TYPE_CHECKING:
    import regex

MAX_MATCHES = 10_000
MAX_MATCH_CHARS = 500
MAX_QUERY_CHARS = 10_000
MAX_REPEATS = 100_000
MAX_SEARCH_SECS = 60.0
MAX_LINE_SECS = 2.0
MAX_BLOCK_BYTES = 16 << 20

_MAX_BLOCK_SECS = 0.25
_SPECIAL = r"[\\.^$*+?{}\[\]|()]"
# What could fail in a block of lines and yet match one of them alone: a look around, an anchor at
# the ends of the text, a flag, or a repeat that gives nothing back.
_NEEDS_LINES = r"\(\?(?!:|i\))|\(\*|\\[AZzGKRX]|[*+?}]\+"


@frozen
class SearchMatch:
    """A line that matched.

    Attributes:
        path: The file, relative to the workspace.
        line: The line's number, counting from 1.
        text: The line, without its ending. A very long one is cut, and says by how much.
    """

    path: str
    line: int
    text: str


@define
class _Search:
    pattern: regex.Pattern[str]
    literal: bytes
    """Bytes that every match holds, in any encoding, so most blocks need no decoding."""
    by_line: bool
    stop: Stop
    deadline: float

    def check(self) -> None:
        self.stop.check()
        if time.monotonic() > self.deadline:
            raise ApiError(
                "limit-exceeded",
                f"the search took more than {MAX_SEARCH_SECS:g} s; narrow `path` or `query`",
            )


def find(place: Place, query: str, limit: int | None, stop: Stop) -> list[SearchMatch]:
    if limit is not None and not 1 <= limit <= MAX_MATCHES:
        raise ApiError("invalid-argument", f"`limit` must be 1 to {MAX_MATCHES:,}, not {limit}")
    literal = query.encode() if query.isascii() and not re.search(_SPECIAL, query) else b""
    by_line = bool(re.search(_NEEDS_LINES, query))
    search = _Search(_compile(query), literal, by_line, stop, time.monotonic() + MAX_SEARCH_SECS)
    with explained(place), closing(_everywhere(search, place)) as found:
        matches = list(itertools.islice(found, limit or MAX_MATCHES + 1))
    if len(matches) > MAX_MATCHES:
        raise ApiError(
            "limit-exceeded",
            f"more than {MAX_MATCHES:,} lines match; narrow `query` or `path`, or pass `limit`",
        )
    return matches


def _compile(query: str) -> regex.Pattern[str]:
    import regex

    if not 0 < len(query) <= MAX_QUERY_CHARS or "\n" in query:
        raise ApiError(
            "invalid-argument", f"`query` must be one line of 1 to {MAX_QUERY_CHARS:,} characters"
        )
    # The engine writes counted repeats out in full, with no timeout, and nested ones multiply.
    repeats = re.findall(r"([)}]?)(?=\{0*(\d{1,12}))", "".join(query.split()))
    counts = [(bool(grouped), int(count)) for grouped, count in repeats]
    nested = math.prod(count or 1 for grouped, count in counts if grouped)
    if nested * (sum(count for grouped, count in counts if not grouped) or 1) > MAX_REPEATS:
        raise ApiError("limit-exceeded", "the counted repeats in `query` are too large")
    try:
        return regex.compile(query, regex.MULTILINE, cache_pattern=False)
    except (regex.error, RecursionError, ValueError, KeyError, OverflowError) as error:
        raise ApiError(
            "invalid-argument",
            f"`query` is not a regular expression ({error}); a backslash makes a symbol literal",
        ) from None


def _everywhere(search: _Search, place: Place) -> Generator[SearchMatch]:
    if not os.path.isdir(place.workspace.joinpath(*place.parts)):
        with open_file(place) as file:
            yield from _in_file(search, file, place.name)
        return
    base = () if place.name == "." else (place.name,)
    for listing in walk(folder_at(place)):
        search.check()
        prefix = "/".join((*base, *listing.folder.parts[len(place.parts) :], ""))
        for entry in listing.files:
            if entry.is_file(follow_symlinks=False):
                try:
                    file = open_in(listing.descriptor, entry.name)
                except (FileNotFoundError, PermissionError):
                    continue
                with file:
                    yield from _in_file(search, file, prefix + entry.name)


def _in_file(search: _Search, file: BinaryIO, path: str) -> Iterator[SearchMatch]:
    number, reported, previous = 1, 0, b""
    for block in _blocks(file):
        search.check()
        number, previous = number + count_line_ends(previous), block
        if search.literal not in block:
            continue
        text = decode(block)
        text = (text.replace("\r\n", "\n") if b"\r" in block else text).removesuffix("\n")
        for index, line, column in _in_block(search, text, path):
            if number + index > reported:
                reported = number + index
                yield SearchMatch(path, reported, _excerpt(line, column))


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    """Whole lines, except that an enormous one comes in parts. A binary file has none."""
    pieces = chunks(file)
    held = next(pieces, b"")
    if is_binary(held):
        return
    for piece in pieces:
        end = piece.find(b"\n") + 1
        if end or len(held) > MAX_BLOCK_BYTES:
            yield held + piece[:end]
            held = piece[end:]
        else:
            held += piece
    if held:
        yield held


def _in_block(search: _Search, text: str, path: str) -> Iterator[tuple[int, str, int]]:
    """Each matching line's index and text, and the match's column."""
    index = position = 0
    while not search.by_line:
        try:
            found = search.pattern.search(text, position, timeout=_MAX_BLOCK_SECS)
        except (TimeoutError, MemoryError):
            search.by_line = True
            break
        if not found:
            return
        start = text.rfind("\n", 0, found.start()) + 1
        end = text.find("\n", found.start()) % (len(text) + 1)
        index, position = index + text.count("\n", position, start), start
        if found.end() > end:
            break
        yield index, text[start:end], found.start() - start
        if end == len(text):
            return
        search.check()
        index, position = index + 1, end + 1
    for offset, line in enumerate(text[position:].split("\n"), index):
        search.check()
        try:
            found = search.pattern.search(line, timeout=MAX_LINE_SECS, concurrent=True)
        except (TimeoutError, MemoryError):
            raise ApiError(
                "limit-exceeded", f'`query` takes too long on one line of "{path}"; simplify it'
            ) from None
        if found:
            yield offset, line, found.start()


def _excerpt(line: str, column: int) -> str:
    if len(line) <= MAX_MATCH_CHARS or column < MAX_MATCH_CHARS // 2:
        return cut_line(line, MAX_MATCH_CHARS)
    start = column - MAX_MATCH_CHARS // 5
    return f"(...{start} more chars) {cut_line(line[start:], MAX_MATCH_CHARS)}"
