"""Continues a run from its record. No program runs again."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import attrs

from gg_core.agent.loop import Agent
from gg_core.agent.run import Run
from gg_core.config.shell import ShellSettings
from gg_core.host.cache import digest
from gg_core.record import events
from gg_core.record.files import read_record, record_to_resume
from gg_core.schema.failures import LaunchError
from gg_core.schema.stop import Stop
from gg_core.window.items import Message, Reply, Result

MAY_HAVE_RUN = "interrupted: it may have run"
INTERRUPTED = (
    "You were stopped during your last turn, and now go on. That turn's views, and its changes "
    "to your tasks and loaded code, were lost. Its changes to files may have been made, so check."
)


def resumed_settings(run: str, settings: dict[str, Any]) -> dict[str, Any]:
    """Returns the keywords of `open_run` that continue a run. `settings` override its own."""
    path = record_to_resume(run, Path(settings.get("workspace", ".")))
    headers = [event for event in read_record(path) if isinstance(event, events.RunStarted)]
    if not headers:
        raise LaunchError(f"{path} is empty")
    if "config" not in settings:
        _check_config_unchanged(headers[-1])
    earlier = attrs.asdict(headers[-1].options, recurse=False)
    shell = earlier["shell"] + settings.get("shell", ShellSettings())
    if settings.get("model") or settings.get("script"):
        earlier |= dict.fromkeys(("model", "script", "base_url", "api_key_env"))
    elif settings.get("base_url"):
        earlier["api_key_env"] = None
    own = {**earlier, "workspace": headers[-1].workspace}
    return {**own, **settings, "shell": shell, "resuming": path}


def restore_agent(run: Run, id_: str, stop: Stop | None = None) -> Agent:
    """Returns the agent as its last completed turn left it, with `outcome` if it had finished."""
    history = run.context.recorder.history
    starts = [e for e in history() if isinstance(e, events.AgentStarted) and e.agent == id_]
    if not starts:
        raise LaunchError(f"the run {run.id} stopped before it began; start it again")
    last = starts[-1]
    agent = run.agent(last.profile, id_=id_, parent=last.parent, roles=last.roles, stop=stop)
    if agent.language.info.id != last.language:
        raise LaunchError(f"the run's agent {id_} writes {last.language}, and must go on in it")
    unanswered: Reply | None = None
    started = 0
    for event in history():
        if getattr(event, "agent", None) != id_:
            continue
        if isinstance(event, events.Checkpoint | events.Replied | events.Turn):
            for change in event.window:
                agent.window.apply(change)
            unanswered, agent.outcome = None, None
        if isinstance(event, events.Checkpoint | events.Turn):
            for assignment in event.state:
                agent.state.apply(assignment)
        match event:
            case events.Replied():
                agent.turns, unanswered, started = event.turn, event.reply, 1
            case events.CodeExecution(origin="model"):
                started += 1
            case events.Turn(outcome="finished"):
                agent.outcome = events.Outcome("finished", event.summary or "", output=event.output)
            case events.AgentEnded() if event.outcome.finished:
                agent.outcome = event.outcome
    agent.window.drain()
    agent.state.drain()
    agent.inbox.restore(agent.state)
    if not agent.window.items and starts[0].task is not None:
        agent.begin(starts[0].task)
    if unanswered:
        for position, submission in enumerate(unanswered.submissions):
            text = MAY_HAVE_RUN if position < started or submission.tool else "not run"
            agent.window.append(Result(submission.id, text))
        agent.window.append(Message("Notice", INTERRUPTED))
    run.context.hooks.call("gg_continue_agent", caller=agent.caller, resumed=True)
    agent.checkpoint()
    return agent


def _check_config_unchanged(header: events.RunStarted) -> None:
    """Refuses a changed file in the workspace, by which an agent could grant itself more."""
    path = Path(header.options.config or "")
    if (
        path.is_relative_to(header.workspace)
        and path.is_file()
        and digest(path) != header.config_digest
    ):
        raise LaunchError(
            f"the configuration {path} is in the workspace, and has changed since the run read it. "
            "Check it, and then name it with --config."
        )
