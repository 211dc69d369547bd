"""Knows where files of certain names are in a workspace, at a cost that does not grow with it.

The workspace is listed once. After that the kernel reports what appears (inotify). The folders that
it cannot watch, past a share of the user's allowance, are checked by their change times.
"""

from __future__ import annotations

import ctypes
import os
import stat
import struct
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from gg_core.plugins.shell.git.files import unlock
from gg_core.plugins.workspace.repositories import GIT

_MOVED_TO, _CREATE, _OVERFLOW, _IGNORED = 0x80, 0x100, 0x4000, 0x8000
_ONLY_FOLDER, _DONT_FOLLOW, _IS_FOLDER = 0x1000000, 0x2000000, 0x40000000
_EVENT = struct.Struct("iIII")
# A folder's clock is coarse, so one that changed a moment ago may change again unseen.
_SETTLED_NANOSECS = 2_000_000_000

_libc = ctypes.CDLL(None)


class Watch:
    """Tracks the paths with certain names. It looks into ignored folders, but into no `.git`."""

    def __init__(self, workspace: Path, names: Collection[str]) -> None:
        self.workspace, self._names = workspace, names
        self._descriptor: int = _libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        self._room = _allowance() if self._descriptor >= 0 else 0
        self._watched: dict[int, str] = {}
        self._polled: dict[str, tuple[int, int] | None] = {}
        self._found: set[Path] = set()
        self._root: int | None = None

    def named(self, name: str) -> list[Path]:
        """Returns the paths with that name, as of the last `refresh`."""
        return sorted(path for path in self._found if path.name.casefold() == name)

    def refresh(self, unlocked: ExitStack) -> None:
        """Catches up with the workspace. Folders that it unlocks stay so until `unlocked` ends."""
        waiting = [*self._reported(), *self._changed(unlocked)]
        if (root := self.workspace.stat().st_ino) != self._root:
            self._root, waiting = root, [str(self.workspace)]
        listed = set()
        while waiting:
            if (folder := waiting.pop()) not in listed:
                listed.add(folder)
                waiting += self._list(folder, unlocked)
        self._found = {path for path in self._found if self._status(str(path), unlocked)}

    def close(self) -> None:
        if self._descriptor >= 0:
            os.close(self._descriptor)

    def _reported(self) -> Iterator[str]:
        """Reads the kernel's reports, and yields the folders that are new."""
        with suppress(BlockingIOError):
            while self._descriptor >= 0:
                data, at = os.read(self._descriptor, 1 << 16), 0
                while at < len(data):
                    watch, mask, _, size = _EVENT.unpack_from(data, at)
                    at += _EVENT.size + size
                    name = os.fsdecode(data[at - size : at].rstrip(b"\0"))
                    if mask & _OVERFLOW:
                        self._root = None
                    elif mask & _IGNORED:
                        self._watched.pop(watch, None)
                    elif folder := self._watched.get(watch):
                        yield from self._note(f"{folder}/{name}", name, bool(mask & _IS_FOLDER))

    def _changed(self, unlocked: ExitStack) -> Iterator[str]:
        for folder, stamp in list(self._polled.items()):
            if not (status := self._status(folder, unlocked)):
                del self._polled[folder]
            elif stamp != (status.st_ino, status.st_ctime_ns):
                yield folder

    def _list(self, folder: str, unlocked: ExitStack) -> list[str]:
        """Watches a folder, and returns those in it that have to be listed."""
        if not (status := self._status(folder, unlocked)) or not stat.S_ISDIR(status.st_mode):
            return []
        if ~status.st_mode & (stat.S_IRUSR | stat.S_IXUSR):
            unlock(self.workspace, Path(folder), unlocked)
        watch, mask = -1, _CREATE | _MOVED_TO | _ONLY_FOLDER | _DONT_FOLLOW
        if len(self._watched) < self._room and folder not in self._polled:
            watch = _libc.inotify_add_watch(self._descriptor, os.fsencode(folder), mask)
        if watch >= 0:
            self._watched[watch] = folder
        else:
            settled = status.st_ctime_ns < time.time_ns() - _SETTLED_NANOSECS
            self._polled[folder] = (status.st_ino, status.st_ctime_ns) if settled else None
        inside: list[str] = []
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                inside += self._note(entry.path, entry.name, entry.is_dir(follow_symlinks=False))
        return [each for each in inside if each not in self._polled]

    def _note(self, path: str, name: str, is_folder: bool) -> tuple[str, ...]:
        if name.casefold() in self._names:
            self._found.add(Path(path))
        return (path,) if is_folder and name.casefold() != GIT else ()

    def _status(self, path: str, unlocked: ExitStack) -> os.stat_result | None:
        with suppress(OSError):
            try:
                return os.lstat(path)
            except PermissionError:
                unlock(self.workspace, Path(path).parent, unlocked)
                return os.lstat(path)
        return None


def _allowance() -> int:
    """Returns how many watches gg may use. Most are left to the user's editor and servers."""
    with suppress(OSError, ValueError):
        return int(Path("/proc/sys/fs/inotify/max_user_watches").read_text()) // 4
    return 0
