"""Turns gg's events into the protocol's session updates. Each turn is one tool call."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

from acp import schema
from attrs import Factory, define

from gg_acp.diffs import edits
from gg_core import MAIN, Band, events
from gg_core.arm import Json, trim

SHOWN_LINES = 60

Update: TypeAlias = (
    schema.UserMessageChunk
    | schema.AgentMessageChunk
    | schema.AgentThoughtChunk
    | schema.ToolCallStart
    | schema.ToolCallProgress
    | schema.AgentPlanUpdate
)


@define
class _Call:
    id: str
    language: str
    program: str = ""
    output: deque[str] = Factory(lambda: deque(maxlen=SHOWN_LINES))
    """The latest lines that the turn's commands have printed."""
    native: bool = False
    """Whether the reply called tools, whose results are then worth showing."""
    operations: list[str] = Factory(list)
    edits: list[schema.FileEditToolCallContent] = Factory(list)

    def progress(self, *texts: str) -> schema.ToolCallProgress:
        parts = [_fenced(self.program, self.language)]
        if self.output:
            parts.append(_fenced(trim("\n".join(self.output))))
        parts += (_fenced(trim(text, max_lines=SHOWN_LINES)) for text in texts)
        shown = [schema.ContentToolCallContent(content=_text(part)) for part in parts]
        return schema.ToolCallProgress(tool_call_id=self.id, content=[*shown, *self.edits])


class Updates:
    """One session's translator. It takes a live stream, or the events of a record."""

    def __init__(self, workspace: Path) -> None:
        self._workspace = workspace
        self._languages: dict[str, str] = {}
        self._calls: dict[str, _Call] = {}
        self._count = 0
        self._text_streamed = False
        self._tasks: dict[str, Json] = {}

    def call_id(self, agent: str) -> str:
        """Returns the tool call to which a request for permission belongs."""
        return self._calls[agent].id if agent in self._calls else f"{agent}-command"

    def replay(self, event: events.Event) -> Iterator[Update]:
        """Yields a recorded event's updates, and the person's words, which `live` leaves out."""
        match event:
            case events.AgentStarted(task=str(task)) if event.agent == MAIN:
                yield schema.UserMessageChunk(content=_text(task))
            case events.Posted(sender="user"):
                yield schema.UserMessageChunk(content=_text(event.text))
            case events.Checkpoint() if event.agent == MAIN:
                # The window's first item is the task, which has been shown without its additions.
                for message in (change.message for change in event.window if change.id):
                    if message and message.heading == "Task":
                        yield schema.UserMessageChunk(content=_text(message.body))
        if not isinstance(event, events.Log):
            yield from self.live(event)

    def live(self, event: events.Event | events.Chunk) -> Iterator[Update]:
        match event:
            case events.AgentStarted():
                self._languages[event.agent] = event.language
            case events.Chunk():
                yield from self._chunk(event)
            case events.Replied():
                yield from self._reply(event)
            case events.Called() if call := self._calls.get(event.agent):
                if event.operation not in call.operations:
                    call.operations.append(event.operation)
            case events.PluginNote(data={"agent": agent, "diff": diff, "files": files}):
                if call := self._calls.get(agent):
                    call.edits += edits(diff, files, self._workspace)
            case events.Turn():
                yield from self._turn(event)
            case events.AgentEnded():
                if event.agent == MAIN:
                    self._text_streamed = False
                if call := self._calls.pop(event.agent, None):
                    yield schema.ToolCallProgress(tool_call_id=call.id, status="failed")
            case events.Log(level="warn" | "error"):
                yield schema.AgentThoughtChunk(content=_text(f"\n\ngg: {event.text}\n\n"))

    def _chunk(self, chunk: events.Chunk) -> Iterator[Update]:
        if chunk.kind in ("program", "output"):
            yield from self._start(chunk.agent)
            call = self._calls[chunk.agent]
            if chunk.kind == "program":
                call.program += chunk.text
            else:
                call.output.extend(chunk.text.splitlines())
            if "\n" in chunk.text:
                yield call.progress()
        elif chunk.kind == "restart" and chunk.agent in self._calls:
            self._calls[chunk.agent].program = ""
        elif chunk.kind == "reasoning" and chunk.agent == MAIN:
            yield schema.AgentThoughtChunk(content=_text(chunk.text))
        elif chunk.kind == "text" and chunk.agent == MAIN:
            self._text_streamed = True
            yield schema.AgentMessageChunk(content=_text(chunk.text))

    def _start(self, agent: str, tools: Sequence[str] = ()) -> Iterator[Update]:
        if agent not in self._calls:
            self._count += 1
            call = _Call(f"call-{self._count}", self._languages.get(agent, ""), native=bool(tools))
            self._calls[agent] = call
            yield schema.ToolCallStart(
                tool_call_id=call.id, title=_title(agent, tools), kind="other", status="pending"
            )

    def _reply(self, event: events.Replied) -> Iterator[Update]:
        if event.agent == MAIN:
            if event.reply.text and not self._text_streamed:
                yield schema.AgentMessageChunk(content=_text(event.reply.text))
            self._text_streamed = False
        if calls := event.reply.submissions:
            yield from self._start(event.agent, [each.tool for each in calls if each.tool])
            call = self._calls[event.agent]
            call.program = "\n".join(
                each.program or f"{each.tool} {each.arguments}" for each in calls
            )
            yield call.progress().model_copy(update={"status": "in_progress"})

    def _turn(self, turn: events.Turn) -> Iterator[Update]:
        if call := self._calls.pop(turn.agent, None):
            shown = [change.result.text for change in turn.window if change.result and call.native]
            shown += (m.text for m in turn.messages if m.band not in (Band.DOCS, Band.TASK))
            paths = dict.fromkeys(edit.path for edit in call.edits)
            yield call.progress(*shown).model_copy(
                update={
                    "title": _title(turn.agent, call.operations),
                    "kind": "edit" if call.edits else "other",
                    "status": "failed" if turn.error else "completed",
                    "locations": [schema.ToolCallLocation(path=path) for path in paths],
                }
            )
        if turn.agent != MAIN:
            return
        if changed := {each.key: each.value for each in turn.state if each.section == "tasks"}:
            self._tasks = {key: task for key, task in (self._tasks | changed).items() if task}
            yield schema.AgentPlanUpdate(entries=list(map(_plan_entry, self._tasks.values())))
        if call and turn.summary is not None:
            yield schema.AgentMessageChunk(content=_text(turn.summary))


def _title(agent: str, operations: Sequence[str]) -> str:
    who = "" if agent == MAIN else f"{agent}: "
    names = [*operations[:4], "…"] if len(operations) > 4 else operations
    return who + (", ".join(names) or "Program")


def _plan_entry(task: Json) -> schema.PlanEntry:
    done = task["done"]
    return schema.PlanEntry(
        content=task["title"], priority="medium", status="completed" if done else "pending"
    )


def _text(text: str) -> schema.TextContentBlock:
    return schema.TextContentBlock(text=text)


def _fenced(text: str, language: str = "") -> str:
    """Returns a code block whose fence is too long for the text to end it."""
    fence = "`" * max((3, *(len(run) + 1 for run in re.findall("`+", text))))
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"
