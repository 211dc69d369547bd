"""`gg diff` and `gg undo`."""

from __future__ import annotations

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from gg_core import LaunchError, events, find_record, read_record
from gg_core.host import decode, printable
from gg_core.plugins.checkpoints import undoing
from gg_core.plugins.checkpoints.entries import combined
from gg_core.plugins.checkpoints.journal import Journal
from gg_core.plugins.checkpoints.patches import patches
from gg_core.plugins.checkpoints.scanning import Limits
from gg_core.plugins.checkpoints.store import DATABASE, folder_for

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
_run_argument = click.argument("run", default="last")
_workspace_option = click.option(
    "--workspace", metavar="DIR", help="The folder that the run worked in. Default: this one."
)


@click.command()
@_run_argument
@click.option("--turn", type=int, metavar="TURN", help="Show only what this turn changed.")
@_workspace_option
def diff(run: str, turn: int | None, workspace: str | None) -> None:
    """Print what a run changed, as a unified diff.

    RUN is an id or a part of one. Default: the last run in the workspace.
    """
    with _opened(run, workspace) as (journal, id_):
        store = journal.store
        steps = undoing.of_turn(store.steps(id_), turn, store.runs()[id_])
        changes = combined(store.changes(steps))
        for patch in patches(store, changes):
            if sys.stdout.isatty():
                _show(patch)
            else:
                click.echo(patch, nl=False)
        if not changes:
            what = f"turn {turn} of the run" if turn else "the run"
            how = "are undone" if steps else "are none"
            click.echo(f"gg: the changes of {what} {id_} {how}{_hint(journal, id_)}", err=True)


@click.command()
@_run_argument
@click.option("--to", type=int, metavar="TURN", help="Keep this turn and those before it.")
@click.option("--redo", is_flag=True, help="Take back the last undo.")
@_workspace_option
def undo(run: str, to: int | None, redo: bool, workspace: str | None) -> None:
    """Put the files back as they were before a run.

    RUN is an id or a part of one. Default: the last run in the workspace.
    """
    if redo and to is not None:
        raise click.UsageError("--redo and --to cannot go together")
    with _opened(run, workspace) as (journal, id_):
        journal.claim(id_, wait=False)
        store, steps = journal.store, journal.store.steps(id_)
        if redo:
            target = undoing.before_last_undo(steps)
        else:
            target = undoing.to_turn(steps, to or 0, store.runs()[id_])
        undone = undoing.take_back(journal, id_, target)
        click.echo(printable("\n".join(undone.lines())))
        if undone.restored:
            store.set_news(id_, f"{store.news(id_)}\n{undone.news()}".strip())
            click.echo(f"To take this back: gg undo {id_} --redo")
        elif not steps:
            click.echo(f"The run {id_} changed no file{_hint(journal, id_)}")
    sys.exit(bool(undone.left))


@contextmanager
def _opened(run: str, given: str | None) -> Iterator[tuple[Journal, str]]:
    workspace = Path(given or ".").resolve()
    if run != "last" and given is None:
        header = next(read_record(find_record(run)), None)
        workspace = Path(header.workspace) if isinstance(header, events.RunStarted) else workspace
    if not workspace.is_dir():
        raise LaunchError(f"the workspace {workspace} does not exist")
    if not (folder_for(workspace) / DATABASE).exists():
        raise LaunchError(f"no run has left checkpoints of {workspace}")
    try:
        with closing(Journal(workspace, Limits())) as journal:
            ids = list(journal.store.runs())
            part = Path(run).name.removesuffix(".jsonl")
            matches = ids[-1:] if run == "last" else [each for each in ids if part in each]
            if len(matches) > 1:
                raise LaunchError(
                    f'{len(matches)} runs have "{run}" in their ids; give more of one'
                )
            if not matches:
                raise LaunchError(
                    f'there are no checkpoints of the run "{run}" in {workspace}: it changed '
                    "nothing there, or they were pruned"
                )
            yield journal, matches[0]
    except sqlite3.Error as error:
        raise LaunchError(
            f"cannot use the checkpoints in {folder_for(workspace)}: {error}"
        ) from None


def _hint(journal: Journal, run: str) -> str:
    ids = list(journal.store.runs())
    if journal.store.steps(run):
        return ""
    earlier = next(filter(journal.store.steps, reversed(ids[: ids.index(run)])), None)
    return f"; the last run that changed files here is {earlier}" if earlier else ""


def _show(patch: bytes) -> None:
    in_header = True
    for line in printable(decode(patch)).removesuffix("\n").split("\n"):
        in_header = in_header and not line.startswith("@@")
        click.secho(line, bold=in_header, fg=None if in_header else _COLOURS.get(line[:1]))
