"""A run in the Agent Trajectory Interchange Format, which Harbor and its viewers read."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeAlias

from attrs import Factory, define

from gg_core import (
    TOOL_ARGUMENT,
    TOOL_NAME,
    Band,
    Change,
    LaunchError,
    Message,
    Reply,
    Result,
    Submission,
    Usage,
    events,
    find_record,
)
from gg_core.arm import Json
from gg_lab.files import write_private
from gg_lab.overview import Overview, overview_of, read_events

SCHEMA_VERSION = "ATIF-v1.7"
"""The first version that holds subagents in the same file."""

Object: TypeAlias = dict[str, Json]


def export_atif(run: str | Path) -> str:
    """Takes what `gg_core.find_record` takes, and returns the trajectory as JSON text."""
    path = find_record(str(run))
    record = read_events(path)
    agents = [agent for agent in _agents_of(record) if agent.steps]
    if not agents:
        raise LaunchError(f"the run {path.stem} stopped before it began, so it has no step")
    first, by_id = agents[0], {agent.started.agent: agent for agent in agents}
    for agent in agents[1:]:
        by_id.get(agent.started.parent or "", first).children.append(agent)
    overview = overview_of(path.stem, record)
    trajectory = first.trajectory(overview)
    trajectory["extra"] |= _present(
        status=overview.status,
        summary=overview.summary,
        started=overview.started,
        versions=overview.versions,
        settings=overview.settings,
        changed_files=overview.changed_files,
    )
    # Strict readers refuse half a surrogate pair, which a model can write.
    whole = json.dumps(trajectory, ensure_ascii=False).encode(errors="replace")
    return json.dumps(json.loads(whole), indent=1)


def write_atif(run: str | Path, output: Path) -> Path:
    if output.resolve().suffix == ".jsonl":
        raise LaunchError(f"{output} is named like a record; name a .json file")
    write_private(output, [export_atif(run), "\n"])
    return output


@define
class _Agent:
    """One agent's steps, which are all that ever entered its window, in order."""

    started: events.AgentStarted
    steps: list[Object] = Factory(list)
    children: list[_Agent] = Factory(list)
    usage: Usage = Usage()
    outcome: events.Outcome | None = None
    acting: Object | None = None
    """The step of the agent's latest reply."""
    _system: str = ""
    _seen: set[int] = Factory(set)

    def follow(self, event: events.Event) -> None:
        match event:
            case events.AgentStarted():
                self.started = event
                if event.system and event.system != self._system:
                    self._system = event.system
                    self._step("system", event.system)
            case events.Checkpoint():
                forked = not self._seen and self.started.parent and self.started.task is None
                self._add(event.window, copied=bool(forked), in_turn=False)
            case events.Replied():
                self._add(event.window, copied=False, in_turn=False)
                self.usage += event.usage
                if self.acting and self.started.model:
                    self.acting |= {"model_name": self.started.model, "llm_call_count": 1}
                    self.acting |= _present(metrics=_metrics(event.usage))
            case events.Turn():
                self._add(event.window, copied=False, in_turn=True)
                if self.acting:
                    notes = _present(outcome=event.outcome, error_type=event.error_type)
                    self.acting["extra"] = {"turn": event.turn, **notes}
            case events.AgentEnded():
                self.outcome = event.outcome

    def total(self) -> Usage:
        return sum((child.total() for child in self.children), self.usage)

    def trajectory(self, run: Overview) -> Object:
        started, own, total = self.started, self.usage, self.total()
        about = _present(
            profile=started.profile, language=started.language, toolchain=started.toolchain
        )
        version = run.versions.get("gg-core", "unknown")
        return _present(
            schema_version=SCHEMA_VERSION,
            session_id=run.id,
            trajectory_id=started.agent,
            agent=_present(name="gg", version=version, model_name=started.model, extra=about),
            steps=self.steps,
            final_metrics=_present(
                total_prompt_tokens=own.input_tokens,
                total_completion_tokens=own.output_tokens,
                total_cached_tokens=own.cache_read_tokens,
                total_cost_usd=total.cost,
                total_steps=len(self.steps),
                extra={"with_subagents": _metrics(total)} if self.children else None,
            ),
            extra={"status": self.outcome.status, "summary": self.outcome.summary}
            if self.outcome
            else {},
            subagent_trajectories=[child.trajectory(run) for child in self.children] or None,
        )

    def _add(self, changes: Iterable[Change], *, copied: bool, in_turn: bool) -> None:
        for change in changes:
            item, known = change.item, change.id in self._seen
            self._seen.add(change.id)
            match item:
                case Reply() if not known:
                    self.acting = self._step("agent", item.text, copied)
                    self.acting |= _reply(item)
                    in_turn = not copied
                case Result() if not known and self.acting:
                    _observe(self.acting, source_call_id=item.submission, content=item.text)
                case Message() if item.band is Band.TASK or item.heading.startswith("Message:"):
                    self._step("user", _shown(item), copied)
                case Message() if in_turn and self.acting:
                    _observe(self.acting, content=_shown(item))
                case Message():
                    self._step("system", _shown(item), copied)

    def _step(self, source: str, message: str, copied: bool = False) -> Object:
        step = {"step_id": len(self.steps) + 1, "source": source, "message": message}
        self.steps.append({**step, "is_copied_context": True} if copied else step)
        return self.steps[-1]


def _agents_of(record: Sequence[events.Event]) -> Iterable[_Agent]:
    agents: dict[str, _Agent] = {}
    starting_steps: dict[str, Object] = {}
    for event in record:
        if isinstance(event, events.AgentStarted) and event.agent not in agents:
            if (parent := agents.get(event.parent or "")) and parent.acting:
                starting_steps[event.agent] = parent.acting
            agents[event.agent] = _Agent(event)
        if agent := agents.get(getattr(event, "agent", "")):
            agent.follow(event)
    for id_, step in starting_steps.items():
        if agents[id_].steps:
            _observe(step, subagent_trajectory_ref=[{"trajectory_id": id_}])
    return agents.values()


def _observe(step: Object, **result: Json) -> None:
    step.setdefault("observation", {"results": []})["results"].append(result)


def _reply(reply: Reply) -> Object:
    """Returns a reply's fields. One with no native form counts as gg's own, and no model call."""
    parts = reply.native.get("parts", ()) if isinstance(reply.native, dict) else ()
    thoughts = [part.get("text", "") for part in parts if part.get("kind") == "reasoning"]
    return _present(
        llm_call_count=None if reply.native else 0,
        reasoning_content="\n\n".join(filter(None, thoughts)) or None,
        tool_calls=[_call(each) for each in reply.submissions] or None,
    )


def _call(submission: Submission) -> Object:
    call = {"tool_call_id": submission.id, "function_name": submission.tool or TOOL_NAME}
    if submission.program is not None:
        return {**call, "arguments": {TOOL_ARGUMENT: submission.program}}
    try:
        arguments = json.loads(submission.arguments or "{}")
        json.dumps(arguments, allow_nan=False)
    except (ValueError, RecursionError):
        arguments = None
    if isinstance(arguments, dict):
        return {**call, "arguments": arguments}
    return {**call, "arguments": {}, "extra": {"invalid_arguments": submission.arguments}}


def _shown(message: Message) -> str:
    """Returns a message's text. ATIF holds pictures only as files, so it says if one is missing."""
    left_out = (
        f"\n(A picture, {message.picture.media_type}, is left out.)" if message.picture else ""
    )
    return message.text + left_out


def _metrics(usage: Usage) -> Object | None:
    if usage == Usage():
        return None
    return _present(
        prompt_tokens=usage.input_tokens,
        completion_tokens=usage.output_tokens,
        cached_tokens=usage.cache_read_tokens,
        cost_usd=usage.cost,
        extra={"cache_write_tokens": usage.cache_write_tokens},
    )


def _present(**values: Json) -> Object:
    return {key: value for key, value in values.items() if value is not None}
