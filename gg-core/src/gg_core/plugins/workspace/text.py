"""Decides a file's encoding, and reads its text in pieces."""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from typing import BinaryIO

from attrs import evolve, frozen

from gg_core import ApiError
from gg_core.host import likely_encodings

CHUNK_BYTES = 1 << 18
SAMPLE_BYTES = 8000
MAX_EVIDENCE_BYTES = 1 << 19

# For each name that implies a BOM, the codecs that it may stand for.
_MARKED = {
    "utf-32": {codecs.BOM_UTF32_LE: "utf-32-le", codecs.BOM_UTF32_BE: "utf-32-be"},
    "utf-16": {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"},
    "utf-8-sig": {codecs.BOM_UTF8: "utf-8"},
}
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")


@frozen
class Encoding:
    codec: str
    """A codec that neither adds nor removes a BOM."""
    bom: bytes = b""
    rivals: tuple[str, ...] = ()
    """Other codecs that the file is about as likely to be in."""

    @property
    def name(self) -> str:
        """The name that gives this encoding again, BOM included, as an `encoding` argument."""
        return next((name for name, marks in _MARKED.items() if self.bom in marks), self.codec)


UTF_8 = Encoding("utf-8")


def named(name: str, head: bytes = b"") -> Encoding:
    """Returns the encoding that a name asks for. A file's first bytes give the byte order."""
    try:
        "a".encode(codec := codecs.lookup(name).name)
    except (LookupError, ValueError):
        codec = None
    if codec is None or codec in _NOT_FOR_FILES:
        examples = "utf-8, utf-16, cp1252 or shift_jis"
        raise ApiError("invalid-argument", f'`encoding` is "{name}", not a name such as {examples}')
    if marks := _MARKED.get(codec):
        bom = next(filter(head.startswith, marks), next(iter(marks)))
        return Encoding(marks[bom], bom)
    return Encoding(codec)


def encoding_of(file: BinaryIO, name: str | None = None) -> Encoding | None:
    """Returns the encoding of a whole file, or None for a binary one. A `name` settles it."""
    file.seek(0)
    head = file.read(SAMPLE_BYTES)
    boms = {bom: codec for marks in _MARKED.values() for bom, codec in marks.items()}
    bom = next(filter(head.startswith, boms), b"")
    if name is not None:
        codec = named(name, head).codec
        return Encoding(codec, bom if boms.get(bom) == codec else b"")
    if bom:
        return Encoding(boms[bom], bom)
    if 0 in head:
        likely = likely_encodings(head)
        if not likely or not likely[0].startswith(("ascii", "utf-")):
            return None
        return UTF_8 if likely[0] == "ascii" else Encoding(likely[0])
    evidence = head
    while len(evidence) < MAX_EVIDENCE_BYTES and (chunk := file.read(CHUNK_BYTES)):
        if not (chunk.isascii() and evidence[-1:].isascii()):
            evidence += chunk
    best, *rivals = likely_encodings(evidence.replace(b"\0", b"")) or ("cp1252", "latin-1")
    return evolve(named(best), rivals=tuple(rivals))


def chunks(file: BinaryIO, encoding: Encoding) -> Iterator[bytes]:
    """Yields a file in pieces, as UTF-8 with no BOM."""
    file.seek(len(encoding.bom))
    pieces = iter(lambda: file.read(CHUNK_BYTES), b"")
    if encoding.codec == "utf-8":
        yield from pieces
    else:
        for text in codecs.iterdecode(pieces, encoding.codec, "replace"):
            yield text.encode(errors="replace")


def count_line_ends(piece: bytes) -> int:
    """Counts line feeds with `replace`, which is twice as fast as `count` on ordinary text."""
    return len(piece) - len(piece.replace(b"\n", b""))
