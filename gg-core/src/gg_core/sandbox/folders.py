"""The host's folders that a guest sees: the workspace, read-only, and a writable `/tmp`."""

from __future__ import annotations

import contextlib
import functools
import os
import shutil
import stat
from pathlib import Path

from attrs import frozen

TEMPORARY = "/tmp"
# A full folder may grow by this much before it is measured again, so that a program can tidy it.
SPARE_BYTES = 16 << 20


@frozen
class Folders:
    workspace: Path | None = None
    temporary: Path | None = None

    def mounts(self) -> dict[str, Path]:
        """Returns the folders by the guest's names, in the order of their descriptors."""
        if self.workspace is None:
            return {}
        # The workspace has two names, so that both relative and absolute paths reach it.
        mounts = {".": self.workspace, str(self.workspace): self.workspace}
        if self.temporary:
            mounts.setdefault(TEMPORARY, self.temporary)
        return mounts

    def mode(self, path: str, follow: bool, new: int | None) -> int | None:
        """Returns a file's permissions, which WASI cannot. It can set them in `/tmp` only."""
        mounts = self.mounts()
        name = max((n for n in mounts if f"{path}/".startswith(f"{n}/")), key=len, default=None)
        if name is None or (new is not None and mounts[name] != self.temporary):
            return None
        root, file = _real_folder(mounts[name]), f"{mounts[name]}{path[len(name) :]}"
        with contextlib.suppress(OSError, ValueError, NotImplementedError):
            parent, last = (
                os.path.split(file) if not follow and os.path.islink(file) else (file, "")
            )
            real = os.path.join(os.path.realpath(parent), last)
            if real.startswith(root):
                # The folder itself keeps its mode, or no later program could be given it.
                if new is not None and not last and real != root:
                    _change_mode(root, real[len(root) :], new & 0o777)
                return stat.S_IMODE(os.lstat(real.rstrip("/")).st_mode)
        return None


@functools.lru_cache(16)
def _real_folder(folder: Path) -> str:
    return os.path.join(folder.resolve(), "")


def _change_mode(root: str, path: str, mode: int) -> None:
    """Sets a mode without following a link under `root`, which a command could swap in."""
    parts = Path(path).parts
    with contextlib.ExitStack() as opened:
        folder = None
        for part in (root, *parts[:-1]):
            folder = os.open(part, os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=folder)
            opened.callback(os.close, folder)
        os.chmod(parts[-1], mode, dir_fd=folder, follow_symlinks=False)


class SizeWatch:
    """Bounds what programs add to `/tmp`. What a shell command puts there has its own limit.

    Walking the folder is slow, so that waits until the disk has lost as much as the limit allows.
    """

    def __init__(self) -> None:
        self._free = self._added = 0

    def exceeded(self, folder: Path | None, limit: int, *, program_ran: bool) -> bool:
        """Says whether the folder is too full. Only growth while a `program_ran` is counted."""
        if folder is None:
            return False
        before, self._free = self._free, shutil.disk_usage(folder).free
        if program_ran:
            self._added = max(0, self._added + before - self._free)
        if self._added <= limit:
            return False
        size = _size(folder)
        self._added = min(size, limit - SPARE_BYTES)
        return size > limit


def _size(folder: Path) -> int:
    blocks = 0
    for file in (os.path.join(at, name) for at, _, names in os.walk(folder) for name in names):
        with contextlib.suppress(OSError):
            blocks += os.lstat(file).st_blocks
    # An anonymous temporary file has no name, and shows only among the open descriptors.
    for link in Path("/proc/self/fd").glob("*"):
        with contextlib.suppress(OSError):
            if link.readlink().is_relative_to(folder) and not link.stat().st_nlink:
                blocks += link.stat().st_blocks
    return blocks * 512
