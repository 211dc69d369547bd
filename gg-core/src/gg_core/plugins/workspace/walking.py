"""Visits the workspace's folders. It follows no link, and leaves out what is ignored."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from attrs import frozen

from gg_core.host import decode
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
    """Open only until the next listing is made."""
    subfolders: list[Folder]
    files: list[os.DirEntry[str]]
    """All that is not a folder: links and pipes too."""
    ignored: int


def folder_at(place: Place) -> Folder:
    """A folder that is asked for by name is entered even if it is ignored."""
    folder = Folder(place.workspace)
    for name in place.parts:
        repository = os.path.lexists(place.workspace.joinpath(*folder.parts, ".git"))
        inherited = () if repository else folder.rules
        rules = inherited + _own_rules(folder, {parts[0] for parts in IGNORE_FILES})
        hidden = matcher(rules, folders=True)(name)
        folder = Folder(
            place.workspace, (*folder.parts, name), () if hidden else descend(rules, name)
        )
    return folder


@contextmanager
def listed(folder: Folder) -> Iterator[Listing]:
    with open_folder(folder.workspace, folder.parts) as descriptor:
        with os.scandir(descriptor) as scan:
            entries = {entry.name: entry for entry in scan}
        rules = folder.rules + _own_rules(folder, set(entries))
        if ".git" in entries:
            # A repository answers to its own rules alone.
            del entries[".git"]
            rules = rules[len(folder.rules) :]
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
    """Depth first. A folder below the top that has gone, or cannot be read, is passed over."""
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


def _own_rules(folder: Folder, names: set[str]) -> tuple[Rule, ...]:
    rules: list[Rule] = []
    for parts in IGNORE_FILES:
        if parts[0] in names:
            place = Place(folder.workspace, folder.parts + parts, "")
            with suppress(OSError), open_file(place) as file:
                rules += parse(decode(file.read(MAX_IGNORE_FILE_BYTES)))
    return tuple(rules)
