"""Rewords what the built-in operations say to the writer of a program, for a caller of tools."""

from __future__ import annotations

import re

_REWORDINGS = {
    r"Reads a file, or some of its lines, into the program\.": (
        "Shows you a file, some of its lines, or a picture. It follows this reply's results, in a "
        "message headed `File:`."
    ),
    r"It shows you nothing; `views_open_file` does\..*": (
        "A read shows up to 64 KiB, and says where to go on. To read several files, make several "
        "calls in one reply."
    ),
    r"The text, and which lines it covers\.": "Which lines are shown.",
    r" It shows you nothing: pass its output to `views_open_text`\.": "",
    r" These calls give their results to the program, [^.]*\.": "",
    r"The text always fits `views_open_text`: a large": "A large",
    r"Show yourself text, files and documentation\.": "Close what you have read.",
    r" when this program ends, unless it then fails": ", unless another call of this reply fails",
    r", if this program succeeds": "",
    r"Programs, errors and replaced views": "Calls and their results",
    r" For a (code skill|memory with code), the documentation.*": "",
    r"A prose skill's text": "The skill's text",
    r"(?<=arrives) on your next turn": " after this reply's results",
    r", or the code does not compile": "",
    r"The skill's code does not compile\.": "",
    r" (It has none of your loaded code|Loaded code does not carry over)\.": "",
    r"notes and code modules": "notes",
    r"Load instructions and code that": "Load instructions that",
    r"\b(A|This|this|no) program\b(?= (has asked|that fails or ends))": r"\1 reply",
}


def reworded(text: str) -> str:
    """Returns the text for a caller of tools, with lines that were wrapped joined again."""
    text = re.sub(r"(?<=.{60}\S)\n(?=[^\s*-])", " ", text)
    for pattern, replacement in _REWORDINGS.items():
        text = re.sub(pattern, replacement, text)
    return text.strip()
