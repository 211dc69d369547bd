"""Runs the agent on the main thread, where signals reach it, and the protocol on another."""

from __future__ import annotations

import asyncio
import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any, TextIO

from gg_core import InternalError, LaunchError, Plugins, Stop, open_run
from gg_core.cli import print_log
from gg_mcp.server.protocol import Channel, ProtocolServer
from gg_mcp.server.session import Answer, ClientKeepsWindow, Session, failure


def serve_stdio(settings: dict[str, Any], wait: float) -> None:
    """Serves until the client closes standard input, or sends a signal."""
    channel = Channel()
    source, sink = _take_standard_streams()

    def speak() -> None:
        try:
            asyncio.run(ProtocolServer(channel).serve(source, sink, wait))
        finally:
            channel.jobs.put(None)
            if not channel.guide.done():
                # Only a signal ends an install.
                os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=speak, name="gg-mcp", daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        try:
            plugins = Plugins([ClientKeepsWindow()])
            with open_run(on_event=print_log, plugins=plugins, **settings) as run:
                session = Session(run)
                channel.guide.set_result(session.guide)
                _answer(channel, session.submit)
        except (LaunchError, InternalError) as error:
            if channel.open.is_set() and not channel.guide.done():
                # The client already offers the tool, so its model is the one who can pass this on.
                refusal = failure(f"gg could not start. Tell the user why:\n{error}")
                channel.guide.set_result(refusal)
                _answer(channel, lambda _program, _stop: refusal)
            raise


def _answer(channel: Channel, submit: Callable[[str, Stop], Answer]) -> None:
    while job := channel.jobs.get():
        if job.answer.set_running_or_notify_cancel():
            job.answer.set_result(submit(job.program, job.stop))


def _take_standard_streams() -> tuple[TextIO, TextIO]:
    """Returns the client's streams. Whatever else is printed then goes to standard error."""
    source = os.fdopen(os.dup(0), encoding="utf-8", errors="replace")
    sink = os.fdopen(os.dup(1), "w", encoding="utf-8")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout.flush()
    return source, sink
