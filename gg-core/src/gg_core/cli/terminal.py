"""A run as a person watches it."""

from __future__ import annotations

from rich.console import Console
from rich.padding import Padding
from rich.rule import Rule
from rich.syntax import Syntax
from rich.text import Text

from gg_core.cli.text import print_log
from gg_core.config.shape import MAIN
from gg_core.host.text import printable
from gg_core.host.trimming import trim
from gg_core.record.events import (
    AgentStarted,
    Checkpoint,
    CodeExecution,
    Event,
    Replied,
    RunStarted,
    Summary,
    Turn,
)
from gg_core.schema.usage import Usage
from gg_core.window.items import Band, Message
from gg_core.window.window import added_messages

PREVIEW_LINES = 12
_MARKS = {"added": ("+", "green"), "modified": ("~", "yellow"), "deleted": ("-", "red")}


class Terminal:
    def __init__(self, *, verbose: bool) -> None:
        self._console = Console(highlight=False)
        self._verbose = verbose
        self._languages: dict[str, str] = {}

    def __call__(self, event: Event) -> None:
        print_log(event)
        match event:
            case RunStarted():
                self._say(f"Working in {event.workspace}", "dim")
            case AgentStarted():
                self._languages[event.agent] = event.language
                self._say(f"{event.agent}: {event.language}, {event.model}", "dim")
            case Checkpoint():
                for message in added_messages(event.window):
                    self._message(message, preview=message.band in (Band.TASK, Band.HISTORY))
            case Replied():
                self._reply(event)
            case CodeExecution(origin="rerun"):
                self._program(event.agent, event.source)
            case Turn():
                self._turn(event)
            case Summary():
                self._summary(event)

    def _reply(self, event: Replied) -> None:
        who = "" if event.agent == MAIN else f"{event.agent}, "
        self._console.print()
        self._console.print(Rule(Text(printable(f"{who}turn {event.turn}"), "bold"), align="left"))
        if event.reply.text:
            self._say(event.reply.text)
        for submission in event.reply.submissions:
            self._program(event.agent, submission.program or "")

    def _program(self, agent: str, source: str) -> None:
        code = Syntax(
            printable(source).rstrip("\n"),
            self._languages[agent],
            theme="ansi_dark",
            line_numbers=True,
            word_wrap=True,
        )
        self._console.print(Padding(code, (1, 0), expand=False))

    def _turn(self, turn: Turn) -> None:
        if turn.logs:
            self._message(Message("Printed (the model does not see this)", turn.logs))
        for message in turn.messages:
            failed = turn.error is not None and message is turn.messages[-1]
            self._message(message, preview=message.band is not Band.DOCS, failed=failed)
        who = "" if len(self._languages) == 1 else f"{turn.agent}, turn {turn.turn}: "
        times = f"{who}compiled in {turn.compile_ms:.0f} ms, ran in {turn.duration_ms:.0f} ms"
        self._say(times + _usage(turn.usage), "dim")

    def _message(self, message: Message, *, preview: bool = True, failed: bool = False) -> None:
        self._say(message.heading, "bold red" if failed else "cyan")
        if message.body and (preview or self._verbose):
            whole = failed or self._verbose
            body = message.body if whole else trim(message.body, max_lines=PREVIEW_LINES)
            text = Text(printable(body).rstrip("\n"), "red" if failed else "")
            self._console.print(Padding(text, (0, 0, 0, 2), expand=False))

    def _summary(self, summary: Summary) -> None:
        title = Text("finished", "bold green") if summary.finished else Text("stopped", "bold red")
        self._console.print()
        self._console.print(Rule(title, align="left"))
        if summary.status not in ("internal_error", "refused"):
            self._say(summary.summary)
        if summary.changed_files:
            self._say("\nChanged files:", "bold")
        for path, kind in summary.changed_files.items():
            mark, colour = _MARKS[kind]
            self._say(f"  {mark} {path}".replace("\n", "\\n"), colour)
        turns = f"{summary.turns} turn{'s' * (summary.turns != 1)}"
        self._say(f"\n{turns} in {summary.duration_ms / 1000:.1f} s{_usage(summary.usage)}", "dim")
        hint = "" if summary.finished else "; continue it with: gg resume " + summary.id
        self._say(f"Run {summary.id}{hint}", "dim")

    def _say(self, text: str, style: str = "") -> None:
        self._console.print(Text(printable(text), style), soft_wrap=True)


def _usage(usage: Usage) -> str:
    if not usage.input_tokens:
        return ""
    cached = f" ({usage.cache_read_tokens:,} cached)" if usage.cache_read_tokens else ""
    cost = "" if usage.cost is None else f", ${usage.cost:.4f}"
    return f"; {usage.input_tokens:,} tokens in{cached}, {usage.output_tokens:,} out{cost}"
