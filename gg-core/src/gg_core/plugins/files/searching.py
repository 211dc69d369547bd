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

from attrs import define, evolve, frozen

from gg_core import ApiError, Stop
from gg_core.host import cut_line
from gg_core.plugins.workspace.paths import Place, explained, open_file, open_in
from gg_core.plugins.workspace.text import (
    SAMPLE_BYTES,
    Encoding,
    chunks,
    count_line_ends,
    encoding_of,
)
from gg_core.plugins.workspace.walking import folder_at, walk

if TYPE_CHECKING:
    import regex

MAX_MATCHES = 10_000
MAX_MATCH_CHARS = 500
MAX_CONTEXT_LINES = 50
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
        path: The file, relative to the workspace if it lies there.
        line: The line's number, counting from 1.
        text: The line, without its ending. A very long one is cut, and says by how much.
        before: The lines before it, as many as `context` asks for.
        after: The lines after it.
    """

    path: str
    line: int
    text: str
    before: list[str]
    after: list[str]


@define
class _Search:
    pattern: regex.Pattern[str]
    literal: bytes
    """Bytes that every match holds, so that most files and blocks need no decoding."""
    by_line: bool
    most: int
    context: int
    stop: Stop
    deadline: float

    def check(self) -> None:
        self.stop.check()
        if time.monotonic() > self.deadline:
            raise ApiError(
                "limit-exceeded",
                f"the search took more than {MAX_SEARCH_SECS:g} s; narrow `path` or `query`",
            )


def find(
    place: Place, query: str, limit: int | None, context: int, stop: Stop
) -> list[SearchMatch]:
    if limit is not None and not 1 <= limit <= MAX_MATCHES:
        raise ApiError("invalid-argument", f"`limit` must be 1 to {MAX_MATCHES:,}, not {limit}")
    if not 0 <= context <= MAX_CONTEXT_LINES:
        raise ApiError(
            "invalid-argument", f"`context` must be 0 to {MAX_CONTEXT_LINES}, not {context}"
        )
    literal = query.encode() if query.isascii() and not re.search(_SPECIAL, query) else b""
    by_line = bool(re.search(_NEEDS_LINES, query))
    most, deadline = limit or MAX_MATCHES + 1, time.monotonic() + MAX_SEARCH_SECS
    search = _Search(_compile(query), literal, by_line, most, context, stop, deadline)
    with explained(place), closing(_everywhere(search, place)) as found:
        matches = list(itertools.islice(found, most))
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
    head = file.read(SAMPLE_BYTES)
    if len(head) < SAMPLE_BYTES and search.literal not in head and 0 not in head:
        return
    if (encoding := encoding_of(file)) is None:
        return
    found = _matches(search, file, encoding, path)
    if not search.context:
        yield from found
    elif matches := list(itertools.islice(found, search.most)):
        yield from _with_context(matches, _blocks(file, encoding), search.context)


def _with_context(
    matches: list[SearchMatch], blocks: Iterator[bytes], context: int
) -> Iterator[SearchMatch]:
    wanted = {each.line + step for each in matches for step in range(-context, context + 1)}
    lines: dict[int, str] = {}
    first = 1
    for block in blocks:
        for number, line in enumerate(block.removesuffix(b"\n").split(b"\n"), first):
            if number in wanted:
                text = line.removesuffix(b"\r").decode(errors="replace")
                lines.setdefault(number, cut_line(text, MAX_MATCH_CHARS))
        if (first := first + count_line_ends(block)) > matches[-1].line + context:
            break
    for each in matches:
        before = [lines[n] for n in range(each.line - context, each.line) if n in lines]
        after = [lines[n + 1] for n in range(each.line, each.line + context) if n + 1 in lines]
        yield evolve(each, before=before, after=after)


def _matches(
    search: _Search, file: BinaryIO, encoding: Encoding, path: str
) -> Iterator[SearchMatch]:
    number, reported, previous = 1, 0, b""
    for block in _blocks(file, encoding):
        search.check()
        number, previous = number + count_line_ends(previous), block
        if search.literal not in block:
            continue
        text = block.decode(errors="replace")
        text = (text.replace("\r\n", "\n") if b"\r" in block else text).removesuffix("\n")
        for index, line, column in _in_block(search, text, path):
            if number + index > reported:
                reported = number + index
                yield SearchMatch(path, reported, _excerpt(line, column), [], [])


def _blocks(file: BinaryIO, encoding: Encoding) -> Iterator[bytes]:
    """Yields blocks of whole lines. An enormous line comes in parts."""
    pieces = chunks(file, encoding)
    held = next(pieces, b"")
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
    """Yields each matching line's index and text, and the match's column."""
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
