"""Prints a run for a person to watch."""

from __future__ import annotations

import json
import threading

from gg_core.cli.rendering import Screen, describe_usage
from gg_core.cli.streaming import Stream
from gg_core.cli.text import plural, print_log
from gg_core.config.shape import MAIN
from gg_core.host.trimming import trim
from gg_core.record import events
from gg_core.schema.usage import Usage
from gg_core.window.items import Band, Message
from gg_core.window.window import added_messages

PREVIEW_LINES = 12
DIFF_LINES = 60
_MARKS = {"added": ("+", "green"), "modified": ("~", "yellow"), "deleted": ("-", "red")}


class Terminal:
    """An observer of events and of chunks. Only the first agent's replies stream.

    Args:
        conversation: Whether each answer is shown as it is given, and the person's words are not.
        turn: The first agent's last turn, in a run that is being continued.
    """

    def __init__(self, *, verbose: bool, conversation: bool = False, turn: int = 0) -> None:
        self.screen = Screen()
        self.stream = Stream(self.screen, self._head_turn, verbose=verbose)
        self.usage = Usage()
        """What this part of the run has used."""
        self._verbose, self._conversation, self._turn = verbose, conversation, turn
        self._languages: dict[str, str] = {}
        self._tools: dict[str, str] = {}
        """The tool of each native call whose result is yet to be shown."""
        self._diffs: dict[str, str] = {}
        self._headed: tuple[str, int] | None = None
        self._ran: set[str] = set()
        self._lock = threading.Lock()

    def __call__(self, event: events.Event | events.Chunk) -> None:
        with self._lock:
            if isinstance(event, events.Chunk):
                self._chunk(event)
                return
            if getattr(event, "agent", None) == MAIN and not isinstance(event, events.Posted):
                self.stream.finish()
            print_log(event)
            self._event(event)

    def _chunk(self, chunk: events.Chunk) -> None:
        if chunk.agent != MAIN:
            return
        if chunk.kind in ("reasoning", "text") and not self._conversation:
            self._head_turn()
        if chunk.kind != "restart":
            self.stream.add(chunk.kind, chunk.text)
        elif self.stream.shown or self.stream.pending:
            self.stream.finish()
            self.stream.shown.clear()
            self.screen.say("That reply broke off, and is being asked for again.", "yellow")

    def _event(self, event: events.Event) -> None:
        match event:
            case events.RunStarted() if not self._conversation:
                self.screen.say(f"Working in {event.workspace}", "dim")
            case events.AgentStarted():
                self._languages[event.agent] = event.language
                if not (self._conversation and event.agent == MAIN):
                    self.screen.say(f"{event.agent}: {event.language}, {event.model}", "dim")
            case events.Checkpoint():
                self._between_turns(event)
            case events.Replied():
                self._reply(event)
            case events.CodeExecution(origin="rerun"):
                self.screen.code(
                    event.source.rstrip("\n").split("\n"), self._languages[event.agent]
                )
            case events.PluginNote(data={"agent": str(agent), "diff": str(diff)}):
                self._diffs[agent] = self._diffs.get(agent, "") + diff
            case events.Turn():
                self._turn_ended(event)
            case events.AgentEnded() if event.agent == MAIN:
                self.stream.shown.clear()
                self._show_diff(MAIN)
            case events.Summary():
                self._summary(event)

    def _between_turns(self, event: events.Checkpoint) -> None:
        messages = added_messages(event.window)
        opening = any(change.reply for change in event.window) and not self._verbose
        for message in messages:
            own_words = self._conversation and event.agent == MAIN and message.band is Band.TASK
            if not own_words and (message.band is Band.TASK or not opening):
                self._message(message, preview=message.band in (Band.TASK, Band.HISTORY))
        if opening and (views := sum(message.band is not Band.TASK for message in messages)):
            self.screen.say(f"The window opened with {plural(views, 'view')}.", "dim")

    def _head_turn(self, agent: str = MAIN, turn: int | None = None) -> str:
        """Prints a turn's heading, once, and returns the language of the agent's programs."""
        turn = turn or self._turn + 1
        if self._headed != (agent, turn):
            self._headed = agent, turn
            self.screen.say("")
            self.screen.rule(f"turn {turn}" if agent == MAIN else f"{agent}, turn {turn}")
        return self._languages[agent]

    def _reply(self, event: events.Replied) -> None:
        """Shows whatever of a reply did not stream."""
        reply, shown = event.reply, set(self.stream.shown) if event.agent == MAIN else set()
        self.usage += event.usage
        if event.agent == MAIN:
            self._turn = event.turn
            self.stream.shown.clear()
        if not self._conversation:
            self._head_turn(event.agent, event.turn)
        if reply.text.strip() and "text" not in shown:
            self.screen.say("")
            self.screen.prose(reply.text)
        if reply.submissions:
            self._ran.add(event.agent)
        if reply.submissions and "program" not in shown:
            self._head_turn(event.agent, event.turn)
        for call in reply.submissions:
            if call.tool:
                self._tools[call.id] = call.tool
                self.screen.say(trim(f"{call.tool} {call.arguments}", max_lines=PREVIEW_LINES))
            elif call.program and "program" not in shown:
                self.screen.code(
                    call.program.rstrip("\n").split("\n"), self._languages[event.agent]
                )

    def _turn_ended(self, turn: events.Turn) -> None:
        ran = turn.agent in self._ran
        self._ran.discard(turn.agent)
        if ran:
            self.screen.say("")
        if turn.logs:
            self._message(Message("Printed (the model does not see this)", turn.logs))
        for change in turn.window:
            if change.result and (tool := self._tools.pop(change.result.submission, None)):
                self._message(Message(f"Result of {tool}", change.result.text))
        for message in turn.messages:
            failed = turn.error is not None and message is turn.messages[-1]
            self._message(message, preview=message.band is not Band.DOCS, failed=failed)
        self._show_diff(turn.agent)
        if ran:
            who = "" if len(self._languages) == 1 else f"{turn.agent}, turn {turn.turn}: "
            compiled = f"compiled in {turn.compile_ms:.0f} ms, " if turn.compile_ms else ""
            times = f"{who}{compiled}ran in {turn.duration_ms:.0f} ms"
            self.screen.say("; ".join(filter(None, (times, describe_usage(turn.usage)))), "dim")
        if ran and self._conversation and turn.agent == MAIN and turn.summary is not None:
            self.screen.say("")
            self._answer(turn.summary, turn.output)

    def _show_diff(self, agent: str) -> None:
        if diff := self._diffs.pop(agent, ""):
            hidden = self.screen.diff(diff, None if self._verbose else DIFF_LINES)
            if hidden:
                command = "/diff" if self._conversation else "gg diff"
                self.screen.say(f"… {hidden} more lines, which {command} shows", "dim")

    def _message(self, message: Message, *, preview: bool = True, failed: bool = False) -> None:
        self.screen.say(message.heading, "bold red" if failed else "cyan")
        if message.body and (preview or self._verbose):
            whole = failed or self._verbose
            body = message.body if whole else trim(message.body, max_lines=PREVIEW_LINES)
            self.screen.say(body.rstrip("\n"), "red" if failed else "", indent=2)

    def _answer(self, text: str, output: object) -> None:
        self.screen.prose(text)
        if output is not None:
            self.screen.say(json.dumps(output, indent=2, ensure_ascii=False))

    def _summary(self, summary: events.Summary) -> None:
        say = self.screen.say
        say("")
        if not self._conversation:
            if summary.finished:
                self.screen.rule("finished", "bold green")
                self._answer(summary.summary, summary.output)
            else:
                self.screen.rule("stopped", "bold red")
                if summary.status not in ("internal_error", "refused"):
                    say(summary.summary)
            say("")
        if summary.changed_files:
            say("Changed files:", "bold")
            for path, kind in summary.changed_files.items():
                mark, colour = _MARKS[kind]
                say(f"  {mark} {path}".replace("\n", "\\n"), colour)
            say("")
        turns = f"{plural(summary.turns, 'turn')} in {summary.duration_ms / 1000:.1f} s"
        say("; ".join(filter(None, (turns, describe_usage(summary.usage)))), "dim")
        done = summary.finished and not self._conversation
        advice = "" if done else f"; continue it with: gg resume {summary.id}"
        say(f"Run {summary.id}{advice}", "dim")
