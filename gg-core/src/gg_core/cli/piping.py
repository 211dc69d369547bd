"""Standard input, for a task or an attachment."""

from __future__ import annotations

import contextlib
import fcntl
import sys
import termios
from collections.abc import Iterator, Sequence

import click

from gg_core.agent.attachments import MAX_ATTACHMENT_BYTES, Attachment
from gg_core.host.text import decode
from gg_core.schema.failures import LaunchError

STDIN = "-"


def read_inputs(text: str | None, attach: Sequence[str]) -> tuple[str | None, list[Attachment]]:
    """Returns the message and its attachments, any one of which may be `-`."""
    if [text, *attach].count(STDIN) > 1:
        raise LaunchError("standard input can be used only once, for the task or an attachment")
    if text == STDIN:
        text = decode(_read_stdin().data).replace("\r\n", "\n").strip()
    return text, [_read_stdin() if name == STDIN else Attachment.read(name) for name in attach]


@contextlib.contextmanager
def noting_unused_input() -> Iterator[None]:
    """Says once that input was piped in and not used. A slow writer is noticed only at the end."""
    said = _note_unused()
    yield
    if not said:
        _note_unused()


def _read_stdin() -> Attachment:
    return Attachment("standard input", sys.stdin.buffer.read(MAX_ATTACHMENT_BYTES + 1))


def _note_unused() -> bool:
    try:
        waiting = not sys.stdin.isatty() and any(fcntl.ioctl(0, termios.FIONREAD, bytes(4)))
    except (OSError, AttributeError):
        return False
    if waiting:
        advice = "pass - as the task, or add --attach -"
        click.echo(f"gg: warn: standard input was not read; to use it, {advice}", err=True)
    return waiting
