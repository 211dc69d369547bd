"""The session API for asyncio: a stream of events, with the agent on a thread of its own."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from gg_core.agent.attachments import Attachment
from gg_core.agent.context import FrontEnd, Permission, PermissionRequest
from gg_core.agent.launch import open_run
from gg_core.agent.resume import resumed_settings
from gg_core.agent.session import Session
from gg_core.host.awaiting import wait_for
from gg_core.record.events import Chunk, Event, Outcome, Summary
from gg_core.schema.stop import INTERRUPTED, Stop

Value = TypeVar("Value")


class AsyncSession:
    """An asynchronous context manager. Leaving it closes the run, and sets `summary`.

    Args:
        resume: A run to continue, as `gg resume` takes it.
        conversation: Whether a person is there, so that a reply may be only text.
        on_permission: Asked when a command needs more than the run allows.
        settings: What `open_run` takes.
    """

    def __init__(
        self,
        workspace: str | Path | None = None,
        *,
        resume: str | None = None,
        conversation: bool = False,
        on_permission: Callable[[PermissionRequest], Awaitable[Permission]] | None = None,
        **settings: Any,
    ) -> None:
        self.outcome: Outcome | None = None
        """How the agent last stopped."""
        self.summary: Summary | None = None
        self._settings = settings if workspace is None else {**settings, "workspace": workspace}
        self._resume, self._conversation, self._on_permission = resume, conversation, on_permission
        self._events: asyncio.Queue[Event | Chunk | None] = asyncio.Queue()
        self._thread = ThreadPoolExecutor(1, "gg-session")
        self._opened: Session | None = None
        self._stop = Stop()

    @property
    def _session(self) -> Session:
        if self._opened is None:
            raise RuntimeError("a session must be used in an `async with` block")
        return self._opened

    @property
    def id(self) -> str:
        return self._session.run.id

    @property
    def has_messages(self) -> bool:
        return self._session.has_messages

    async def __aenter__(self) -> AsyncSession:
        try:
            await self._on_thread(self._open, asyncio.get_running_loop())
        except BaseException as error:
            await self.__aexit__(type(error), error, None)
            raise
        return self

    async def __aexit__(self, _type: object, error: BaseException | None, _trace: object) -> None:
        try:
            if session := self._opened:
                session.run.stop.set(INTERRUPTED)
                await self._on_thread(session.run.__exit__, _type, error, None)
                self.summary = session.run.summary if error else session.summary()
        finally:
            self._thread.shutdown(wait=False)

    def send(self, text: str, attachments: Sequence[Attachment] = ()) -> None:
        """Gives the agent a message. If it is working, it reads it when its turn closes."""
        self._session.send(text, attachments)

    def interrupt(self) -> None:
        """Stops the present turn. The session stays open."""
        self._stop.set(INTERRUPTED)

    async def __aiter__(self) -> AsyncGenerator[Event | Chunk]:
        """Sets the agent to work, and yields what happens until it finishes or is stopped."""
        stop = self._stop = Stop()
        working = asyncio.ensure_future(self._on_thread(self._session.work, stop))
        working.add_done_callback(lambda _: self._events.put_nowait(None))
        try:
            while not (working.done() and self._events.empty()):
                if event := await self._events.get():
                    yield event
        finally:
            if not working.done():
                stop.set(INTERRUPTED)
            self.outcome = await working

    def drain(self) -> list[Event | Chunk]:
        """Returns the events that came while nothing was iterating."""
        return list(filter(None, (self._events.get_nowait() for _ in range(self._events.qsize()))))

    async def call(self, function: Callable[[Session], Value]) -> Value:
        """Calls a function on the agent's thread, once the agent is not working."""
        return await self._on_thread(function, self._session)

    async def _on_thread(self, function: Callable[..., Value], *arguments: object) -> Value:
        """Calls a function on the agent's thread. Cancelling stops the agent, and waits for it."""
        future = asyncio.get_running_loop().run_in_executor(self._thread, function, *arguments)
        try:
            return await asyncio.shield(future)
        except asyncio.CancelledError:
            self.interrupt()
            with contextlib.suppress(Exception):
                await future
            raise

    def _open(self, loop: asyncio.AbstractEventLoop) -> None:
        settings = (
            resumed_settings(self._resume, self._settings) if self._resume else self._settings
        )
        observer, ask = settings.pop("on_event", None), self._on_permission

        def put(event: Event | Chunk) -> None:
            with contextlib.suppress(RuntimeError):  # A subagent can outlive the loop.
                loop.call_soon_threadsafe(self._events.put_nowait, event)

        def on_event(event: Event) -> None:
            put(event)
            if observer:
                observer(event)

        asking = (lambda request, stop: wait_for(ask(request), stop, loop)) if ask else None
        front_end = FrontEnd(put, asking, self._conversation, loop)
        run = open_run(**settings, on_event=on_event, front_end=front_end)
        self._opened = Session(run, resuming=bool(self._resume))
