"""A folder as a value, so that a trial can be sent to a machine that shares no file system."""

from __future__ import annotations

import os
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from attrs import frozen

from gg_core import LaunchError
from gg_core.arm import digest

MAX_BYTES = 256 << 20
MAX_ENTRIES = 100_000
SYSTEM = ("/usr/", "/bin/")
"""The folders outside a bundle to which a link may lead, since every trial sees them."""


@frozen
class Entry:
    name: str
    kind: Literal["folder", "file", "executable", "link"]
    data: bytes = b""


@frozen
class Bundle:
    entries: tuple[Entry, ...] = ()
    """The entries, with each folder before what it holds."""
    fingerprint: str = ""


def pack(folder: Path) -> Bundle:
    """Returns a folder as a bundle. Links stay links, so nothing outside the folder is read."""
    found, size = [], 0
    try:
        for path in _walk(folder):
            found.append((path, status := path.lstat()))
            size += status.st_size
            if size > MAX_BYTES or len(found) > MAX_ENTRIES:
                limits = f"{MAX_BYTES >> 20} MiB or {MAX_ENTRIES:,} files"
                raise LaunchError(f"{folder} is over the limit of {limits}")
        entries = tuple(_entry(folder, path, status.st_mode) for path, status in found)
    except OSError as error:
        raise LaunchError(f"cannot read {error.filename}: {error.strerror}") from None
    return Bundle(entries, digest(*(digest(each.name, each.kind, each.data) for each in entries)))


def unpack(bundle: Bundle, folder: Path) -> Path:
    """Writes a bundle into a folder, and replaces what that holds under the same names."""
    folder.mkdir(exist_ok=True)
    for entry in bundle.entries:
        path = folder / entry.name
        if path.is_symlink() or not path.is_dir():
            path.unlink(missing_ok=True)
        elif entry.kind != "folder":
            shutil.rmtree(path)
        if entry.kind == "folder":
            path.mkdir(exist_ok=True)
        elif entry.kind == "link":
            path.symlink_to(os.fsdecode(entry.data))
        else:
            path.write_bytes(entry.data)
            path.chmod(0o755 if entry.kind == "executable" else 0o644)
    return folder


def _walk(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        # Trying a check by hand leaves these behind, and must not make it a new task.
        if path.name not in ("__pycache__", ".DS_Store"):
            yield path
            if path.is_dir() and not path.is_symlink():
                yield from _walk(path)


def _entry(folder: Path, path: Path, mode: int) -> Entry:
    name = str(path.relative_to(folder))
    if stat.S_ISDIR(mode):
        return Entry(name, "folder")
    if stat.S_ISLNK(mode):
        target = os.readlink(path)
        steps = os.path.normpath(os.path.join(os.path.dirname(name), target)).split("/")
        if steps[0] in ("", "..") and not target.startswith(SYSTEM):
            raise LaunchError(
                f"the link {path} would dangle in a trial's copy of {folder}; "
                "put the file itself there, or a relative link within that folder"
            )
        return Entry(name, "link", os.fsencode(target))
    if not stat.S_ISREG(mode):
        raise LaunchError(f"{path} is neither a file, a folder nor a link")
    return Entry(name, "executable" if mode & stat.S_IXUSR else "file", path.read_bytes())
