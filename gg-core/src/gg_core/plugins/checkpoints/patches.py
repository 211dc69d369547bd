"""Writes changes as a unified diff, in the form that `git apply` and `patch -p1` take."""

from __future__ import annotations

import difflib
import io
import os
import stat
from collections.abc import Iterable, Iterator

from gg_core.host import counted, decode
from gg_core.plugins.checkpoints.entries import Change, Entry
from gg_core.plugins.checkpoints.store import Store

# The best alignment takes a bit of memory for each pair of lines.
MAX_ALIGNED_PAIRS = 1 << 29
_SAMPLE_BYTES = 8000


def patches(
    store: Store, changes: Iterable[Change], max_bytes: int | None = None
) -> Iterator[bytes]:
    """Yields the diff of each file. One that is over `max_bytes` is only named."""
    for change in changes:
        before, after = change.files
        sides = [(before, after)]
        if before and after and stat.S_IFMT(before.mode) != stat.S_IFMT(after.mode):
            sides = [(before, None), (None, after)]
        for old, new in sides:
            if old or new:
                yield b"".join(_patch(store, change.path, old, new, max_bytes))


def as_text(parts: Iterable[bytes], max_chars: int | None = None) -> str:
    """Decodes each file's diff, and cuts the whole at the end of a line."""
    text = io.StringIO()
    for part in parts:
        text.write(decode(part))
        if max_chars is not None and text.tell() > max_chars:
            kept = text.getvalue()[:max_chars].rpartition("\n")[0]
            return f"{kept}\n… the rest is cut; `gg diff` has all of it\n"
    return text.getvalue()


def listed(names: Iterable[str], most: int = 10) -> str:
    names = list(names)
    rest = f" and {counted(len(names) - most, 'file')}" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def _patch(
    store: Store, path: str, before: Entry | None, after: Entry | None, max_bytes: int | None
) -> Iterator[bytes]:
    old_name, new_name = _quoted(f"a/{path}"), _quoted(f"b/{path}")
    yield b"diff --git %b %b\n" % (old_name, new_name)
    if before and after:
        if before.mode != after.mode:
            yield b"old mode %o\nnew mode %o\n" % (before.mode, after.mode)
        if before.digest and before.digest == after.digest:
            return
    elif only := before or after:
        mode = stat.S_IFLNK if stat.S_ISLNK(only.mode) else only.mode
        yield b"%b file mode %o\n" % (b"deleted" if before else b"new", mode)
    names = old_name if before else b"/dev/null", new_name if after else b"/dev/null"
    present = [each for each in (before, after) if each]
    if any(not each.digest or each.size > (max_bytes or each.size) for each in present):
        yield b"Large files %b and %b differ\n" % names
        return
    old, new = (store.contents(each.digest) if each else b"" for each in (before, after))
    if 0 in old[:_SAMPLE_BYTES] or 0 in new[:_SAMPLE_BYTES]:
        yield b"Binary files %b and %b differ\n" % names
    elif old != new:
        # A tab tells `patch` where a name with a space in it ends.
        yield b"--- %b\n+++ %b\n" % tuple(name + b"\t" if b" " in name else name for name in names)
        yield from _hunks(io.BytesIO(old).readlines(), io.BytesIO(new).readlines())


def _hunks(old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    for group in _Matcher(old, new).get_grouped_opcodes():
        first, last = group[0], group[-1]
        yield b"@@ -%b +%b @@\n" % (_line_range(first[1], last[2]), _line_range(first[3], last[4]))
        for tag, i, j, k, m in group:
            sides = [(b" ", old[i:j])] if tag == "equal" else [(b"-", old[i:j]), (b"+", new[k:m])]
            for mark, lines in sides:
                for line in lines:
                    ending = b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n"
                    yield mark + line + ending


def _line_range(start: int, end: int) -> bytes:
    """Returns a hunk's first line and length. An empty range names the line before it."""
    return b"%d,%d" % (start + 1 if end > start else start, end - start)


class _Matcher(difflib.SequenceMatcher[bytes]):
    """Aligns lines with rapidfuzz, since difflib takes minutes if every other line has changed."""

    def __init__(self, old: list[bytes], new: list[bytes]) -> None:
        numbers: dict[bytes, int] = {}
        self._sides = [[numbers.setdefault(x, len(numbers)) for x in side] for side in (old, new)]

    def get_opcodes(self) -> list[tuple[str, int, int, int, int]]:  # type: ignore[override]
        from rapidfuzz.distance import Indel, Levenshtein

        old, new = self._sides
        align = Indel.opcodes if len(old) * len(new) <= MAX_ALIGNED_PAIRS else Levenshtein.opcodes
        merged: list[tuple[str, int, int, int, int]] = []
        for tag, i, j, k, m in align(old, new).as_list():
            if tag != "equal" and merged and merged[-1][0] != "equal":
                tag, (_, i, _, k, _) = "replace", merged.pop()
            merged.append((tag, i, j, k, m))
        return merged


def _quoted(path: str) -> bytes:
    """Quotes a path as git does, so that a name cannot forge a line of the diff."""
    name = os.fsencode(path)
    if path.isprintable() and not {'"', "\\"} & set(path):
        return name
    plain = set(range(32, 127)) - set(b'"\\')
    return b'"%b"' % b"".join(b"%c" % each if each in plain else b"\\%03o" % each for each in name)
