"""Reads a Python docstring as an operation's or a record's documentation."""

from __future__ import annotations

import contextlib
import inspect
import re
from collections.abc import Mapping

import docstring_parser
from attrs import frozen
from docstring_parser import google

_REMARKS = ("Note", "Notes", "Warning", "Warnings", "See Also")
_GOOGLE = google.GoogleParser(
    [
        *google.DEFAULT_SECTIONS,
        *(google.Section(title, title, google.SectionType.SINGULAR) for title in _REMARKS),
    ]
)
_OTHER_STYLES = re.compile(r"(?m)^(:\w+.*:|-{3,}$)")


@frozen
class Documentation:
    brief: str
    detail: str
    members: Mapping[str, str]
    returns: str
    raises: tuple[tuple[str, str], ...]

    @property
    def text(self) -> str:
        return f"{self.brief}\n{self.detail}".strip()


def read_docstring(owner: object) -> Documentation:
    """Reads a docstring in Google, NumPy or Sphinx style. Any other is taken as plain prose."""
    text = inspect.cleandoc(owner.__doc__ or "")
    parsed = docstring_parser.Docstring()
    parsed.long_description = text
    with contextlib.suppress(docstring_parser.ParseError):
        parsed = docstring_parser.parse(text) if _OTHER_STYLES.search(text) else _GOOGLE.parse(text)
    prose = (parsed.description or "").strip()
    # The brief is the first line, or the whole of a first sentence that was wrapped.
    ending = re.search(r"[.!?]\n|\n\n|\Z", prose)
    assert ending
    brief, detail = prose[: ending.start() + 1], prose[ending.end() :]
    known = (*parsed.params, *parsed.raises, *parsed.many_returns)
    for section in (each for each in parsed.meta if each not in known):
        body = f"{getattr(section, 'snippet', None) or ''}\n{section.description or ''}".strip()
        detail += f"\n\n{section.args[0].capitalize()}: {body}"
    return Documentation(
        _one_line(brief),
        detail.strip(),
        {each.arg_name: _one_line(each.description) for each in parsed.params},
        _one_line(parsed.returns.description) if parsed.returns else "",
        tuple((each.type_name or "", _one_line(each.description)) for each in parsed.raises),
    )


def _one_line(text: str | None) -> str:
    return " ".join((text or "").split())
