"""Keeps every path inside the workspace, the run's /tmp, or a folder that the agent may read.

A path is resolved and judged first. It is then opened one folder at a time, following no link, so
a link that a command makes between the two steps fails the call and leads nowhere.
"""

from __future__ import annotations

import errno
import functools
import json
import os
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from attrs import frozen

from gg_core import ApiError, Caller, Code
from gg_core.host import own_folders, trace, within

MAX_PATH_BYTES = 4096
MAX_LINKS = 40
TEMPORARY = "/tmp"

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
    """Somewhere that an agent can reach, which need not exist."""

    workspace: Path
    """The workspace, or else the other reachable folder that holds the place."""
    parts: tuple[str, ...]
    """The path from that folder to the place, with every link resolved."""
    name: str
    """The path as it was asked for, normalised. It is absolute only outside the workspace."""
    writable: bool = True


def quoted(path: str | Path) -> str:
    return json.dumps(str(path), ensure_ascii=False)


def system_bytes(parameter: str, text: str) -> bytes:
    """Returns a path or a command as the operating system takes it."""
    if not text or "\0" in text:
        raise ApiError("invalid-argument", f"`{parameter}` is empty or holds a NUL character")
    try:
        return os.fsencode(text)
    except UnicodeEncodeError as error:
        raise ApiError(
            "invalid-argument",
            f"`{parameter}` holds a character that this system's locale ({error.encoding}) lacks",
        ) from None


def reach(caller: Caller, path: str, *, follow: bool = True) -> Place:
    """Finds a path as an agent means it. Without `follow`, a link at its end stands for itself."""
    readable = functools.cache(lambda: _outside(caller.workspace, caller.readable_folders()))
    return _Reach(caller.workspace, caller.run.temporary, readable).locate(path, follow)


def locate(workspace: Path, path: str) -> Place:
    """Finds a path that must lie in the workspace."""
    return _Reach(workspace).locate(path, follow=True)


@frozen
class _Reach:
    """The file system as an agent sees it, in which /tmp is the run's temporary folder."""

    workspace: Path
    temporary: Path | None = None
    readable: Callable[[], Sequence[Path]] = tuple

    def locate(self, path: str, follow: bool) -> Place:
        if len(system_bytes("path", path)) > MAX_PATH_BYTES:
            raise ApiError("invalid-argument", f"`path` is longer than {MAX_PATH_BYTES:,} bytes")
        asked = os.path.join(self.workspace, path)
        real, plain = self._resolved(asked, path, follow), os.path.normpath(asked)
        if real == plain and real.startswith(f"{self.workspace}/"):
            parts = _below(self.workspace, real)
            return Place(self.workspace, parts, "/".join(parts))
        # After a link, `..` does not cancel the name before it.
        honest = plain == real or self._resolved(plain, path, follow) == real
        names = [plain, real] if honest else [real]
        inside = [each for each in names if within(each, [self.workspace])]
        name = "/".join(_below(self.workspace, inside[0])) or "." if inside else names[0]
        actual = self._on_host(real)
        if within(actual, [self.workspace]):
            return Place(self.workspace, _below(self.workspace, actual), name)
        if self.temporary and within(actual, [self.temporary]):
            # From a workspace in /tmp, `../x` is an attempt to leave, and no temporary file.
            if os.path.isabs(path) or within(plain, [self.workspace]):
                return Place(self.temporary, _below(self.temporary, actual), name)
        else:
            for folder in self.readable():
                hidden = [own for own in own_folders() if within(own, [folder])]
                if within(actual, [folder]) and not within(actual, hidden):
                    return Place(folder, _below(folder, actual), name, writable=False)
        raise ApiError("denied", f"{quoted(path)} is outside the workspace")

    def _resolved(self, asked: str, path: str, follow: bool) -> str:
        real, left, followed = "", asked.split("/")[::-1], 0
        if within(asked, [self.workspace]):
            real, left = str(self.workspace), asked[len(str(self.workspace)) :].split("/")[::-1]
        while left:
            if (name := left.pop()) == "..":
                real = real.rpartition("/")[0]
            elif name not in ("", "."):
                step = f"{real}/{name}"
                if (target := _target(self._on_host(step)) if left or follow else None) is None:
                    real = step
                    continue
                if (followed := followed + 1) > MAX_LINKS:
                    raise ApiError("invalid-argument", f"the links in {quoted(path)} have no end")
                real = "" if target.startswith("/") else real
                left += target.split("/")[::-1]
        return real or "/"

    def _on_host(self, path: str) -> str:
        """Maps /tmp to the run's folder, except on the way to a folder that the agent reaches."""
        if not self.temporary or not within(path, [TEMPORARY]) or within(path, [self.workspace]):
            return path
        top = "/".join(path.split("/")[:3])
        reached = (self.workspace, self.temporary, *self.readable())
        if path != TEMPORARY and any(within(folder, [top]) for folder in reached):
            return path
        return f"{self.temporary}{path.removeprefix(TEMPORARY)}"


def _target(path: str) -> str | None:
    try:
        return os.readlink(path)
    except OSError:
        return None


def _below(folder: Path, path: str) -> tuple[str, ...]:
    return tuple(filter(None, path[len(str(folder)) :].split("/")))


def _outside(workspace: Path, folders: Iterable[Path]) -> list[Path]:
    """Returns where folders really are, less any that a link in the workspace could redirect."""
    traced = (trace(folder) for folder in folders)
    return [
        Path(real)
        for real, links in traced
        if not any(within(each, [workspace]) for each in (real, *links))
    ]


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
    """Says whether a configured path lies in the workspace, where a link may now redirect it."""
    return path.is_relative_to(workspace) and not path.resolve().is_relative_to(workspace)
