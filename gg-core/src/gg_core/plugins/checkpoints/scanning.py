"""Finds what has changed in the workspace, and reads only that."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from attrs import Factory, define, frozen

from gg_core import Stop
from gg_core.plugins.checkpoints.entries import Change, Entry, packed, same, unpacked
from gg_core.plugins.checkpoints.store import Store
from gg_core.plugins.workspace.generated import CACHES, is_generated
from gg_core.plugins.workspace.paths import Place, open_folder, open_in

_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
# A file's stamp is a hash of its inode, size and times. These three stand for something else.
_UNSETTLED, _COVERED, _LEFT_OUT = 0, 1, 2
# A file system's clock is coarse, so a file that changed a moment ago may change again unseen.
_SETTLED_NANOSECS = 2_000_000_000
_BATCH_FILES, _BATCH_BYTES = 500, 16 << 20
_GIT_FOLDER = frozenset({"HEAD", "objects", "refs"})


@frozen
class Limits:
    """The `[checkpoints]` table."""

    max_file_bytes: int = 32 << 20
    max_bytes: int = 2 << 30


@define
class Scan:
    changes: list[Change] = Factory(list)
    lost_folders: list[str] = Factory(list)
    """The left-out folders that have gone."""
    without_room: int = 0
    """How many files were not kept because the workspace as a whole is too large."""


def read_entry(store: Store, workspace: Path, path: str, max_bytes: int) -> Entry | None:
    """Returns what is at a path now, and keeps its contents unless they are too large."""
    *above, name = path.split("/")
    try:
        with open_folder(workspace, above) as folder:
            status = os.stat(name, dir_fd=folder, follow_symlinks=False)
            entry = Entry(status.st_mode, status.st_size, status.st_mtime_ns)
            if stat.S_ISLNK(status.st_mode):
                target = os.readlink(os.fsencode(name), dir_fd=folder)
                return entry._replace(digest=store.keep(target))
            if not stat.S_ISREG(status.st_mode):
                return Entry(status.st_mode) if entry.is_folder else None
            if status.st_size <= max_bytes:
                with suppress(OSError), open_in(folder, name) as file:
                    return entry._replace(digest=store.keep(file.read(status.st_size)))
            return entry
    except OSError:
        return None


class Scanner:
    """Holds the workspace as it was at the last scan."""

    def __init__(self, store: Store, workspace: Path, limits: Limits) -> None:
        self._store, self._workspace, self._limits = store, workspace, limits
        self._stamps: dict[str, dict[str, int]] = {}
        """Each path's stamp, by the prefix that its folder gives it and then by its name."""
        self._entries: dict[str, str] = {}
        self._unsaved: dict[str, tuple[int, str] | None] = {}
        self._kept_bytes = 0
        for path, stamp, entry in store.files():
            prefix, name = _split(path)
            self._stamps.setdefault(prefix, {})[name] = stamp
            self._entries[path] = entry
            # This is `_kept_size(unpacked(entry))`, without making an object for every file.
            self._kept_bytes += 0 if entry.endswith(" ") else int(entry.split(" ", 2)[1])

    def __len__(self) -> int:
        return len(self._entries)

    def scan(self, stop: Stop, *, reconsider: bool) -> Scan:
        """Returns the changes since the last scan.

        A folder that is covered stays so, or its files would seem deleted. One that is left out
        is judged again only with `reconsider`, since its files then seem added.
        """
        scan, waiting = Scan(), [""]
        fresh: list[tuple[int, str, int]] = []
        while waiting:
            stop.check()
            prefix = waiting.pop()
            with suppress(OSError):
                waiting += self._list(prefix, scan, fresh, reconsider)
        # The smallest come first, so that as many as possible fit.
        fresh.sort(reverse=True)
        while fresh:
            stop.check()
            with self._store.transaction():
                count = batch = 0
                while fresh and count < _BATCH_FILES and batch < _BATCH_BYTES:
                    size, path, stamp = fresh.pop()
                    self._read(path, size, stamp, scan)
                    count, batch = count + 1, batch + size
        return scan

    def save(self) -> None:
        self._store.update_files(self._unsaved)
        self._unsaved = {}

    def covers(self, path: str) -> bool:
        prefix = ""
        for name in path.split("/"):
            if self._stamps.get(prefix, {}).get(name) == _LEFT_OUT:
                return False
            prefix += f"{name}/"
        return True

    def changed_left_out(self, since_ns: int) -> Iterator[str]:
        """Yields the left-out folders, other than caches, in which something has changed."""
        for prefix, stamps in self._stamps.items():
            for name, stamp in stamps.items():
                if stamp == _LEFT_OUT and name not in CACHES:
                    folder = self._workspace / prefix / name
                    if _changed_within(str(folder), since_ns):
                        yield prefix + name

    def _list(
        self, prefix: str, scan: Scan, fresh: list[tuple[int, str, int]], reconsider: bool
    ) -> list[str]:
        """Adds a folder's changed files to `fresh`, and returns the subfolders to scan."""
        known, subfolders = self._stamps.setdefault(prefix, {}), []
        settled = time.time_ns() - _SETTLED_NANOSECS
        folder = os.open(f"{self._workspace}/{prefix}".rstrip("/"), _FOLDER)
        try:
            names = set(os.listdir(folder)) - {".git"}
            for name in names:
                try:
                    status = os.lstat(name, dir_fd=folder)
                except FileNotFoundError:
                    self._set(prefix + name, _UNSETTLED, None, scan)
                    continue
                changed = status.st_ctime_ns
                stamp = hash((status.st_ino, status.st_size, status.st_mtime_ns, changed))
                if known.get(name) == stamp:
                    continue
                if not stat.S_ISDIR(status.st_mode):
                    stamp = stamp if changed < settled else _UNSETTLED
                    fresh.append((status.st_size, prefix + name, stamp))
                elif self._should_enter(
                    prefix + name, status.st_mode, known.get(name), scan, reconsider
                ):
                    subfolders.append(f"{prefix}{name}/")
        finally:
            os.close(folder)
        for name in known.keys() - names:
            self._set(prefix + name, _UNSETTLED, None, scan)
        return subfolders

    def _should_enter(
        self, path: str, mode: int, was: int | None, scan: Scan, reconsider: bool
    ) -> bool:
        stamp = was if was == _COVERED or (was == _LEFT_OUT and not reconsider) else None
        if stamp is None:
            names: set[str] = set()
            with suppress(OSError):
                names = set(os.listdir(self._workspace / path))
            place = Place(self._workspace, tuple(path.split("/")), path)
            stamp = _LEFT_OUT if names >= _GIT_FOLDER or is_generated(place, names) else _COVERED
        if stamp != was or not self._entries[path].startswith(f"{mode} "):
            self._set(path, stamp, Entry(mode), scan)
        return stamp == _COVERED

    def _read(self, path: str, size: int, stamp: int, scan: Scan) -> None:
        old = unpacked(self._entries.get(path))
        room = self._limits.max_bytes // 2 - self._kept_bytes + _kept_size(old)
        if room < size <= self._limits.max_file_bytes:
            scan.without_room += 1
        limit = min(room, self._limits.max_file_bytes)
        self._set(path, stamp, read_entry(self._store, self._workspace, path, limit), scan)

    def _set(self, path: str, stamp: int, new: Entry | None, scan: Scan) -> None:
        prefix, name = _split(path)
        if not (new and new.is_folder):
            for child in list(self._stamps.get(f"{path}/", ())):
                self._set(f"{path}/{child}", _UNSETTLED, None, scan)
            self._stamps.pop(f"{path}/", None)
        stamps = self._stamps.setdefault(prefix, {})
        old, was = unpacked(self._entries.pop(path, None)), stamps.pop(name, None)
        self._kept_bytes += _kept_size(new) - _kept_size(old)
        self._unsaved[path] = None
        if text := packed(new):
            stamps[name], self._entries[path] = stamp, text
            self._unsaved[path] = stamp, text
        if was == _LEFT_OUT and stamp != _LEFT_OUT and name not in CACHES:
            scan.lost_folders.append(path)
        old = None if was == _LEFT_OUT else old
        new = None if stamp == _LEFT_OUT else new
        if not same(old, new):
            scan.changes.append(Change(path, old, new))


def _split(path: str) -> tuple[str, str]:
    cut = path.rfind("/") + 1
    return path[:cut], path[cut:]


def _kept_size(entry: Entry | None) -> int:
    return entry.size if entry and entry.digest else 0


def _changed_within(top: str, since_ns: int) -> bool:
    """Says whether anything in a folder has changed, apart from caches such as `__pycache__`."""
    waiting = [top]
    while waiting:
        with suppress(OSError), os.scandir(folder := waiting.pop()) as listing:
            entries = list(listing)
            has_cache = any(entry.name in CACHES for entry in entries)
            if not has_cache and os.lstat(folder).st_ctime_ns >= since_ns:
                return True
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    if entry.stat(follow_symlinks=False).st_ctime_ns >= since_ns:
                        return True
                elif entry.name not in CACHES:
                    waiting.append(entry.path)
    return False
