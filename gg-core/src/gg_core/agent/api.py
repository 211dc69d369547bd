"""The Python API, which has a function for each of gg's main commands."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from gg_core.agent.attachments import Attachment
from gg_core.agent.launch import open_run
from gg_core.agent.plugins import Plugins, installed_plugins
from gg_core.agent.resume import resumed_settings
from gg_core.agent.script import read_program
from gg_core.agent.session import Session, check_message
from gg_core.record.events import Summary, Turn
from gg_core.schema.failures import LaunchError

if TYPE_CHECKING:
    from gg_core.agent.asynchronous import AsyncSession

Attached: TypeAlias = Attachment | str | Path


def run(
    task: str, workspace: str | Path = ".", *, attach: Sequence[Attached] = (), **settings: Any
) -> Summary:
    """Runs an agent to its end. Takes what `open_run` takes, and files to attach to the task.

    Raises:
        LaunchError: gg refused to start.
        InternalError: gg itself failed.
    """
    return _work(task, attach, {**settings, "workspace": workspace})


def resume(
    run: str, message: str | None = None, *, attach: Sequence[Attached] = (), **settings: Any
) -> Summary:
    """Continues a run, with the options that it had unless `settings` says otherwise.

    What a record cannot hold must be given again: tools, `Model` objects, an `output` class, and
    a configuration that was a dictionary.
    """
    return _work(message, attach, resumed_settings(run, settings))


async def run_async(
    task: str,
    workspace: str | Path | None = None,
    *,
    attach: Sequence[Attached] = (),
    **settings: Any,
) -> Summary:
    """Does what `run` does, and takes what `open_session` takes. Cancelling it stops the agent."""
    check_message(task)
    async with open_session(workspace, **settings) as session:
        session.send(task, _read(attach))
        async for _ in session:
            pass
    assert session.summary is not None
    return session.summary


def open_session(workspace: str | Path | None = None, **settings: Any) -> AsyncSession:
    """Returns an `AsyncSession`, to be used in an `async with` block."""
    from gg_core.agent.asynchronous import AsyncSession  # Only these callers pay for asyncio.

    return AsyncSession(workspace, **settings)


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


def _work(message: str | None, attach: Sequence[Attached], settings: dict[str, Any]) -> Summary:
    if message is not None:
        check_message(message)
    attachments = _read(attach)
    with open_run(**settings) as opened:
        session = Session(opened, resuming="resuming" in settings)
        if message is not None:
            session.send(message, attachments)
        session.work()
    return session.summary()


def _read(attach: Sequence[Attached]) -> list[Attachment]:
    return [each if isinstance(each, Attachment) else Attachment.read(each) for each in attach]
