"""A model whose replies are written in advance, for examples and tests."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from pathlib import Path

from gg_core.agent.caller import MAX_PROGRAM_BYTES
from gg_core.agent.model import ModelError, Request, Response
from gg_core.host.text import decode
from gg_core.schema.failures import LaunchError
from gg_core.schema.stop import Stop
from gg_core.window.items import Reply, Submission


class ScriptEndedError(ModelError):
    """The agent asked for more replies than the script has."""


class Script:
    """Answers each request with the next program, or the next whole `Reply`.

    Args:
        used: How many of the replies an earlier part of the run has had.
    """

    name = "script"

    def __init__(
        self, replies: Iterable[str | Reply], *, context_window: int | None = None, used: int = 0
    ) -> None:
        self.context_window = context_window
        self._replies = itertools.islice(enumerate(replies, 1), used, None)

    def respond(self, request: Request, stop: Stop) -> Response:
        number, reply = next(self._replies, (0, None))
        if reply is None:
            raise ScriptEndedError("the script has no more replies")
        if isinstance(reply, str):
            reply = Reply(submissions=(Submission(f"call_{number}", reply),))
        return Response(reply)


def read_program(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_PROGRAM_BYTES + 1)
    except OSError as error:
        raise LaunchError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_PROGRAM_BYTES:
        raise LaunchError(f"{path} is over the limit of {MAX_PROGRAM_BYTES:,} bytes for a program")
    return decode(data)
