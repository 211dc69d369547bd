"""Tells which files a run changed, without reading any of them."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from attrs import frozen

from gg_core import RunContext, hookimpl
from gg_core.plugins.workspace.walking import Folder, walk


@frozen
class Snapshot:
    workspace: Path
    stamps: Mapping[str, int]
    """For each path, a number that changes when the file does."""


@frozen
class Change:
    path: str
    kind: Literal["added", "modified", "deleted"]


class _Before:
    def __init__(self, run: RunContext) -> None:
        self.snapshot: Snapshot | None = None


@hookimpl
def gg_prepare_work(run: RunContext) -> None:
    run.instance(_Before).snapshot = snapshot(run.workspace)


@hookimpl
def gg_list_changed_files(run: RunContext) -> Mapping[str, str] | None:
    if (before := run.instance(_Before).snapshot) is None:
        return None
    return {change.path: change.kind for change in changes(before, snapshot(run.workspace))}


def snapshot(workspace: Path) -> Snapshot:
    stamps = {}
    for listing in walk(Folder(workspace)):
        prefix = "/".join((*listing.folder.parts, ""))
        for entry in listing.files:
            with suppress(OSError):
                status = entry.stat(follow_symlinks=False)
                stamp = status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode
                stamps[prefix + entry.name] = hash(stamp)
    return Snapshot(workspace, stamps)


def changes(before: Snapshot, after: Snapshot) -> list[Change]:
    found = [
        Change(path, "modified" if path in before.stamps else "added")
        for path, stamp in after.stamps.items()
        if before.stamps.get(path) != stamp
    ]
    for path in before.stamps.keys() - after.stamps.keys():
        # A file that has only become ignored is still there.
        full = after.workspace / path
        if not os.path.lexists(full) or (os.path.isdir(full) and not os.path.islink(full)):
            found.append(Change(path, "deleted"))
    return sorted(found, key=lambda change: change.path)
