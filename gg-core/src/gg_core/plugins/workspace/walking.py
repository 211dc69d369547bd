"""Visits the workspace's folders. It follows no link, and leaves out what is ignored."""

from __future__ import annotations

import errno
import functools
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from attrs import frozen

from gg_core.host import decode
from gg_core.plugins.workspace.enclosing import enclosing_repository
from gg_core.plugins.workspace.ignoring import Rule, descend, matcher, parse
from gg_core.plugins.workspace.paths import Place, open_file, open_folder

# Where two disagree, the later one wins.
IGNORE_FILES = ((".git", "info", "exclude"), (".gitignore",), (".ignore",))
MAX_IGNORE_FILE_BYTES = 1 << 20

_EXHAUSTED = (errno.EMFILE, errno.ENFILE, errno.ENOMEM)


@frozen
class Folder:
    workspace: Path
    parts: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    """The ignore rules that it inherits."""


@frozen
class Listing:
    """What a folder holds, in name order."""

    folder: Folder
    descriptor: int
    """The folder's descriptor, which is open only until the next listing is made."""
    subfolders: list[Folder]
    files: list[os.DirEntry[str]]
    """All that is not a folder: links and pipes too."""
    ignored: int


def folder_at(place: Place) -> Folder:
    """Returns a folder with the rules that it inherits. It is entered even if it is ignored."""
    folder = Folder(place.workspace)
    if root := enclosing_repository(place.workspace):
        above = folder_at(Place(root, place.workspace.relative_to(root).parts, ""))
        folder = Folder(place.workspace, (), above.rules)
    for name in place.parts:
        rules = _rules_in(folder)
        hidden = matcher(rules, folders=True)(name)
        folder = Folder(
            place.workspace, (*folder.parts, name), () if hidden else descend(rules, name)
        )
    return folder


def is_ignored(folder: Place) -> bool:
    above = folder_at(Place(folder.workspace, folder.parts[:-1], ""))
    return matcher(_rules_in(above), folders=True)(folder.parts[-1])


@contextmanager
def listed(folder: Folder) -> Iterator[Listing]:
    with open_folder(folder.workspace, folder.parts) as descriptor:
        with os.scandir(descriptor) as scan:
            entries = {entry.name: entry for entry in scan}
        rules = folder.rules + _own_rules(folder, set(entries))
        if ".git" in entries:
            # A repository answers to its own rules and the user's alone.
            del entries[".git"]
            rules = _users_rules() + rules[len(folder.rules) :]
        skip_folder, skip_file = matcher(rules, folders=True), matcher(rules, folders=False)
        subfolders, files = [], []
        for name in sorted(entries):
            if not entries[name].is_dir(follow_symlinks=False):
                if not skip_file(name):
                    files.append(entries[name])
            elif not skip_folder(name):
                parts = (*folder.parts, name)
                subfolders.append(Folder(folder.workspace, parts, descend(rules, name)))
        ignored = len(entries) - len(subfolders) - len(files)
        yield Listing(folder, descriptor, subfolders, files, ignored)


def walk(top: Folder) -> Iterator[Listing]:
    """Walks depth first, and passes over a subfolder that has gone or cannot be read."""
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        try:
            with listed(folder) as listing:
                yield listing
        except OSError as error:
            if folder is top or error.errno in _EXHAUSTED:
                raise
        else:
            waiting += reversed(listing.subfolders)


def _rules_in(folder: Folder) -> tuple[Rule, ...]:
    repository = os.path.lexists(folder.workspace.joinpath(*folder.parts, ".git"))
    inherited = _users_rules() if repository else folder.rules
    return inherited + _own_rules(folder, {parts[0] for parts in IGNORE_FILES})


def _users_rules() -> tuple[Rule, ...]:
    home = os.path.expanduser("~")
    path = _users_ignore_file(home, os.environ.get("XDG_CONFIG_HOME") or f"{home}/.config")
    with suppress(OSError):
        if os.path.isfile(path):
            return tuple(parse(decode(Path(path).read_bytes()[:MAX_IGNORE_FILE_BYTES])))
    return ()


@functools.cache
def _users_ignore_file(home: str, settings: str) -> str:
    command = ["git", "config", "--global", "--includes", "--path", "core.excludesFile"]
    with suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(command, cwd=home, capture_output=True, timeout=10, check=True)
        return os.fsdecode(done.stdout).rstrip("\n")
    return f"{settings}/git/ignore"


def _own_rules(folder: Folder, names: set[str]) -> tuple[Rule, ...]:
    rules: list[Rule] = []
    for parts in IGNORE_FILES:
        if parts[0] in names:
            place = Place(folder.workspace, folder.parts + parts, "")
            with suppress(OSError), open_file(place) as file:
                rules += parse(decode(file.read(MAX_IGNORE_FILE_BYTES)))
    return tuple(rules)
