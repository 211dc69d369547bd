"""Shortens text by deleting from it. Every trim says how much it dropped."""

from __future__ import annotations

from collections.abc import Callable

MAX_REPORT_LINES = 80
MAX_REPORT_LINE_CHARS = 500


def counted(count: int, noun: str) -> str:
    return f"{count} more {noun}{'' if count == 1 else 's'}"


def external_frames(count: int) -> str:
    """Returns the line under a trace that counts the frames that the model cannot open."""
    return f"… and {counted(count, 'frame')} (external code)"


def cut_line(line: str, limit: int) -> str:
    return line if len(line) <= limit else f"{line[:limit]} ({len(line) - limit} more chars...)"


def trim(
    text: str,
    *,
    keep: Callable[[str], object] | None = None,
    max_lines: int = MAX_REPORT_LINES,
    max_line_chars: int = MAX_REPORT_LINE_CHARS,
) -> str:
    """Deletes whole lines, and the ends of long ones, and closes with the count of lines.

    The lines that `keep` accepts are the last to go. Otherwise the start and the end survive,
    since a compiler puts its cause first and a runtime puts it last.
    """
    lines = text.rstrip("\n").split("\n")
    total = len(lines)
    closing = []
    if total > max_lines:

        def expendability(index: int) -> tuple[bool, int]:
            return not (keep and keep(lines[index])), min(index, 2 * (total - 1 - index))

        lines = [lines[i] for i in sorted(sorted(range(total), key=expendability)[:max_lines])]
        closing = [f"… and {counted(total - max_lines, 'line')}"]
    return "\n".join([cut_line(line, max_line_chars) for line in lines] + closing)


class BoundedOutput:
    """Keeps the start and the end of a stream, in bounded memory."""

    def __init__(self, limit: int) -> None:
        self._half = limit // 2
        self._head = bytearray()
        self._tail = bytearray()
        self._total = 0

    def write(self, data: bytes | memoryview) -> None:
        self._total += len(data)
        room = self._half - len(self._head)
        self._head += data[:room]
        self._tail += data[max(room, len(data) - self._half) :]
        del self._tail[: -self._half]

    def text(self) -> str:
        dropped = self._total - len(self._head) - len(self._tail)
        gap = f"\n… {counted(dropped, 'byte')} dropped here …\n".encode() if dropped else b""
        return (self._head + gap + self._tail).decode(errors="replace")
