"""Text on its way in from a file, and out to a terminal."""

from __future__ import annotations

import re

BOM = "\ufeff"
# Control characters, and the marks that reorder text on the screen.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> str:
    """Reads UTF-8 with or without a BOM, UTF-16 with one, and Windows-1252."""
    return decode_exactly(data)[0].removeprefix(BOM)


def decode_exactly(data: bytes) -> tuple[str, str]:
    """The text, BOM included, and the encoding that turns it back into the same bytes."""
    try:
        return data.decode(), "utf-8"
    except UnicodeDecodeError:
        # Imported late: it takes longer than the rest of a short `gg exec`.
        from bs4 import UnicodeDammit

    # Latin-1 takes the five bytes that Windows-1252 lacks, so nothing is left to a guess.
    found = UnicodeDammit(data, user_encodings=["windows-1252", "iso-8859-1"]).original_encoding
    assert found
    return data.decode(found), found


def printable(text: str) -> str:
    """Spells out whatever a terminal would obey rather than show."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))
