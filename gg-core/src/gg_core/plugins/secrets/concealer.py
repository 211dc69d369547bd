"""Replaces secrets in a text with a marker."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any
from urllib.parse import quote

from gg_core.plugins.secrets.judging import Secret

MARKER = "[concealed]"
MIN_PART_CHARS = 20
"""A part of a secret is concealed from this length, as when a view or an output is cut in it."""

# Every part of that length holds a piece that starts at a multiple of the stride.
_PIECE, _STRIDE = 13, 8
_KEY_BLOCK = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.{0,8000}?(?:-----END|\Z)", re.S)
_KEY_LINE = re.compile(r"[A-Za-z\d+/]{40,}={0,2}")
_TOKEN = re.compile(
    r"(?:gh[pousr]_[A-Za-z\d]{36,}|github_pat_\w{60,}|glpat-[\w-]{20,}|npm_[A-Za-z\d]{36}"
    r"|sk-(?:ant|proj|or)-[\w-]{32,}|sk_live_\w{20,}|xox[bpa]-\d[\w-]{20,}|pypi-Ag[\w-]{50,})"
)


class Concealer:
    """Finds secrets in a text, also in the escaped forms that JSON and addresses give them.

    Args:
        exempt: The names whose values are to be shown.
        by_shape: Whether to conceal also any private key, and any token of a well-known kind.
    """

    def __init__(
        self, secrets: Iterable[Secret], exempt: Collection[str] = (), *, by_shape: bool = False
    ) -> None:
        secrets, self._by_shape = list(secrets), by_shape
        self._exempt = {each.value for each in secrets if each.name in exempt}
        self._short: set[str] = set()
        self._after_lead: set[tuple[str, re.Pattern[str]]] = set()
        self._pieces: dict[str, list[tuple[str, int]]] = {}
        for secret in secrets:
            if secret.value in self._exempt:
                continue
            for form in _forms(secret.value):
                if secret.lead:
                    pattern = rf"{secret.lead}({re.escape(form)})(?![A-Za-z\d])"
                    self._after_lead.add((form, re.compile(pattern)))
                elif len(form) < MIN_PART_CHARS:
                    self._short.add(form)
                else:
                    for at in range(len(form) - _PIECE + 1):
                        self._pieces.setdefault(form[at : at + _PIECE], []).append((form, at))

    def text(self, text: str) -> str:
        parts, done = [], 0
        for start, end in sorted(self._spans(text)):
            if start >= done:
                parts += [text[done:start], MARKER]
            done = max(done, end)
        return "".join(parts) + text[done:]

    def value(self, value: Any) -> Any:
        """Conceals the secrets in every string of a JSON value."""
        return conceal_value(value, self.text)

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        for form in self._short:
            if form in text:
                yield from (found.span() for found in re.finditer(re.escape(form), text))
        for form, pattern in self._after_lead:
            if form in text:
                yield from (found.span(1) for found in pattern.finditer(text))
        if len(text) < MIN_PART_CHARS:
            return
        if self._pieces:
            yield from self._parts(text)
        if self._by_shape:
            yield from self._shapes(text)

    def _shapes(self, text: str) -> Iterator[tuple[int, int]]:
        yield from (each.span() for each in _TOKEN.finditer(text) if each[0] not in self._exempt)
        for block in _KEY_BLOCK.finditer(text):
            lines = _KEY_LINE.finditer(text, *block.span())
            yield from (line.span() for line in lines if line[0] not in self._exempt)

    def _parts(self, text: str) -> Iterator[tuple[int, int]]:
        pieces, covered = self._pieces, 0
        for at in range(0, len(text), _STRIDE):
            if at + _PIECE > covered:
                for form, offset in pieces.get(text[at : at + _PIECE], ()):
                    start, end = _matching_span(text, form, at, at - offset)
                    if end - start >= MIN_PART_CHARS:
                        covered = max(covered, end)
                        yield start, end


def _matching_span(text: str, form: str, at: int, origin: int) -> tuple[int, int]:
    """Returns the span around `at` in which the text matches a form that starts at `origin`."""
    start, end, last = at, at + _PIECE, min(len(text), origin + len(form))
    while start > max(origin, 0) and text[start - 1] == form[start - 1 - origin]:
        start -= 1
    while end < last and text[end] == form[end - origin]:
        end += 1
    return start, end


def _forms(value: str) -> set[str]:
    forms = {value, quote(value, safe="", errors="replace")}
    # A call's arguments are JSON, and may hold JSON themselves.
    for _ in range(2):
        forms |= {json.dumps(f, ensure_ascii=a)[1:-1] for f in forms for a in (True, False)}
    return forms - {""}


def conceal_value(value: Any, conceal: Callable[[str], str]) -> Any:
    """Applies `conceal` to every string of a JSON value, its keys included."""
    if isinstance(value, dict):
        return {conceal(key): conceal_value(each, conceal) for key, each in value.items()}
    if isinstance(value, list):
        return [conceal_value(each, conceal) for each in value]
    return conceal(value) if isinstance(value, str) else value
