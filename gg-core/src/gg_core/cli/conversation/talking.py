"""Joins the editor, the session and the screen."""

from __future__ import annotations

import asyncio
import contextlib
import difflib
import functools
import re
import signal
import time
from pathlib import Path
from typing import TYPE_CHECKING

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.patch_stdout import StdoutProxy

from gg_core.agent.asynchronous import AsyncSession
from gg_core.agent.context import Permission, PermissionRequest
from gg_core.agent.session import Session
from gg_core.cli.conversation.commands import COMMANDS, HELP
from gg_core.cli.conversation.editor import Editor
from gg_core.cli.conversation.first_model import save_model
from gg_core.cli.conversation.mentions import mentioned
from gg_core.cli.request import RunRequest
from gg_core.config.shape import MAIN
from gg_core.host.text import printable
from gg_core.record.events import Summary
from gg_core.schema.failures import LaunchError

if TYPE_CHECKING:
    from gg_core.cli.terminal import Terminal

PREVIEW_CHARS = 600

_COMMAND = re.compile(r"(?s)(/[a-z]+)(?:\s+(.*))?")
_ANSWERS: dict[str, Permission] = {"y": "once", "yes": "once", "a": "always", "always": "always"}
_NEEDS = {"network": "the network", "git": "to change the repository"}


def talk(start: RunRequest) -> Summary | None:
    """Holds the conversation. Returns its summary, or None if the person left before it began."""
    return asyncio.run(_Conversation(start).run())


class _Conversation:
    def __init__(self, start: RunRequest) -> None:
        self._start = start
        self._editor = Editor(self._status, self._entered, self._stop, HELP)
        self._session = AsyncSession(
            resume=start.resume,
            conversation=start.conversation,
            on_permission=self._ask_permission,
            **start.settings,
        )
        self._typed: asyncio.Queue[str] = asyncio.Queue()
        self._asking, self._leaving = asyncio.Lock(), asyncio.Event()
        self._question: tuple[str, asyncio.Future[str]] | None = None
        self._attachments = list(start.attachments)
        self._workspace = Path()
        self._working_since: float | None = None
        self._model_and_language = "starting"

    async def run(self) -> Summary | None:
        drawn = asyncio.Event()
        self._editor.application.after_render += lambda _: drawn.set()
        with (
            StdoutProxy(sleep_between_writes=0.03, raw=True) as above,
            contextlib.redirect_stdout(above),
            contextlib.redirect_stderr(above),
        ):
            typing = asyncio.create_task(self._editor.run())
            talking = asyncio.create_task(self._talk(drawn))
            leaving = asyncio.create_task(self._leaving.wait())
            for number in (signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(number, self._leaving.set)
            await asyncio.wait([typing, talking, leaving], return_when=asyncio.FIRST_COMPLETED)
            talking.cancel()
            await asyncio.wait([talking])
            await asyncio.to_thread(above.close)  # The editor must be there to print what is left.
            typing.cancel()
            await asyncio.wait([typing])
        self._show_events()
        if not talking.cancelled():
            talking.result()
        return self._session.summary

    @functools.cached_property
    def _terminal(self) -> Terminal:
        from gg_core.cli.terminal import Terminal  # The prompt does not wait for this import.

        start = self._start
        return Terminal(verbose=start.verbose, conversation=start.conversation, turn=start.turn)

    async def _talk(self, drawn: asyncio.Event) -> None:
        await drawn.wait()
        start = self._start
        async with self._session as session:
            self._workspace = await session.call(lambda opened: opened.run.context.workspace)
            self._editor.completer.workspace = self._workspace
            self._show_events()
            if start.conversation:
                await self._greet()
            if start.message is not None:
                session.send(start.message, self._attachments)
                self._attachments = []
            if not start.conversation:
                while not self._typed.empty():
                    self._send(self._typed.get_nowait())
                await self._work()
                return
            while not await session.call(lambda opened: opened.run.stop.reason):
                try:
                    await self._take(await self._typed.get())
                except LaunchError as error:
                    self._terminal.screen.say(str(error), "red")

    async def _greet(self) -> None:
        screen, session = self._terminal.screen, self._session
        screen.say(f"Working in {self._workspace}. /help lists the commands.", "dim")
        if self._start.last_answer:
            screen.say("")
            screen.prose(self._start.last_answer)
        await session.call(lambda opened: opened.agent.warm_up())
        if not await session.call(_has_model):
            await self._choose_model()
        self._model_and_language = await session.call(_model_and_language)
        self._show_events()

    async def _choose_model(self) -> None:
        from gg_core.plugins.providers import ready_models

        if not (offered := ready_models()):
            return  # Connecting refuses, and says how to name a model.
        screen = self._terminal.screen
        screen.say("No model is configured. The keys of these providers are set:")
        screen.table((str(n), f"{name} ({offered[name]})") for n, name in enumerate(offered, 1))
        while True:
            answer = await self._ask("Enter a number, or PROVIDER:NAME")
            name = dict(enumerate(offered, 1)).get(int(answer)) if answer.isdecimal() else None
            name = name or answer
            try:
                await self._session.call(functools.partial(Session.switch, model=name))
            except LaunchError as error:
                screen.say(str(error), "red")
            else:
                screen.say(f"Saved {name} in {save_model(name)}.", "dim")
                return

    async def _take(self, text: str) -> None:
        if command := _command_in(text):
            if command[1] not in COMMANDS:
                raise LaunchError(f"there is no command {command[1]}; /help lists them")
            screen, carry_out = self._terminal.screen, COMMANDS[command[1]]
            await self._session.call(lambda opened: carry_out(opened, screen, command[2] or ""))
            self._model_and_language = await self._session.call(_model_and_language)
            self._show_events()
            return
        self._send(text)
        while self._session.has_messages:
            await self._work()

    def _send(self, text: str) -> None:
        self._session.send(text, [*self._attachments, *mentioned(text, self._workspace)])
        self._attachments = []

    async def _work(self) -> None:
        self._working_since = time.monotonic()
        try:
            async with contextlib.aclosing(self._session.__aiter__()) as stream:
                async for event in stream:
                    self._terminal(event)
                    self._editor.application.invalidate()
        finally:
            self._working_since = None
            self._editor.application.invalidate()
        outcome = self._session.outcome
        if self._start.conversation and outcome and not outcome.finished:
            interrupted = outcome.status == "interrupted"
            why = "Stopped." if interrupted else f"Stopped: {outcome.summary}"
            self._terminal.screen.say(why, "yellow" if interrupted else "red")

    def _show_events(self) -> None:
        for event in self._session.drain():
            self._terminal(event)
        self._editor.application.invalidate()

    def _entered(self, text: str) -> None:
        self._terminal.screen.say("\n> " + text.replace("\n", "\n  "), "bold")
        if self._question and not self._question[1].done():
            self._question[1].set_result(text)
        else:
            self._pass_on(text)

    def _pass_on(self, text: str) -> None:
        """Sends a message to a working agent at once, and queues anything else."""
        if _command_in(text) and not self._start.conversation:
            self._terminal.screen.say("Commands work only in a conversation.", "red")
        elif self._working_since is None or _command_in(text):
            self._typed.put_nowait(text)
        else:
            try:
                self._send(text)
            except LaunchError as error:
                self._terminal.screen.say(str(error), "red")

    def _stop(self) -> bool:
        """Stops the turn. Before there is one, it withdraws what was waiting to start one."""
        self._session.interrupt()
        if self._working_since is not None:
            return True
        asyncio.get_running_loop().call_soon(self._show_events)  # Subagents may have been working.
        if not self._start.conversation:
            self._leaving.set()
        elif not self._typed.empty():
            while not self._typed.empty():
                self._typed.get_nowait()
            self._terminal.screen.say("Stopped.", "yellow")
        return False

    async def _ask(self, question: str) -> str:
        self._question = question, asyncio.get_running_loop().create_future()
        self._editor.application.invalidate()
        try:
            return await self._question[1]
        finally:
            self._question = None

    async def _ask_permission(self, request: PermissionRequest) -> Permission:
        """Asks the person. Anything but a yes refuses, and other words also go to the agent."""
        async with self._asking:
            needs = " and ".join(_NEEDS.get(need, need) for need in request.needs)
            screen = self._terminal.screen
            whose = "" if request.agent == MAIN else f" from {request.agent}"
            screen.say(f"\nThis command{whose} needs {needs}:", "bold yellow")
            screen.say(request.command, "yellow", indent=2)
            answer = await self._ask("Allow it? y: once, a: always in this run, n: no")
        if answer.lower() not in (*_ANSWERS, "n", "no"):
            self._pass_on(answer)
        return _ANSWERS.get(answer.lower(), "no")

    def _status(self) -> StyleAndTextTuples:
        parts, preview = [self._model_and_language], ""
        if self._working_since is not None:
            parts = [f"working, {time.monotonic() - self._working_since:.0f} s", "Esc stops"]
            preview = printable(self._terminal.stream.preview[-PREVIEW_CHARS:]).strip("\n")
        if self._model_and_language != "starting" or self._working_since is not None:
            usage = self._terminal.usage
            parts.insert(1, f"{usage.input_tokens + usage.output_tokens:,} tokens")
            if usage.cost is not None:
                parts.insert(2, f"${usage.cost:.2f}")
        lines = preview.expandtabs(4).split("\n")[-6:] if preview else []
        if self._question:
            return [("", "\n"), ("bold ansiyellow", self._question[0]), ("bold", "\n> ")]
        status = printable(" · ".join(parts))
        return [("", "\n".join([*lines, "", ""])), ("dim", status), ("bold", "\n> ")]


def _command_in(text: str) -> re.Match[str] | None:
    """Matches a command, or a misspelt one. Other text, such as a skill's `/name`, is a message."""
    found = _COMMAND.fullmatch(text)
    return found if found and difflib.get_close_matches(found[1], COMMANDS, cutoff=0.8) else None


def _has_model(session: Session) -> bool:
    profile = session.agent.info.profile
    return bool(profile.model or profile.script or session.run.models.name_of(MAIN))


def _model_and_language(session: Session) -> str:
    agent = session.agent
    return f"{session.run.models[agent.info.profile_name].name} in {agent.language.info.title}"
