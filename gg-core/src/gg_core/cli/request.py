"""What the person asked for on the command line."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen

from gg_core.agent.attachments import Attachment
from gg_core.record.events import Event


@frozen
class RunRequest:
    settings: dict[str, Any]
    message: str | None
    attachments: Sequence[Attachment]
    observer: Callable[[Event], None] | None
    """Prints the run for a program to read. With None, the run is printed for a person."""
    verbose: bool
    conversation: bool = False
    """Whether gg waits for the next message. `gg run` leaves when the agent stops."""
    resume: str | None = None
    turn: int = 0
    """The first agent's last turn, in a run that is being continued."""
    last_answer: str = ""
