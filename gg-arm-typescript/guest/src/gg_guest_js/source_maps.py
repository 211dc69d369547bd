"""Reads source maps (ECMA-426), for the few lookups that one failure needs."""

from __future__ import annotations

import functools
import json
import string
from bisect import bisect_right
from collections.abc import Iterator

from attrs import frozen

BASE64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"


@frozen
class Location:
    """A place in a compiler's input. Lines and columns count from 1."""

    source: str
    line: int
    column: int


@frozen
class SourceMap:
    """Maps a place in generated code, in lines and UTF-16 columns from 1, to its source."""

    sources: tuple[str, ...]
    _lines: tuple[tuple[tuple[int, ...], ...], ...]
    """Each generated line has segments: a column, then source, line and column if mapped."""

    @classmethod
    def parse(cls, text: str) -> SourceMap:
        """Raises `ValueError` for anything but a well-formed map without sections."""
        match json.loads(text):
            case {"version": 3, "sources": [*sources], "mappings": str(mappings)}:
                return cls(tuple(map(str, sources)), tuple(_decode(mappings, len(sources))))
        raise ValueError("not a version 3 source map")

    def exact(self, line: int, column: int) -> Location | None:
        """Returns the source of the segment that covers this place, as the standard defines it."""
        segments = self._segments(line)
        after = bisect_right(segments, column - 1, key=lambda segment: segment[0])
        return self._location(segments[after - 1]) if after else None

    def sparse(self, line: int, column: int) -> Location | None:
        """Returns the first mapping at or after this place on its line, or else the last one.

        This suits a compiler that maps only some expressions, so that the covering segment often
        belongs to something else.
        """
        mapped = [segment for segment in self._segments(line) if len(segment) > 1]
        later = (segment for segment in mapped if segment[0] >= column - 1)
        return self._location(next(later, mapped[-1])) if mapped else None

    def _segments(self, line: int) -> tuple[tuple[int, ...], ...]:
        return self._lines[line - 1] if 1 <= line <= len(self._lines) else ()

    def _location(self, segment: tuple[int, ...]) -> Location | None:
        if len(segment) == 1:
            return None
        _, source, line, column = segment
        return Location(self.sources[source], line + 1, column + 1)


def _decode(mappings: str, source_count: int) -> Iterator[tuple[tuple[int, ...], ...]]:
    source = line = column = 0
    for text in mappings.split(";"):
        generated = 0
        segments: list[tuple[int, ...]] = []
        for deltas in map(_numbers, filter(None, text.split(","))):
            generated += deltas[0]
            if len(deltas) == 1:
                segments.append((generated,))
                continue
            source, line, column = source + deltas[1], line + deltas[2], column + deltas[3]
            if not 0 <= source < source_count or line < 0 or column < 0:
                raise ValueError("a source map's segment points outside its sources")
            segments.append((generated, source, line, column))
        yield tuple(sorted(segments, key=lambda segment: segment[0]))


@functools.lru_cache(maxsize=4096)
def _numbers(segment: str) -> tuple[int, ...]:
    """Decodes a segment's variable-length quantities. Most segments of a map are repeats."""
    numbers = []
    value = shift = 0
    for digit in map(BASE64.index, segment):
        value |= (digit & 31) << shift
        shift += 5
        if not digit & 32:
            numbers.append(-(value >> 1) if value & 1 else value >> 1)
            value = shift = 0
    if shift or len(numbers) not in (1, 4, 5):
        raise ValueError(f"a source map has the malformed segment {segment[:20]!r}")
    return tuple(numbers)
