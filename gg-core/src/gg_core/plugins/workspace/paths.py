"""Keeps every path inside the workspace.

A path is resolved and judged first. It is then opened one folder at a time, following no link, so
a link that a command makes between the two steps fails the call and leads nowhere.
"""

from __future__ import annotations

import errno
import json
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from attrs import frozen

from gg_core import ApiError, Code

MAX_PATH_BYTES = 4096

_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
_REFUSALS: dict[int | None, tuple[Code, str]] = {
    errno.ENOENT: ("not-found", "does not exist"),
    errno.ENOTDIR: ("invalid-argument", "needs a folder where there is something else"),
    errno.EISDIR: ("invalid-argument", "is a folder, not a file"),
    errno.ELOOP: ("invalid-argument", "is a loop of links"),
    errno.ENAMETOOLONG: ("invalid-argument", "has too long a name"),
    errno.EACCES: ("denied", "is closed to this user by its permissions"),
    errno.EPERM: ("denied", "is closed to this user by its permissions"),
    errno.EROFS: ("denied", "is on a read-only file system"),
}


class SpecialFileError(OSError):
    def __init__(self) -> None:
        super().__init__("is a pipe, a socket or a device, not a file")


@frozen
class Place:
    """Somewhere in the workspace, which need not exist."""

    workspace: Path
    parts: tuple[str, ...]
    """The way there from the workspace, with every link resolved."""
    name: str
    """The path as it was asked for, normalised and relative to the workspace."""


def quoted(path: str | Path) -> str:
    return json.dumps(str(path), ensure_ascii=False)


def system_bytes(parameter: str, text: str) -> bytes:
    """A path or a command as the operating system takes it."""
    if not text or "\0" in text:
        raise ApiError("invalid-argument", f"`{parameter}` is empty or holds a NUL character")
    try:
        return os.fsencode(text)
    except UnicodeEncodeError as error:
        raise ApiError(
            "invalid-argument",
            f"`{parameter}` holds a character that this system's locale ({error.encoding}) lacks",
        ) from None


def locate(workspace: Path, path: str) -> Place:
    if len(system_bytes("path", path)) > MAX_PATH_BYTES:
        raise ApiError("invalid-argument", f"`path` is longer than {MAX_PATH_BYTES:,} bytes")
    asked = os.path.join(workspace, path)
    try:
        real = os.path.realpath(asked)
        plain = os.path.normpath(asked)
        # After a link, `..` does not cancel the name before it.
        honest = plain == real or os.path.realpath(plain) == real
    except (RecursionError, OSError):
        raise ApiError("invalid-argument", f"the links in {quoted(path)} have no end") from None
    root = os.path.join(workspace, "")
    inside, shown = (f"{each}/".removeprefix(root)[:-1] for each in (real, plain))
    if not f"{real}/".startswith(root):
        raise ApiError("denied", f"{quoted(path)} is outside the workspace")
    name = shown if honest and f"{plain}/".startswith(root) else inside
    return Place(workspace, tuple(inside.split("/")) if inside else (), name or ".")


@contextmanager
def explained(place: Place) -> Iterator[None]:
    """Turns the system's errors into ones that name the path as the program knows it."""
    try:
        yield
    except SpecialFileError as error:
        raise ApiError("invalid-argument", f"{quoted(place.name)} {error}") from None
    except OSError as error:
        code, what = _REFUSALS.get(error.errno, ("io-error", f"failed: {error.strerror}"))
        raise ApiError(code, f"{quoted(place.name)} {what}") from None


@contextmanager
def open_folder(workspace: Path, parts: Sequence[str], *, create: bool = False) -> Iterator[int]:
    folder = os.open(workspace, _FOLDER)
    try:
        for part in parts:
            if create:
                with suppress(FileExistsError):
                    os.mkdir(part, dir_fd=folder)
            parent, folder = folder, os.open(part, _FOLDER, dir_fd=folder)
            os.close(parent)
        yield folder
    finally:
        os.close(folder)


def open_in(folder: int, name: str) -> BinaryIO:
    """Opens a regular file to read. It does not wait for a pipe's writer."""
    try:
        flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK | os.O_NOCTTY
        descriptor = os.open(name, flags, dir_fd=folder)
    except OSError as error:
        raise (SpecialFileError() if error.errno == errno.ENXIO else error) from None
    try:
        require_regular(os.fstat(descriptor))
    except OSError:
        os.close(descriptor)
        raise
    return open(descriptor, "rb", buffering=0)


def open_file(place: Place) -> BinaryIO:
    with open_folder(place.workspace, place.parts[:-1]) as folder:
        return open_in(folder, place.parts[-1] if place.parts else ".")


def require_regular(status: os.stat_result) -> None:
    if stat.S_ISDIR(status.st_mode):
        raise IsADirectoryError(errno.EISDIR, "")
    if stat.S_ISLNK(status.st_mode):
        raise OSError(errno.ELOOP, "")
    if not stat.S_ISREG(status.st_mode):
        raise SpecialFileError


def leads_outside(workspace: Path, path: Path) -> bool:
    """Whether a configured path lies in the workspace, where a link may now redirect it."""
    return path.is_relative_to(workspace) and not path.resolve().is_relative_to(workspace)
