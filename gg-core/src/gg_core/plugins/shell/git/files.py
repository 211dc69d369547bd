"""Works on files in folders that a command can change at any moment, and so follows no link."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from gg_core.plugins.workspace.paths import open_in

_FOLDER = os.O_PATH | os.O_DIRECTORY | os.O_NOFOLLOW


@contextmanager
def folder_at(path: Path, *, create: bool = False) -> Iterator[int]:
    folder = os.open("/", _FOLDER)
    try:
        for part in path.parts[1:]:
            try:
                inner = os.open(part, _FOLDER, dir_fd=folder)
            except FileNotFoundError:
                if not create:
                    raise
                os.mkdir(part, dir_fd=folder)
                inner = os.open(part, _FOLDER, dir_fd=folder)
            os.close(folder)
            folder = inner
        yield folder
    finally:
        os.close(folder)


def status_of(path: Path) -> os.stat_result:
    with folder_at(path.parent) as folder:
        return os.lstat(path.name, dir_fd=folder)


def is_folder(path: Path) -> bool:
    with suppress(OSError):
        return stat.S_ISDIR(status_of(path).st_mode)
    return False


def opened(path: Path) -> BinaryIO:
    with folder_at(path.parent) as folder:
        return open_in(folder, path.name)


def read_small(path: Path) -> bytes:
    """Returns the first MiB, or nothing if there is no such file."""
    with suppress(OSError), opened(path) as file:
        return file.read(1 << 20)
    return b""


def walk(root: Path, enter: Callable[[str], object]) -> Iterator[tuple[str, os.stat_result]]:
    """Yields each entry's relative path and status. `enter` says which folders to go into."""
    waiting = [""]
    while waiting:
        prefix, entries = waiting.pop(), []
        with suppress(OSError), folder_at(root / prefix) as folder:
            for name in os.listdir(f"/proc/self/fd/{folder}"):
                with suppress(FileNotFoundError):
                    entries.append((prefix + name, os.lstat(name, dir_fd=folder)))
        for path, status in entries:
            yield path, status
            if stat.S_ISDIR(status.st_mode) and enter(path):
                waiting.append(f"{path}/")


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Replaces a file as git does, through a lock. Raises `FileExistsError` if git holds that."""
    lock, flags = f"{path.name}.lock", os.O_WRONLY | os.O_CREAT | os.O_EXCL
    with folder_at(path.parent, create=True) as folder:
        descriptor = os.open(lock, flags, mode, dir_fd=folder)
        try:
            with open(descriptor, "wb") as file:
                yield file
            os.rename(lock, path.name, src_dir_fd=folder, dst_dir_fd=folder)
        except BaseException:
            os.unlink(lock, dir_fd=folder)
            raise


def move(source: Path, target: Path) -> None:
    with folder_at(source.parent) as old, folder_at(target.parent, create=True) as new:
        os.rename(source.name, target.name, src_dir_fd=old, dst_dir_fd=new)


def remove(path: Path, root: Path, kept_depth: int) -> None:
    """Removes a file, and the folders that it leaves empty more than `kept_depth` below `root`."""
    with suppress(FileNotFoundError), folder_at(path.parent) as folder:
        os.unlink(path.name, dir_fd=folder)
    with suppress(OSError):
        while len((path := path.parent).parts) > len(root.parts) + kept_depth:
            with folder_at(path.parent) as folder:
                os.rmdir(path.name, dir_fd=folder)


def unlock(root: Path, folder: Path, unlocked: ExitStack) -> None:
    """Opens the folders from `root` down to `folder` to their owner, until `unlocked` closes."""
    with suppress(OSError):
        for each in (*reversed(folder.parents), folder)[len(root.parents) :]:
            with folder_at(each) as descriptor:
                mode = stat.S_IMODE(os.fstat(descriptor).st_mode)
                if ~mode & stat.S_IRWXU:
                    held = os.dup(descriptor)
                    unlocked.callback(os.close, held)
                    os.chmod(f"/proc/self/fd/{held}", mode | stat.S_IRWXU)
                    unlocked.callback(os.chmod, f"/proc/self/fd/{held}", mode)
