"""Reads the bytes of a text file in pieces."""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from typing import BinaryIO

CHUNK_BYTES = 1 << 18
SAMPLE_BYTES = 8000


def chunks(file: BinaryIO) -> Iterator[bytes]:
    """A file in pieces, with no BOM, in which the byte 0x0A is a line's end and nothing else."""
    chunk = file.read(CHUNK_BYTES)
    if chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        decoder = codecs.getincrementaldecoder("utf-16")("replace")
        while chunk:
            yield decoder.decode(chunk).encode()
            chunk = file.read(CHUNK_BYTES)
        return
    chunk = chunk.removeprefix(codecs.BOM_UTF8)
    while chunk:
        yield chunk
        chunk = file.read(CHUNK_BYTES)


def count_line_ends(piece: bytes) -> int:
    """`replace` finds a byte with memchr, which is twice as fast as `count` on ordinary text."""
    return len(piece) - len(piece.replace(b"\n", b""))


def is_binary(first_chunk: bytes) -> bool:
    """Git's rule: a NUL near the start."""
    return first_chunk.find(0, 0, SAMPLE_BYTES) >= 0
