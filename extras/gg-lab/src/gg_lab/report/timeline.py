"""Sorts a record's interleaved events into one thread of steps for each agent."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from attrs import Factory, define

from gg_core import Change, Message, Outcome, Reply, Result, Usage, Window, events


@define
class Program:
    source: str | None
    """The program's text, or None for a tool call that held no program."""
    execution: events.CodeExecution | None = None
    calls: Sequence[events.Called] = ()
    native: bool = False
    """Whether this stands for a reply's native tool calls, which `source` then lists."""


@define
class Step:
    """A turn, or what happened to an agent between turns."""

    kind: Literal["turn", "profile", "opening", "inherited", "between"]
    started: events.AgentStarted
    replied: events.Replied | None = None
    turn: events.Turn | None = None
    """The turn's closing event, or None if the turn never ended."""
    programs: list[Program] = Factory(list)
    added: list[Message | Reply | Result] = Factory(list)
    removed: list[str] = Factory(list)
    superseded: list[str] = Factory(list)
    bands: Mapping[str, int] = Factory(dict)
    changed_files: dict[str, str] = Factory(dict)
    diff: str = ""


@define
class Thread:
    id: str
    number: int
    """The thread's number for anchors, which must not hold an id that a model chose."""
    started: events.AgentStarted
    steps: list[Step] = Factory(list)
    children: list[Thread] = Factory(list)
    nested: bool = False
    outcome: Outcome | None = None
    usage: Usage = Usage()
    window: Window = Factory(Window)
    calls: list[events.Called] = Factory(list)
    """The calls of the program that is running."""
    playing: Step | None = None

    @property
    def turns(self) -> list[Step]:
        return [step for step in self.steps if step.kind == "turn"]


def threads_of(record: Iterable[events.Event]) -> list[Thread]:
    """Returns each agent's thread, in the order in which the agents began."""
    threads: dict[str, Thread] = {}
    for event in record:
        if isinstance(event, events.RunStarted):
            for each in threads.values():
                _end_turn(each)
        elif isinstance(event, events.AgentStarted):
            if event.agent not in threads:
                thread = Thread(event.agent, len(threads), event)
                if parent := threads.get(event.parent or ""):
                    parent.children.append(thread)
                    thread.nested = True
                threads[event.agent] = thread
            thread = threads[event.agent]
            thread.started, thread.outcome = event, None
            thread.steps.append(Step("profile", event))
        elif isinstance(event, events.PluginNote) and event.plugin == "checkpoints":
            if event.data["agent"] in threads:
                _add_diff(threads[event.data["agent"]], event.data)
        elif found := threads.get(getattr(event, "agent", "")):
            _follow(found, event)
    for each in threads.values():
        _end_turn(each)
    return list(threads.values())


def _follow(thread: Thread, event: events.Event) -> None:
    playing = thread.playing
    match event:
        case events.Called():
            thread.calls.append(event)
        case events.Checkpoint() if event.window:
            _checkpoint(thread, event.window)
        case events.Replied():
            _end_turn(thread)
            thread.usage, thread.outcome = thread.usage + event.usage, None
            thread.playing = step = Step("turn", thread.started, event)
            step.programs = _programs(event.reply)
            thread.steps.append(step)
            _apply(thread, step, event.window)
            step.added.remove(event.reply)
        case events.CodeExecution() if playing:
            # A submission waits for its execution. A rerun or a skill's script comes in between.
            at = sum(each.execution is not None for each in playing.programs)
            ran = Program(event.source, event, thread.calls)
            playing.programs[at : at + (event.origin == "model")] = [ran]
            thread.calls = []
        case events.Turn() if playing:
            playing.turn = event
            _apply(thread, playing, event.window)
            _end_turn(thread)
        case events.AgentEnded():
            thread.outcome = event.outcome


def _programs(reply: Reply, calls: Sequence[events.Called] = ()) -> list[Program]:
    if any(each.tool for each in reply.submissions):
        written = (
            f"{each.tool or '(unknown)'} {each.arguments or ''}" for each in reply.submissions
        )
        return [Program("\n".join(written), calls=calls, native=True)]
    return [Program(each.program, calls=calls) for each in reply.submissions]


def _add_diff(thread: Thread, note: Mapping[str, Any]) -> None:
    for step in reversed(thread.steps):
        if step.replied and step.replied.turn == note["turn"]:
            step.changed_files |= note["files"]
            step.diff += note["diff"]
            return


def _checkpoint(thread: Thread, changes: Sequence[Change]) -> None:
    step = Step("between", thread.started)
    fresh = not thread.window.items
    _apply(thread, step, changes)
    replies = [item for item in step.added if isinstance(item, Reply)]
    if thread.calls and not thread.playing and len(replies) == 1:
        step.kind = "opening"
        step.added.remove(replies[0])
        step.programs = _programs(replies[0], thread.calls)
        thread.calls = []
    elif fresh:
        step.kind = "inherited" if replies else "opening"
    thread.steps.append(step)


def _apply(thread: Thread, step: Step, changes: Iterable[Change]) -> None:
    window = thread.window
    for change in changes:
        old = window.items.get(change.id)
        if change.item is not None:
            step.added.append(change.item)
        elif old is None:
            continue
        elif not isinstance(old, Result):
            name = old.heading if isinstance(old, Message) else "A reply"
            (step.superseded if change.retire else step.removed).append(name)
        window.apply(change)
    window.drain()
    step.bands = window.tokens_by_band()


def _end_turn(thread: Thread) -> None:
    """Ends a thread's turn. Leftover calls are native, or those of a program that was cut short."""
    if thread.playing and thread.calls:
        programs = thread.playing.programs
        if not any(each.execution is None for each in programs):
            programs.append(Program(""))
        next(each for each in programs if each.execution is None).calls = thread.calls
    thread.playing, thread.calls = None, []
