"""What the commands do, as functions."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs

from gg_core.agent.launch import open_run
from gg_core.agent.plugins import Plugins, installed_plugins
from gg_core.agent.resume import restore_agent
from gg_core.agent.run import Run
from gg_core.agent.script import read_program
from gg_core.config.shape import MAIN
from gg_core.host.cache import digest
from gg_core.record.events import RunStarted, Summary, Turn
from gg_core.record.files import find_record, last_record_in, read_record
from gg_core.schema.failures import InternalError, LaunchError, StoppedError

MAX_TASK_CHARS = 1 << 20


def run(task: str, workspace: str | Path = ".", **settings: Any) -> Summary:
    """Runs an agent to its end. Takes what `open_run` takes.

    Raises:
        LaunchError: gg refused to start.
        InternalError: gg itself failed.
    """
    _check_task(task)
    with open_run(workspace, **settings) as opened:
        opened.prepare_to_work()
        agent = opened.agent()
        try:
            agent.begin(task)
        except StoppedError:
            agent.outcome = opened.limits.stopped()
        else:
            agent.work()
    return _concluded(opened)


def resume(run: str, message: str | None = None, **settings: Any) -> Summary:
    """Continues a run, with the options that it had unless `settings` says otherwise.

    What a record cannot hold must be given again: tools, `Model` objects, and a configuration
    that was a dictionary.
    """
    if message is not None:
        _check_task(message)
    here = Path(settings.get("workspace", ".")).resolve()
    path = last_record_in(here) if run == "last" else find_record(run)
    headers = [event for event in read_record(path) if isinstance(event, RunStarted)]
    if not headers:
        raise LaunchError(f"{path} is empty")
    if "config" not in settings:
        _check_config_unchanged(headers[-1])
    earlier = attrs.asdict(headers[-1].options, recurse=False)
    if more := settings.get("shell"):
        settings["shell"] = earlier["shell"] + more
    if settings.get("model") or settings.get("script"):
        earlier |= dict.fromkeys(("model", "script", "base_url", "api_key_env"))
    elif settings.get("base_url"):
        earlier["api_key_env"] = None
    with open_run(
        **{**earlier, "workspace": headers[-1].workspace, **settings}, resuming=path
    ) as opened:
        opened.prepare_to_work()
        agent = restore_agent(opened, MAIN)
        if message is not None:
            agent.follow_up(message)
        if agent.outcome is None:
            agent.warm_up()
        agent.work()
    return _concluded(opened)


def execute(
    files: str | Path | Sequence[str | Path], workspace: str | Path = ".", **settings: Any
) -> list[Turn]:
    """Runs each file as one turn of one agent, with no model and no opening turn."""
    paths = [Path(files)] if isinstance(files, str | Path) else [Path(file) for file in files]
    sources = [read_program(path) for path in paths]
    plugins: Plugins = settings.get("plugins") or installed_plugins()
    languages = {plugins.arm_for(path).info.id for path in paths}
    if len(languages) != 1:
        raise LaunchError(f"one agent writes one language, and the files have {len(languages)}")
    turns: list[Turn] = []
    with open_run(workspace, **{**settings, "language": languages.pop()}) as opened:
        agent = opened.agent()
        for source in sources:
            turns.append(agent.submit(source))
            if agent.outcome:
                break
    return turns


def setup(language: str, **settings: Any) -> None:
    """Installs an arm's toolchain and builds all that a first run would have to."""
    with open_run(language=language, recorded=False, **settings) as opened:
        runtime = opened.arms.runtime(language)
        runtime.warm()
        opened.arms.index(runtime)


def _check_config_unchanged(header: RunStarted) -> None:
    """An agent could have granted itself more, by editing a file in its own workspace."""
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


def _check_task(task: str) -> None:
    if not task.strip():
        raise LaunchError("the task is empty")
    if len(task) > MAX_TASK_CHARS:
        raise LaunchError(f"the task is over the limit of {MAX_TASK_CHARS:,} characters")


def _concluded(opened: Run) -> Summary:
    assert opened.summary is not None
    if opened.summary.status == "internal_error":
        raise InternalError(opened.summary.summary)
    return opened.summary
