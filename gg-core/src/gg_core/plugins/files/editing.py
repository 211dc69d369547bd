"""Replaces one piece of a text, or explains why the piece is not there."""

from __future__ import annotations

import difflib
import itertools
import re
import unicodedata

from gg_core import ApiError
from gg_core.plugins.workspace.paths import quoted

MAX_DIFFERENCES = 3
MAX_DIFFERENCE_CHARS = 60
# Looking for the nearest match takes time in proportion to the product of the two lengths.
MAX_NEAREST_PRODUCT = 500_000_000
MAX_NEAREST_CHARS = 5000


def edited(text: str, old: str, new: str, name: str) -> str:
    if "\r" in text and "\n" not in text:
        old, new = (re.sub(r"\r\n?", "\n", each) for each in (old, new))
        return edited(text.replace("\r", "\n"), old, new, name).replace("\n", "\r")
    flat, old = text.replace("\r\n", "\n"), old.replace("\r\n", "\n")
    if old.endswith("\r") and len(old) > 1 and old not in flat:
        # Splitting what was read at each line feed leaves half of a line ending behind.
        old, new = old[:-1], new.removesuffix("\r")
    found = _only(flat, old, name)
    start, end = (_unflattened(text, flat, index) for index in (found, found + len(old)))
    # New lines end as the replaced ones did, or else as the nearest line does.
    nearest = text.find("\n", end) + 1 or text.rfind("\n") + 1
    endings = re.findall(r"\r?\n", text[start:end]) or [
        "\r\n" if text.endswith("\r\n", 0, nearest) else "\n"
    ]
    supply = itertools.chain(endings, itertools.repeat(endings[-1]))
    return text[:start] + re.sub(r"(?<!\r)\n", lambda _: next(supply), new) + text[end:]


def _only(text: str, old: str, name: str) -> int:
    first = text.find(old)
    if first < 0:
        why = _how_it_differs(text, old) or "it must match exactly, spaces included"
        raise ApiError("not-found", f"`old_string` is not in {quoted(name)}; {why}")
    if (second := text.find(old, first + 1)) >= 0:
        one, other = (_line(text, index) for index in (first, second))
        raise ApiError(
            "conflict",
            f"`old_string` occurs {max(2, text.count(old))} times in {quoted(name)}, first "
            f"on lines {one} and {other}; include more of the text around it",
        )
    return first


def _unflattened(text: str, flat: str, index: int) -> int:
    """Returns the index in `text` of the line and column that `index` has in `flat`."""
    column = index - flat.rfind("\n", 0, index) - 1
    return len(text) - len(text.split("\n", flat.count("\n", 0, index))[-1]) + column


def _how_it_differs(text: str, old: str) -> str | None:
    if (span := _nearest(text, old)) is None:
        return None
    start, found = span[0], text[slice(*span)]
    # Runs of spaces are compared whole, so that a tab stands against all four spaces.
    theirs, ours = (re.findall(r"[^\S\n]+|\w+|.|\n", each) for each in (found, old))
    differences = []
    for tag, i, j, k, m in difflib.SequenceMatcher(None, theirs, ours, False).get_opcodes():
        if tag != "equal":
            line = _line(text, start + len("".join(theirs[:i])))
            has, wanted = _spelled("".join(theirs[i:j])), _spelled("".join(ours[k:m]))
            differences.append(f"line {line} has {has} where you have {wanted}")
    listed = "; ".join(differences[:MAX_DIFFERENCES])
    more = "; and more" if len(differences) > MAX_DIFFERENCES else ""
    return f"the nearest match starts on line {_line(text, start)}: {listed}{more}"


def _nearest(text: str, old: str) -> tuple[int, int] | None:
    """Finds the most similar piece of the text, and prefers one that differs only in spaces."""
    from rapidfuzz.fuzz import partial_ratio_alignment

    if len(old) > MAX_NEAREST_CHARS or len(old) * len(text) > MAX_NEAREST_PRODUCT or old.isspace():
        return None
    if found := re.search(r"\s+".join(map(re.escape, old.split())), text):
        start, end = found.span()
        if old[0].isspace():
            start = len(text[:start].rstrip(" \t\xa0").removesuffix("\n" * (old[0] == "\n")))
        if old[-1].isspace():
            rest = text[end:].lstrip(" \t\xa0").removeprefix("\n" * (old[-1] == "\n"))
            end = len(text) - len(rest)
        return start, end
    near = partial_ratio_alignment(old, text, score_cutoff=70)
    return (near.dest_start, near.dest_end) if near else None


def _spelled(piece: str) -> str:
    """Quotes a piece, and names the first of its characters that could pass for another."""
    if not piece:
        return "nothing"
    shown = quoted(piece[:MAX_DIFFERENCE_CHARS]) + "…" * (len(piece) > MAX_DIFFERENCE_CHARS)
    odd = next((each for each in piece[:MAX_DIFFERENCE_CHARS] if not each.isascii()), None)
    if odd is None:
        return shown
    return f"{shown} (U+{ord(odd):04X} {unicodedata.name(odd, 'not a character').lower()})"


def _line(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1
