"""Sets aside what git would later run in a repository that appeared while a command ran.

Such a repository may be the command's or the user's, so its history, index and remotes stay.
"""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from gg_core.host import trace, within
from gg_core.plugins.shell.git import files
from gg_core.plugins.shell.git.running import Git
from gg_core.plugins.shell.git.settings import Entries, written
from gg_core.plugins.workspace.repositories import GIT, outside_folders, pointer_text

SET_ASIDE = "gg-set-aside-"

_HARMLESS_KEY = re.compile(
    r"core\.(repositoryformatversion|filemode|bare|logallrefupdates|symlinks|ignorecase|autocrlf"
    r"|eol|precomposeunicode|sparsecheckout(cone)?)|index\.sparse|user\.(name|email)"
    r"|extensions\.(objectformat|refstorage|relativeworktrees|worktreeconfig)"
    r"|remote\..+\.(fetch|tagopt|promisor|partialclonefilter)|branch\..+\.(merge|rebase)"
    r"|submodule\.(.+\.)?active|lfs\.repositoryformatversion"
)
_NETWORK_URL = re.compile(r"(https?|ssh|git)://\w.*|\w[\w.@-]*:(?!:|//).*")
# Git takes commands, or the address of another repository, from these.
_ACTIVE = ("rebase-merge", "rebase-apply", "sequencer", "remotes", "branches", "hooks")


def harmless(key: str, value: str, entries: Entries, writable: tuple[Path, ...]) -> bool:
    """Says whether a setting can run nothing. A push to a folder runs that folder's hooks."""
    if re.fullmatch(r"(remote|submodule)\..+\.url", key):
        real, links = trace(value)
        foreign = not any(within(step, (*writable, "/proc", "/dev")) for step in (real, *links))
        return bool(_NETWORK_URL.fullmatch(value)) or (value.startswith("/") and foreign)
    if re.fullmatch(r"branch\..+\.remote", key):
        urls = [each for each in entries if each[0] == f"remote.{value}.url"]
        return value == "." or any(harmless(*each, entries, writable) for each in urls)
    return bool(_HARMLESS_KEY.fullmatch(key))


class Sanitizer:
    def __init__(self, workspace: Path, writable: tuple[Path, ...], git: Git) -> None:
        self._workspace, self._writable, self._git = workspace, writable, git

    def sanitize(self, dot_git: Path, unlocked: ExitStack) -> Iterator[str]:
        """Makes a new `.git` safe, and yields a note for the user if anything was set aside."""
        shown = os.path.relpath(dot_git, self._workspace)
        try:
            gitdir: Path | None = dot_git
            if not files.is_folder(dot_git):
                text = pointer_text(dot_git)
                gitdir = Path(os.path.normpath(dot_git.parent / text)) if text else None
                if not self._is_safe_pointer(dot_git, text, gitdir):
                    files.unlock(self._workspace, dot_git.parent, unlocked)
                    aside = dot_git.with_name(f".git-{_aside_name()}")
                    files.move(dot_git, aside)
                    yield f'"{shown}" led to no safe repository, and is now "{aside.name}"'
                    return
            if gitdir and within(gitdir, self._writable):
                aside = gitdir / _aside_name()
                if names := self._set_aside(gitdir, aside, unlocked):
                    yield (
                        f'"{shown}" appeared while a command ran, so what git could run from it '
                        f"({', '.join(names[:5])}{', …' * (len(names) > 5)}) was moved to "
                        f'"{os.path.relpath(aside, self._workspace)}"'
                    )
        except OSError as error:
            yield f'"{shown}" is new, and could not be checked ({error}); do not run git there'

    def _is_safe_pointer(self, dot_git: Path, text: str | None, target: Path | None) -> bool:
        """Says whether a `.git` file or link leads to a place that gg can keep safe."""
        status = files.status_of(dot_git)
        if status.st_nlink > 1:
            return False
        if not (text and target):
            return stat.S_ISREG(status.st_mode) and not status.st_size
        # A `..` after a name would lead elsewhere once that name became a link.
        if re.search(r"(^|/)\.\.(/|$)", re.sub(r"\A(\.\./)*", "", text)):
            return False
        if not files.is_folder(target) or not files.read_small(target / "HEAD"):
            return False
        if self._workspace not in target.parents:
            return not within(target, self._writable) and bool(outside_folders(dot_git, target))
        if os.path.lexists(target / "commondir"):
            return target.parts[-3:-1] == (GIT, "worktrees") and target.parts.count(GIT) == 1
        return GIT not in target.parts[:-1] or "modules" in target.parts

    def _set_aside(self, gitdir: Path, aside: Path, unlocked: ExitStack) -> list[str]:
        """Moves what git could run, in submodules and worktrees too, and returns its names."""
        files.unlock(self._workspace, gitdir, unlocked)
        gitdirs, moved = {""}, []

        def move_aside(name: str) -> None:
            files.move(gitdir / name, aside / name.replace("/", "-"))
            moved.append(name)

        for name, status in files.walk(gitdir, lambda name: not name.startswith(SET_ASIDE)):
            parent, _, last = name.rpartition("/")
            if stat.S_ISDIR(status.st_mode):
                if ~status.st_mode & stat.S_IRWXU:
                    files.unlock(gitdir, gitdir / name, unlocked)
                if _is_inner_gitdir(gitdir, name, gitdirs):
                    gitdirs.add(name)
            elif not stat.S_ISREG(status.st_mode) or _is_active(name, gitdirs):
                move_aside(name)
            elif parent not in gitdirs:
                continue
            elif last == "commondir":
                usual = "/worktrees/" in str(gitdir / name) and status.st_nlink == 1
                if not usual or files.read_small(gitdir / name).strip() != b"../..":
                    move_aside(name)
            elif last in ("config", "config.worktree"):
                moved += self._filter_config(gitdir / name, aside / name.replace("/", "-"))
        return moved

    def _filter_config(self, config: Path, aside: Path) -> list[str]:
        status, text = files.status_of(config), files.read_small(config)
        entries = self._git.parse_config(text) if len(text) == status.st_size else None
        kept = [each for each in entries or () if self._keeps(*each, entries or (), config.parent)]
        dropped = sorted({key for key, _ in set(entries or ()) - set(kept)})
        # Through another hard link, a later command could change a file that it cannot reach.
        if entries is not None and not dropped and status.st_nlink == 1:
            return []
        files.move(config, aside)
        new = config.with_name(_aside_name())
        with files.replacing(new) as file:
            file.write(os.fsencode(written(kept)))
        files.move(new, config)
        return dropped or [config.name]

    def _keeps(self, key: str, value: str, entries: Entries, gitdir: Path) -> bool:
        if key == "core.worktree":
            folder = Path(os.path.normpath(gitdir / value))
            plain = value == os.path.normpath(value)
            return plain and within(folder, [self._workspace]) and files.is_folder(folder)
        return harmless(key, value, entries, self._writable)


def _is_inner_gitdir(root: Path, name: str, gitdirs: set[str]) -> bool:
    """Says whether a folder is a submodule's or a worktree's, unlike `refs/remotes/a`."""
    owner = max(
        (each for each in gitdirs if f"/{name}".startswith(f"/{each}/")), key=len, default=""
    )
    kind = name.removeprefix(owner).lstrip("/").partition("/")[0]
    return kind in ("modules", "worktrees") and os.path.lexists(root / name / "HEAD")


def _is_active(name: str, gitdirs: set[str]) -> bool:
    folders = (f"{gitdir}/{each}".lstrip("/") for gitdir in gitdirs for each in _ACTIVE)
    return within(name, folders) and not re.search(r"(^|/)hooks/[\w-]+\.sample$", name)


def _aside_name() -> str:
    return SET_ASIDE + os.urandom(4).hex()
