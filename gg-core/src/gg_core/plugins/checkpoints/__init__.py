"""Checkpoints of the workspace, from which come `gg diff`, `gg undo` and a run's changed files.

A front end calls `diff`, `undo`, `undo_last_turn` and `redo` between the turns of an open run, and
finds each turn's changes among the events with `TurnDiff.of`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from gg_core import MAIN, ApiError, Caller, Problem, Run, RunContext, Setting, hookimpl
from gg_core.plugins.checkpoints import undoing
from gg_core.plugins.checkpoints.entries import combined
from gg_core.plugins.checkpoints.patches import as_text, patches
from gg_core.plugins.checkpoints.scanning import Limits
from gg_core.plugins.checkpoints.store import Step
from gg_core.plugins.checkpoints.tracking import LIMITS, Tracker, TurnDiff
from gg_core.plugins.checkpoints.undoing import Target, Undone
from gg_core.plugins.workspace.effects import Changes, changes_of, named_files
from gg_core.plugins.workspace.paths import reach

if TYPE_CHECKING:
    import click

__all__ = ["TurnDiff", "Undone", "diff", "redo", "undo", "undo_last_turn"]

SENDER = "gg"
MAX_FILE_BYTES = 512 << 20


def diff(run: RunContext, turn: int | None = None) -> str:
    """Returns the unified diff of the run so far, or of one turn."""
    tracker = run.instance(Tracker)
    with tracker.journal() as journal:
        tracker.settle(journal)
        steps = undoing.of_turn(journal.store.steps(run.id), turn, tracker.turn)
        return as_text(patches(journal.store, combined(journal.store.changes(steps))))


def undo(run: RunContext, to: int = 0) -> Undone:
    """Puts the files back as they were after a turn, or for 0 before the run, and tells the agent.

    Raises:
        LaunchError: There is no such turn.
    """
    return _take_back(run, lambda steps: undoing.to_turn(steps, to, run.instance(Tracker).turn))


def undo_last_turn(run: RunContext) -> Undone:
    """Takes back the latest turn whose changes still stand. With none, raises `LaunchError`."""
    return _take_back(run, undoing.before_last_turn)


def redo(run: RunContext) -> Undone:
    """Takes back the last undo. If a turn has changed files since, raises `LaunchError`."""
    return _take_back(run, undoing.before_last_undo)


def _take_back(run: RunContext, choose: Callable[[Sequence[Step]], Target]) -> Undone:
    tracker = run.instance(Tracker)
    with tracker.paused() as journal:
        undone = undoing.take_back(journal, run.id, choose(journal.store.steps(run.id)))
    if undone.restored:
        tracker.tell(undone.news())
    return undone


@hookimpl
def gg_register_commands() -> list[click.Command]:
    from gg_core.plugins.checkpoints import commands

    return [commands.diff, commands.undo]


@hookimpl
def gg_register_settings() -> list[Setting[Limits]]:
    return [LIMITS]


@hookimpl
def gg_check_config(run: RunContext) -> Iterator[Problem]:
    limits = LIMITS.of(run.config) or Limits()
    if not 0 <= limits.max_file_bytes <= MAX_FILE_BYTES:
        yield "checkpoints.maxFileBytes", f"must be from 0 to {MAX_FILE_BYTES}"
    if limits.max_bytes <= 0:
        yield "checkpoints.maxBytes", "must be above 0"


@hookimpl
def gg_start_run(run: Run) -> None:
    def tell(text: str) -> None:
        for agent in list(run.agents.values()):
            if agent.outcome is None or agent.info.parent is None:
                agent.inbox.post(SENDER, text)

    run.context.instance(Tracker).tell = tell


@hookimpl
def gg_prepare_work(run: RunContext) -> None:
    run.instance(Tracker).take_first_checkpoint()


@hookimpl
def gg_start_agent(caller: Caller) -> None:
    if caller.agent.id == MAIN and MAIN in caller.run.recorder.totals.profiles:
        caller.run.instance(Tracker).tell_news()


@hookimpl(trylast=True)
def gg_before_call(caller: Caller, operation: str, arguments: Mapping[str, object]) -> None:
    tracker = _tracker_at(caller)
    match changes_of(caller.table, operation):
        case Changes.ANYTHING:
            tracker.before_write(caller, None)
        case Changes.NAMED_FILES if paths := list(_affected(caller, named_files(arguments))):
            tracker.before_write(caller, paths)


@hookimpl
def gg_after_call(
    caller: Caller, operation: str, arguments: Mapping[str, object], result: object
) -> None:
    if operation == "shell.start":
        caller.run.instance(Tracker).processes.add(str(result))
    elif operation in ("shell.read", "shell.stop") and not getattr(result, "running", True):
        caller.run.instance(Tracker).processes.discard(str(arguments["id"]))


@hookimpl
def gg_close_turn(caller: Caller) -> None:
    _tracker_at(caller).close_turn(caller)


@hookimpl(tryfirst=True)
def gg_list_changed_files(run: RunContext) -> Mapping[str, str]:
    """This comes after the run's processes have ended, so it also catches their last writes."""
    return run.instance(Tracker).end()


def _tracker_at(caller: Caller) -> Tracker:
    tracker = caller.run.instance(Tracker)
    if caller.agent.id == MAIN:
        tracker.turn = caller.turn
    return tracker


def _affected(caller: Caller, paths: Sequence[str]) -> Iterator[str]:
    """Yields what the paths may stand for in the workspace, with the folders above."""
    for path in paths:
        for follow in (True, False):
            with suppress(ApiError):
                place = reach(caller, path, follow=follow)
                if place.workspace == caller.workspace and ".git" not in place.parts:
                    yield from ("/".join(place.parts[: n + 1]) for n in range(len(place.parts)))
