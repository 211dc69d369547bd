"""Text on its way in from a file, and out to a terminal."""

from __future__ import annotations

import re

BOM = "\ufeff"
# Control characters, and the marks that reorder text on the screen.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> str:
    return data.decode([*likely_encodings(data), "cp1252"][0], "replace").removeprefix(BOM)


def likely_encodings(data: bytes) -> list[str]:
    """Returns the encodings that fit about equally well, the best first. Binary data has none."""
    text = data.decode(errors="ignore")
    strays = len(data) - len(text.encode())
    if 0 not in data and strays <= len(text) - len(text.encode("ascii", "ignore")):
        return ["utf-8"]
    import chardet  # It takes longer than the rest of a short `gg exec`.

    # Lines of plain code would drown the few that tell.
    sample = data if 0 in data else b"".join(x for x in data.splitlines(True) if not x.isascii())
    era, baltic = chardet.EncodingEra.MODERN_WEB, ["cp1257"]  # It outscores Western text's own.
    found = chardet.detect_all(
        sample, True, encoding_era=era, exclude_encodings=baltic, compat_names=False
    )
    close = [each["encoding"] for each in found if each["confidence"] >= found[0]["confidence"] / 4]
    return sorted(filter(None, close), key=lambda name: name != "cp1252")


def printable(text: str) -> str:
    """Spells out whatever a terminal would obey rather than show."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))
