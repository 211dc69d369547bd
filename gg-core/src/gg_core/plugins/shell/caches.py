"""A workspace's private caches, which last between runs.

Over each of the user's package caches lies an overlay, at the cache's own path. A command reads
what the user has downloaded, and its writes go to the workspace's layer alone.
"""

from __future__ import annotations

import os
import re
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from attrs import frozen

from gg_core.host import Mounts, cache_folder, digest, locked, remove_tree
from gg_core.plugins.shell.namespaces import Namespaces

MAX_UNUSED_DAYS = 30

_OWNER = "workspace"


@frozen
class UserCache:
    path: Path
    works_read_only: bool


class Caches:
    """The caches of one workspace. A second run at the same time gets temporary ones."""

    def __init__(self, workspace: Path, scratch: Path, closing: ExitStack) -> None:
        self._scratch, parent = scratch, cache_folder() / ".shell"
        self.folder = parent / digest(str(workspace))
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            closing.enter_context(locked(self.folder))
            (self.folder / _OWNER).write_bytes(os.fsencode(workspace))
        except BlockingIOError:
            self.folder = scratch / "caches"
        self.home = self.folder / "home"
        """What a command sees as `~/.cache`."""
        self.home.mkdir(parents=True, exist_ok=True)
        self._layers: dict[UserCache, Path] = {}
        self._merged: dict[UserCache, Path] = {}
        closing.callback(_prune, parent)

    def layer(
        self, caches: Sequence[UserCache], namespaces: Namespaces | None
    ) -> Namespaces | None:
        """Mounts the overlays. Returns the namespaces if they proved usable."""
        options, targets = {}, {}
        for number, cache in enumerate(caches):
            upper = self._layers[cache] = self.folder / "layers" / digest(str(cache.path))
            upper.mkdir(parents=True, exist_ok=True)
            if cache.path.is_dir():
                _drop_outdated(upper, cache.path)
                target, work = (self._scratch / f"{name}-{number}" for name in ("merged", "work"))
                target.mkdir()
                work.mkdir()
                folders = {"lowerdir": cache.path, "upperdir": upper, "workdir": work}
                named = (f"{key}={_escaped(path)}" for key, path in folders.items())
                # Without `volatile`, the end of a run would wait for the whole disk to be flushed.
                options[target], targets[target] = ",".join(["userxattr,volatile", *named]), cache
        if namespaces is None or (mounted := namespaces.mount_overlays(options)) is None:
            return None
        self._merged = {targets[target]: target for target in mounted}
        return namespaces

    def mounts(self, *, network: bool) -> Mounts:
        """Returns the caches' mounts. Without overlays, a command sees only one of the layers."""
        mounts: Mounts = {}
        for cache, upper in self._layers.items():
            if cache in self._merged:
                mounts[str(cache.path)] = "--bind", str(self._merged[cache])
            elif (
                network or not (cache.works_read_only and cache.path.is_dir()) or os.listdir(upper)
            ):
                mounts[str(cache.path)] = "--bind", str(upper)
            else:
                mounts[str(cache.path)] = "--ro-bind", os.path.realpath(cache.path)
        return mounts


def _escaped(path: Path) -> str:
    return re.sub(r"[\\,:]", r"\\\g<0>", str(path))


def _drop_outdated(upper: Path, lower: Path) -> None:
    """Removes each private file of which the user now has a newer one, such as an index."""
    waiting = [(upper, lower)]
    while waiting:
        ours, theirs = waiting.pop()
        with suppress(OSError):
            for entry in list(os.scandir(ours)):
                with suppress(OSError):
                    changed = (theirs / entry.name).lstat().st_mtime_ns
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append((ours / entry.name, theirs / entry.name))
                    elif changed > entry.stat(follow_symlinks=False).st_ctime_ns:
                        os.unlink(entry)


def _prune(parent: Path) -> None:
    """Removes the caches of workspaces that are gone, or long unused."""
    oldest = time.time() - MAX_UNUSED_DAYS * 86_400
    with suppress(OSError):
        for folder in list(parent.iterdir()):
            with suppress(OSError), locked(folder):
                owner = folder / _OWNER
                if owner.stat().st_mtime < oldest or not os.path.isdir(owner.read_bytes()):
                    remove_tree(folder)
