"""Keeps git's own files read-only, since git runs what is written there, outside any confinement.

A `.git` that exists is mounted read-only. No mount can stop a command from making a new one, so
the workspace is searched when the command ends, and any new one is renamed.
"""

from __future__ import annotations

import os
import re
import stat
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from attrs import Factory, define, frozen

from gg_core.host import within
from gg_core.plugins.workspace.paths import Place, open_folder, open_in

GIT = ".git"
DISABLED = ".git-disabled"

# A folder's clock is coarse, so one that changed a moment ago may change again unseen.
_SETTLED_NANOSECS = 2_000_000_000
_MAX_IDLE_WATCHES = 8


@frozen
class Protection:
    read: tuple[Path, ...]
    """Git's files, to be mounted read-only."""
    pinned: tuple[Path, ...]
    """The folders above them, each to be mounted on itself so that it cannot be renamed."""
    notes: list[str] = Factory(list)
    """What was done about a new `.git`, once the command has ended."""


@frozen
class _Seen:
    stamp: tuple[int, int]
    subfolders: tuple[str, ...]
    has_git: bool


@define
class _Watch:
    seen: dict[str, _Seen] = Factory(dict)
    known: dict[Path, str | None] = Factory(dict)
    """Each `.git` from before the running commands, with its target if it is a link."""
    running: int = 0


_lock = threading.Lock()
_watches: dict[Path, _Watch] = {}


def belongs_to_git(place: Place) -> bool:
    if any(part.casefold() == GIT for part in (*place.parts, *place.name.split("/"))):
        return True
    path = place.workspace.joinpath(*place.parts)
    above = path.parents[: len(place.parts)]
    return within(path, filter(None, (_pointed_at(folder / GIT) for folder in above)))


def enclosing_repository(workspace: Path) -> Path | None:
    """Returns the root of the user's repository of which the workspace is a subfolder.

    A repository at or above the home folder does not count, since it holds much besides a project.
    """
    for folder in (workspace, *workspace.parents):
        if within(os.path.realpath(Path.home()), [folder]) or within("/tmp", [folder]):
            return None
        if os.path.lexists(git := folder / GIT):
            real = os.path.isfile((_pointed_at(git) or git) / "HEAD")
            owned = git.lstat().st_uid == workspace.stat().st_uid
            return folder if folder != workspace and real and owned else None
    return None


@contextmanager
def protecting(workspace: Path, allowed: Sequence[Path]) -> Iterator[Protection]:
    """Holds for one command. `allowed` are the paths that the user made writable."""
    allowed = [path for path in allowed if not within(workspace, [path])]
    with _lock, ExitStack() as unlocked:
        watch = _watches[workspace] = _watches.pop(workspace, _Watch())
        for old in list(_watches)[:-_MAX_IDLE_WATCHES]:
            if not _watches[old].running:
                del _watches[old]
        # While a command runs, a `.git` that has just appeared may be its work.
        if not watch.running:
            watch.known = _find(workspace, watch, unlocked)
        protection = _protection(workspace, watch.known, allowed)
        watch.running += 1
    try:
        yield protection
    finally:
        with _lock, ExitStack() as unlocked:
            watch.running -= 1
            for path, target in _find(workspace, watch, unlocked).items():
                if (path, target) not in watch.known.items() and not within(path, allowed):
                    protection.notes.append(_disable(workspace, path, unlocked))


def _protection(
    workspace: Path, known: dict[Path, str | None], allowed: Sequence[Path]
) -> Protection:
    read = [path for path, target in known.items() if target is None]
    for path in known:
        if folder := _pointed_at(path):
            read += [folder] if workspace in folder.parents else _outside(path, folder)
    read = [path for path in read if not within(path, allowed)]
    above = {folder for path in read for folder in path.parents if workspace in folder.parents}
    return Protection(tuple(read), tuple(path for path in above if not within(path, read)))


def _pointed_at(git: Path) -> Path | None:
    """Where the repository is, if this `.git` is a link or a worktree's or submodule's file."""
    if os.path.islink(git):
        return Path(os.path.realpath(git))
    return _named_in(git, r"\Agitdir: (.+)", git.parent)


def _outside(git: Path, folder: Path) -> list[Path]:
    """Nothing in the workspace grants access, so a folder outside it must point back."""
    if _named_in(folder / "gitdir", r"(.+)", folder) == git:
        return [folder, _named_in(folder / "commondir", r"(.+)", folder) or folder]
    if _named_in(folder / "config", r"\n\s*worktree = (.+)", folder) == git.parent:
        return [folder]
    return []


def _named_in(file: Path, pattern: str, base: Path) -> Path | None:
    with (
        suppress(OSError, ValueError),
        open_folder(file.parent, ()) as folder,
        open_in(folder, file.name) as opened,
    ):
        if found := re.search(pattern, os.fsdecode(opened.read(1 << 16))):
            return Path(os.path.realpath(base / found[1].strip()))
    return None


def _find(workspace: Path, watch: _Watch, unlocked: ExitStack) -> dict[Path, str | None]:
    """Every `.git`, in ignored folders too. A folder that has not changed is not listed again."""
    found, seen = {}, {}
    waiting, settled = [str(workspace)], time.time_ns() - _SETTLED_NANOSECS
    while waiting:
        folder = waiting.pop()
        with suppress(OSError):
            status = os.lstat(folder)
            if ~status.st_mode & (stat.S_IRUSR | stat.S_IXUSR):
                _unlock(workspace, Path(folder), unlocked)
            stamp = status.st_ino, status.st_ctime_ns
            listing = watch.seen.get(folder)
            if not listing or listing.stamp != stamp:
                listing = _list(folder, stamp)
            if status.st_ctime_ns < settled:
                seen[folder] = listing
            waiting += listing.subfolders
            if listing.has_git and os.path.lexists(git := Path(folder, GIT)):
                found[git] = os.readlink(git) if git.is_symlink() else None
    watch.seen = seen
    return found


def _list(folder: str, stamp: tuple[int, int]) -> _Seen:
    subfolders, has_git = [], False
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.casefold() == GIT:
                has_git = True
            elif entry.is_dir(follow_symlinks=False):
                subfolders.append(entry.path)
    return _Seen(stamp, tuple(subfolders), has_git)


def _unlock(workspace: Path, folder: Path, unlocked: ExitStack) -> None:
    """Opens a folder to its owner for a moment, since a command may lock one to hide a `.git`."""
    with open_folder(*_above(workspace, folder)) as parent:
        held = os.open(folder.name, os.O_PATH | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=parent)
    unlocked.callback(os.close, held)
    mode = stat.S_IMODE(os.fstat(held).st_mode)
    os.chmod(f"/proc/self/fd/{held}", mode | stat.S_IRWXU)
    unlocked.callback(os.chmod, f"/proc/self/fd/{held}", mode)


def _above(workspace: Path, path: Path) -> tuple[Path, tuple[str, ...]]:
    if path == workspace:
        return workspace.parent, ()
    return workspace, path.parent.relative_to(workspace).parts


def _disable(workspace: Path, git: Path, unlocked: ExitStack) -> str:
    shown = git.relative_to(workspace)
    try:
        if not os.access(git.parent, os.W_OK):
            _unlock(workspace, git.parent, unlocked)
        with open_folder(*_above(workspace, git)) as folder:
            taken = DISABLED in os.listdir(folder)
            name = f"{DISABLED}-{os.urandom(4).hex()}" if taken else DISABLED
            os.rename(GIT, name, src_dir_fd=folder, dst_dir_fd=folder)
    except OSError as error:
        return f'"{shown}" is new, and could not be disabled: {error.strerror}'
    return f'a command may not make a .git, so "{shown}" is now "{shown.with_name(name)}"'
