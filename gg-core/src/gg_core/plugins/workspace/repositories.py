"""Tells which files are git's own. Git runs what is written there, outside any confinement."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path

from gg_core.host import within
from gg_core.plugins.workspace.paths import Place, open_folder, open_in

GIT = ".git"


def belongs_to_git(place: Place) -> bool:
    if any(part.casefold() == GIT for part in (*place.parts, *place.name.split("/"))):
        return True
    path = place.workspace.joinpath(*place.parts)
    above = path.parents[: len(place.parts)]
    return within(path, filter(None, (pointed_at(folder / GIT) for folder in above)))


def pointer_text(dot_git: Path) -> str | None:
    """Returns the path in a `.git` that is a link, or a worktree's or a submodule's file."""
    with suppress(OSError):
        return os.readlink(dot_git)
    found = re.fullmatch(r"(?s)gitdir: (.+?)[\r\n]*", _text(dot_git))
    return found[1] if found and "\0" not in found[1] else None


def pointed_at(dot_git: Path) -> Path | None:
    """Returns where the repository really is, if this `.git` is only a pointer to it."""
    text = pointer_text(dot_git)
    return Path(os.path.realpath(dot_git.parent / text)) if text else None


def outside_folders(dot_git: Path, folder: Path) -> list[Path]:
    """Returns the repository's folders, if the one that `dot_git` points at points back.

    Without that proof, a file in the workspace could open any folder outside it.
    """
    if named_in(folder / "gitdir", r"(.+)", folder) == dot_git:
        return [folder, named_in(folder / "commondir", r"(.+)", folder) or folder]
    if named_in(folder / "config", r'\n\s*worktree = "?([^"\n]+)', folder) == dot_git.parent:
        return [folder]
    return []


def named_in(file: Path, pattern: str, base: Path) -> Path | None:
    with suppress(ValueError):
        if found := re.search(pattern, _text(file)):
            return Path(os.path.realpath(base / found[1].strip()))
    return None


def _text(file: Path) -> str:
    with (
        suppress(OSError),
        open_folder(file.parent, ()) as folder,
        open_in(folder, file.name) as opened,
    ):
        return os.fsdecode(opened.read(1 << 16))
    return ""
