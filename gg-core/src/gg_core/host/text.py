"""Text on its way in from a file, and out to a terminal."""

from __future__ import annotations

import re

BOM = "\ufeff"
# Control characters, and the marks that reorder text on the screen.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

# These are in common use. Given the rarer ones too, chardet misreads more short files.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "koi8-r", "koi8-u", "iso8859-2", "cp874"),
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")),
    *(f"cp{page}" for page in range(1250, 1259)),
    *("cp932", "euc_jis_2004", "gb18030", "big5hkscs", "cp949"),
)
_WESTERN = "cp1252"
_WEAK_CONFIDENCE = 0.04


def decode(data: bytes) -> str:
    return data.decode([*likely_encodings(data), _WESTERN][0], "replace").removeprefix(BOM)


def likely_encodings(data: bytes) -> list[str]:
    """Returns the encodings that fit about equally well, the best first. Binary data has none."""
    text = data.decode(errors="ignore")
    strays = len(data) - len(text.encode())
    if 0 not in data and strays <= len(text) - len(text.encode("ascii", "ignore")):
        return ["utf-8"]
    import chardet  # It takes longer than the rest of a short `gg exec`.

    # Lines of plain code would drown the few that tell.
    sample = data if 0 in data else b"".join(x for x in data.splitlines(True) if not x.isascii())
    found = chardet.detect_all(sample, True, include_encodings=_ENCODINGS, compat_names=False)
    best = found[0]["confidence"]
    close = [each["encoding"] or "" for each in found if each["confidence"] >= best / 4]
    # chardet takes a lone symbol for Russian or Thai, so the commonest wins where little tells.
    lone = 0 not in data and len(set(sample) - set(range(128))) == 1
    if lone or (best < _WEAK_CONFIDENCE and _WESTERN in close):
        # ISO-8859-2 has no curly quotes, and as a rival would forbid adding any.
        close = [_WESTERN, *(name for name in close if name != "iso8859-2")]
    return [name for name in dict.fromkeys(close) if name]


def printable(text: str) -> str:
    """Spells out whatever a terminal would obey rather than show."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))
