"""Takes back a run's steps, and leaves alone what anybody else has changed."""

from __future__ import annotations

import os
import shutil
import stat
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from attrs import frozen

from gg_core import LaunchError
from gg_core.plugins.checkpoints.entries import Change, Entry, Kind, kinds, same, shown
from gg_core.plugins.checkpoints.journal import Journal
from gg_core.plugins.checkpoints.patches import listed
from gg_core.plugins.checkpoints.refs import moved_refs
from gg_core.plugins.checkpoints.store import Step
from gg_core.plugins.workspace.generated import CACHES
from gg_core.plugins.workspace.paths import open_folder

ASIDE = ".before-undo"
_VERBS = {"added": "brought back", "modified": "restored", "deleted": "removed"}


@frozen
class Undone:
    """What an undo did."""

    when: str
    """The moment that the undo went back to, as a sentence would name it."""
    restored: Mapping[str, Kind]
    """What the undo itself did to each file."""
    left: Mapping[str, str]
    """Each path that the undo did not put back in full, with the reason."""
    refs: Mapping[str, str]
    """Where each ref was before the run, if it has moved. An undo moves none."""

    def lines(self) -> list[str]:
        """Returns sentences for the user."""
        if self.restored:
            lines = [f"Put the files back as they were {self.when}:"]
        elif self.left:
            lines = ["No file was put back."]
        else:
            lines = [f"No file needs putting back to how it was {self.when}."]
        lines += [f"  {_VERBS[kind]} {path}" for path, kind in self.restored.items()]
        lines += [f"{path} {why}." for path, why in self.left.items()]
        for name, commit in self.refs.items():
            lines.append(f"Before the run, {name} was at {commit[:12]}. An undo moves no ref.")
        return [line.replace("\n", "\\n") for line in lines]

    def news(self) -> str:
        """Returns what the agent is told."""
        text = f"The user had gg put these files back as they were {self.when}"
        return f"{text}: {listed(self.restored, 50)}. Read them again before you rely on them."


@frozen
class Target:
    steps: Sequence[Step]
    """The steps to take back, which are the run's last."""
    when: str


def of_turn(steps: Sequence[Step], turn: int | None, last: int) -> Sequence[Step]:
    """Returns the steps of one turn, or for None all of them."""
    if turn is None:
        return steps
    if not 1 <= turn <= last:
        raise LaunchError(f"the run has no turn {turn}: its last is {last}")
    return [each for each in steps if (each.kind, each.turn) == ("turn", turn)]


def to_turn(steps: Sequence[Step], turn: int, last: int) -> Target:
    if not 0 <= turn <= last:
        raise LaunchError(f"the run has no turn {turn}: its last is {last}, and 0 is its start")
    # An undo has the number of the turn that it follows.
    later = [s for s in steps if s.turn > turn or (s.turn == turn and s.kind == "undo")]
    return Target(later, f"after turn {turn}" if turn else "before the run")


def before_last_undo(steps: Sequence[Step]) -> Target:
    if not steps or steps[-1].kind != "undo":
        raise LaunchError("there is no undo to take back")
    return Target(steps[-1:], "before the last undo")


def before_last_turn(steps: Sequence[Step]) -> Target:
    """Returns the target that undoes the latest turn whose changes still stand."""
    standing: list[Step] = []
    earlier: dict[int | None, list[Step]] = {}
    for step in steps:
        earlier[step.id] = standing
        standing = earlier[step.since] if step.kind == "undo" else [*standing, step]
    if not standing:
        raise LaunchError("there is no turn's change to undo")
    first = next(each for each in standing if each.turn == standing[-1].turn)
    return Target([each for each in steps if each.id >= first.id], f"before turn {first.turn}")


def take_back(journal: Journal, run: str, target: Target) -> Undone:
    """Undoes the target's steps. The undo is itself a step, so it can be taken back in turn."""
    store, turn = journal.store, journal.store.runs()[run]
    plan, left = _planned(journal, store.changes(target.steps))
    changes: list[Change] = []
    if plan:
        journal.begin(store.add_step(run, "undo", turn, target.steps[0].id))
        journal.watch(each.path for each in plan)
        for act, order in ((_clear, plan[::-1]), (_put, plan), (_set_folder_mode, plan[::-1])):
            for change in order:
                journal.heartbeat()
                try:
                    if remark := act(journal, change):
                        left[change.path] = remark
                except OSError as error:
                    left.setdefault(change.path, f"could not be put back: {error.strerror}")
        changes = journal.finish(turn).changes
    refs = moved_refs(journal.workspace, store.refs(run))
    return Undone(target.when, kinds(changes), {shown(p): left[p] for p in sorted(left)}, refs)


def _planned(journal: Journal, changes: Iterable[Change]) -> tuple[list[Change], dict[str, str]]:
    """Returns the changes to make, in the order of their paths, and the paths to leave."""
    spans: dict[str, Change] = {}
    interrupted: dict[str, Entry | None] = {}
    for change in changes:
        earlier = spans.get(change.path)
        if earlier and same(earlier.after, change.before):
            change = change._replace(before=earlier.before)
        elif earlier:
            interrupted.setdefault(change.path, earlier.before)
        spans[change.path] = change
    plan, left = [], {}
    for path, wanted, expected in (spans[each] for each in sorted(spans)):
        now = journal.read(path)
        if path in interrupted and not same(interrupted[path], wanted):
            left[path] = "goes back only as far as a change that was not the run's"
        if same(now, wanted):
            continue
        if not same(now, expected):
            left[path] = "was left alone, since it was changed after the run"
        elif wanted and not wanted.restorable:
            left[path] = "cannot be put back, since it was too large to keep, or could not be read"
        elif now and not now.restorable and not wanted:
            left[path] = "was left alone, since removing a file of its size could not be undone"
        else:
            plan.append(Change(path, now, wanted))
    return plan, left


def _clear(journal: Journal, change: Change) -> str | None:
    """Removes what is at a path, if a rename could not replace it or would lose it."""
    path, now, wanted = change
    if now is None or (wanted and now.restorable and now.is_folder == wanted.is_folder):
        return None
    with _open_parent(journal, path) as (folder, name):
        if now.is_folder:
            for cache in CACHES:
                with suppress(OSError), _open_parent(journal, f"{path}/{cache}") as (inner, _):
                    shutil.rmtree(cache, dir_fd=inner)
            os.rmdir(name, dir_fd=folder)
        elif now.restorable:
            os.unlink(name, dir_fd=folder)
        else:
            aside = f"{name}{ASIDE}-{os.urandom(2).hex()}"
            os.rename(name, aside, src_dir_fd=folder, dst_dir_fd=folder)
            return f"had grown too large to keep, so that version is now {shown(aside)}"
    return None


def _put(journal: Journal, change: Change) -> None:
    path, now, wanted = change
    if wanted is None or (wanted.is_folder and now and now.is_folder):
        return
    with _open_parent(journal, path, create=True) as (folder, name):
        if wanted.is_folder:
            os.mkdir(name, 0o700, dir_fd=folder)
            return
        data, draft = journal.store.contents(wanted.digest), f".gg-{os.urandom(8).hex()}.tmp"
        try:
            if stat.S_ISLNK(wanted.mode):
                os.symlink(data, draft, dir_fd=folder)
            else:
                flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
                with open(os.open(draft, flags, 0o600, dir_fd=folder), "wb") as file:
                    file.write(data)
                    file.flush()
                    os.fchmod(file.fileno(), stat.S_IMODE(wanted.mode))
            os.rename(draft, name, src_dir_fd=folder, dst_dir_fd=folder)
        finally:
            with suppress(FileNotFoundError):
                os.unlink(draft, dir_fd=folder)


def _set_folder_mode(journal: Journal, change: Change) -> None:
    if change.after and change.after.is_folder:
        with _open_parent(journal, change.path) as (folder, name):
            held = os.open(name, os.O_PATH | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=folder)
        try:
            os.chmod(f"/proc/self/fd/{held}", stat.S_IMODE(change.after.mode))
        finally:
            os.close(held)


@contextmanager
def _open_parent(journal: Journal, path: str, *, create: bool = False) -> Iterator[tuple[int, str]]:
    """Opens the folder that holds a path, through no link, and makes it writable meanwhile."""
    *parts, name = path.split("/")
    with open_folder(journal.workspace, parts, create=create) as folder:
        mode = stat.S_IMODE(os.fstat(folder).st_mode)
        if locked := not mode & stat.S_IWUSR:
            os.fchmod(folder, mode | stat.S_IWUSR)
        try:
            yield folder, name
        finally:
            if locked:
                os.fchmod(folder, mode)
