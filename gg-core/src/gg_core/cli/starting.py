"""Starts a run in the way that suits where its output goes: a terminal, a pipe or a program."""

from __future__ import annotations

import contextlib
import os
import sys
from pathlib import Path
from typing import Any, NoReturn

from attrs import evolve

from gg_core.agent import api
from gg_core.agent.context import FrontEnd
from gg_core.agent.session import check_message
from gg_core.cli.piping import noting_unused_input
from gg_core.cli.request import RunRequest
from gg_core.cli.text import print_stop
from gg_core.config.shape import MAIN
from gg_core.record import events
from gg_core.record.files import read_record, record_to_resume
from gg_core.schema.failures import LaunchError


def has_terminal() -> bool:
    """Says whether gg may draw on a terminal and read its keys, which a background job may not."""
    try:
        foreground = sys.stdout.isatty() and os.tcgetpgrp(sys.stdout.fileno()) == os.getpgrp()
    except OSError:  # The terminal controls no session, so nothing else is reading it.
        foreground = True
    return foreground and os.environ.get("TERM") != "dumb"


def resuming(start: RunRequest, run: str) -> RunRequest:
    """Returns the start that continues a run: as a conversation, if it was one or has finished."""
    path = record_to_resume(run, Path(start.settings.get("workspace", ".")))
    turn, answer, was_one = 0, None, False
    for event in read_record(path) if start.observer is None else ():
        match event:
            case events.RunStarted():
                was_one = bool(event.conversation)
            case events.Replied() if event.agent == MAIN:
                turn, answer = event.turn, None
            case events.AgentEnded() if event.agent == MAIN:
                answer = event.outcome.summary if event.outcome.finished else None
    talking = (was_one or answer is not None) and start.message is None and has_terminal()
    if start.attachments and start.message is None and not talking:
        raise LaunchError("--attach needs a message to go with")
    return evolve(
        start, resume=str(path), turn=turn, conversation=talking, last_answer=answer or ""
    )


def launch(start: RunRequest) -> NoReturn:
    if start.message is not None:
        check_message(start.message)
    reads_input = "/dev/stdin" in start.settings.values()
    with contextlib.nullcontext() if reads_input else noting_unused_input():
        if start.observer is None and has_terminal():
            from gg_core.cli.conversation.talking import talk

            summary = talk(start)
        else:
            summary = _without_keyboard(start)
    sys.exit(not (start.conversation or (summary and summary.finished)))


def _without_keyboard(start: RunRequest) -> events.Summary:
    settings: dict[str, Any] = {**start.settings, "attach": start.attachments}
    if start.observer:
        settings["on_event"] = start.observer
    else:
        from gg_core.cli.terminal import Terminal

        terminal = Terminal(verbose=start.verbose, turn=start.turn)
        settings |= {"on_event": terminal, "front_end": FrontEnd(terminal)}
    if start.resume:
        summary = api.resume(start.resume, start.message, **settings)
    else:
        summary = api.run(start.message or "", **settings)
    if not (summary.finished or start.observer or sys.stdout.isatty()):
        print_stop(summary)
    return summary
