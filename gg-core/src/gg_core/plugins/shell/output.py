"""One stream of a command's output: its ends for the result, and the whole of it in /tmp."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from gg_core.host import counted

# Both streams together fit one text view.
MAX_STREAM_BYTES = 30_000
MAX_FILE_BYTES = 256 << 20

_HALF = MAX_STREAM_BYTES // 2


class Output:
    """Collects one stream. `folder` is the run's /tmp, and `shown` is its path for a command."""

    def __init__(self, stream: str, folder: Path, shown: Path) -> None:
        self._stream, self._folder, self._shown = stream, folder, shown
        self._head, self._tail, self._total = bytearray(), bytearray(), 0
        self._file: BinaryIO | None = None
        self._path: str | None = None
        self._kept = 0

    def write(self, data: bytes) -> None:
        if self._total <= MAX_STREAM_BYTES < self._total + len(data):
            name = f"gg-output-{os.urandom(4).hex()}-{self._stream}.txt"
            with suppress(OSError):
                self._file = (self._folder / name).open("xb", buffering=0)
                self._path = str(self._shown / name)
            self._keep(bytes(self._head + self._tail))
        self._keep(data)
        self._total += len(data)
        room = _HALF - len(self._head)
        self._head += data[:room]
        self._tail += data[max(room, len(data) - _HALF) :]
        del self._tail[:-_HALF]

    def __contains__(self, text: bytes) -> bool:
        return text in self._head + self._tail

    def close(self) -> tuple[str, str | None]:
        """Returns the text, and the path of the file that has the whole if the text was cut."""
        self._close_file()
        gap = ""
        if dropped := self._total - len(self._head) - len(self._tail):
            part = "all" if self._kept == self._total else f"the first {self._kept:,} bytes"
            where = f"; {self._path} has {part} of the output" if self._path else ""
            gap = f"\n… {counted(dropped, 'byte')} dropped here{where} …\n"
        text = (self._head + gap.encode() + self._tail).decode(errors="replace")
        # U+FFFD takes three bytes for the one that it replaces, which can undo the bound.
        fits = len(text.encode()) < MAX_STREAM_BYTES + 500
        return text if fits else text.replace("\ufffd", "?"), self._path

    def _keep(self, data: bytes) -> None:
        if self._file:
            try:
                self._kept += self._file.write(data[: MAX_FILE_BYTES - self._kept])
            except OSError:
                self._close_file()

    def _close_file(self) -> None:
        if self._file:
            self._file.close()
            self._file = None
