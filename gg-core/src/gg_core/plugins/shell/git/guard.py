"""Decides how each repository in reach is mounted, and checks those that appear."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TypeAlias

from gg_core.host import Mounts, within
from gg_core.plugins.shell.git import files
from gg_core.plugins.shell.git.copies import Copy
from gg_core.plugins.shell.git.running import Git
from gg_core.plugins.shell.git.sanitizing import Sanitizer
from gg_core.plugins.shell.git.watching import Watch
from gg_core.plugins.workspace.repositories import GIT, named_in, outside_folders, pointed_at

Protected: TypeAlias = frozenset[tuple[Path, int, "Path | None"]]
"""Each `.git`, with its inode, and its target if it is a pointer."""


class Guard:
    """Protects the repositories under `writable`: the workspace, then the user's grants."""

    def __init__(
        self,
        watch: Watch,
        enclosing: Path | None,
        writable: tuple[Path, ...],
        folder: Path,
        git: Git,
    ) -> None:
        self._watch, self._workspace, self._writable = watch, watch.workspace, writable
        self._above = [enclosing / GIT] if enclosing else []
        self._folder, self._git = folder, git
        # A grant of a folder around the workspace is not meant for the repositories in it.
        self._allowed = [path for path in writable if not within(self._workspace, [path])]
        self._sanitizer = Sanitizer(self._workspace, writable, git)
        self._copies: dict[tuple[Path, int], Copy] = {}
        self._gitdirs: dict[tuple[Path, int], set[str]] = {}
        """Each repository's folder and inode, with the folders in it of the worktrees in reach."""
        self._read_only: list[Path] = []
        self._unsaved = False
        self.protected: Protected = frozenset()

    def inspect(
        self, running: Collection[Protected], unlocked: ExitStack, *, git: bool
    ) -> list[str]:
        """Catches up with the workspace, and returns notes for the user and the model.

        `running` has what was protected from each job that has run since the last inspection.
        With `git`, the repositories and their copies are brought up to date with each other.
        """
        self._watch.refresh(unlocked)
        found, notes = self._survey(), list[str]()
        if exposed := [each[0] for each in found if any(each not in held for held in running)]:
            for dot_git in sorted(set(exposed) - set(self._above)):
                notes += self._sanitizer.sanitize(dot_git, unlocked)
            found = self._survey()
        if found != self.protected:
            self.protected = found
            self._locate()
        return [*notes, *self._exchange()] if git or self._unsaved else notes

    def mounts(self, *, git: bool) -> Mounts:
        mounts: Mounts = {str(path): ("--ro-bind", str(path)) for path in self._read_only}
        if git:
            for key in sorted(self._gitdirs.keys() & self._copies.keys()):
                mounts |= self._copies[key].mounts()
        return pinned_parents(self._read_only, self._writable) | mounts

    def _survey(self) -> Protected:
        found = set()
        for path in (*self._watch.named(GIT), *self._above):
            with suppress(OSError):
                if not within(path, self._allowed):
                    found.add((path, files.status_of(path).st_ino, pointed_at(path)))
        return frozenset(found)

    def _locate(self) -> None:
        read_only, self._gitdirs = set(), {}
        for dot_git, _, target in self.protected:
            if not dot_git.is_symlink():
                read_only.add(dot_git)
            gitdir = target or dot_git
            common = named_in(gitdir / "commondir", r"(.+)", gitdir) or gitdir
            # Nothing in the workspace grants access to a folder outside it.
            inside = [each for each in (gitdir, common) if self._workspace in each.parents]
            own = gitdir in inside or gitdir == dot_git
            reached = [gitdir, *inside] if own else outside_folders(dot_git, gitdir)
            if common not in reached or within(common, self._allowed):
                read_only.update(filter(files.is_folder, set(reached) - {common}))
            elif files.is_folder(common):
                linked = gitdir.parent.parent == common
                read_only.update([common] if linked else filter(files.is_folder, reached))
                if files.is_folder(common / "objects") and (linked or gitdir == common):
                    worktrees = self._gitdirs.setdefault((common, common.lstat().st_ino), set())
                    worktrees.add(f"{gitdir.relative_to(common)}/" if linked else "")
        self._read_only = sorted(path for path in read_only if not within(path, self._allowed))

    def _exchange(self) -> list[str]:
        notes: list[str] = []
        self._unsaved = False
        for key, worktrees in sorted(self._gitdirs.items()):
            said: list[str] = []
            try:
                if key not in self._copies:
                    folder = self._folder / f"git-{os.urandom(4).hex()}"
                    self._copies[key] = Copy(key[0], folder, self._git, self._writable)
                said.extend(self._copies[key].exchange(worktrees))
            except OSError as error:
                self._unsaved = True
                said.append(f"not all changes were saved, and gg will try again: {error}")
            notes += (f'in "{os.path.relpath(key[0], self._workspace)}", {each}' for each in said)
        return notes


def pinned_parents(paths: Collection[Path], writable: Iterable[Path]) -> Mounts:
    """Mounts each writable folder above those paths on itself, since a mount cannot be renamed."""
    writable = tuple(writable)
    above = {each for path in paths for each in path.parents if within(each.parent, writable)}
    return {str(each): ("--bind", str(each)) for each in above if not within(each, paths)}
