"""Changes files, so that a reader sees all of a change or none of it, and nobody's work is lost."""

from __future__ import annotations

import errno
import fcntl
import io
import os
import re
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from typing import BinaryIO

from attrs import evolve

from gg_core import ApiError, Caller
from gg_core.plugins.files.editing import edited
from gg_core.plugins.files.encoding import encoded, exact_text, require_text
from gg_core.plugins.workspace import versions
from gg_core.plugins.workspace.paths import (
    Place,
    explained,
    open_file,
    open_folder,
    open_in,
    quoted,
    reach,
    require_regular,
)
from gg_core.plugins.workspace.repositories import belongs_to_git
from gg_core.plugins.workspace.text import UTF_8, named

MAX_EDIT_BYTES = 64 << 20
MAX_LOCK_SECS = 30.0

_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def write(caller: Caller, path: str, contents: str, encoding: str | None) -> None:
    place = _writable(caller, path)
    if encoding is not None:
        encoded(contents, named(encoding), place.name)  # It is refused before a folder is made.
    with _changing(caller, place, create=True) as folder, _existing(folder, place) as file:
        if file:
            versions.require_unchanged(caller, place, file)
        before = ""
        if encoding is not None:
            chosen = named(encoding, file.read(4) if file else b"")
        elif file:
            encoding = versions.settled_encoding(caller, place, file)
            chosen = require_text(file, place.name, encoding)
            if os.fstat(file.fileno()).st_size <= MAX_EDIT_BYTES:
                before = exact_text(_whole(file, place), chosen, place.name)
        else:
            chosen = UTF_8
        version = _replace(folder, place, io.BytesIO(encoded(contents, chosen, place.name, before)))
    # Text with a NUL in it would pass for a binary file the next time.
    settled = chosen.name if encoding or "\0" in contents else None
    versions.remember(caller, place, version, settled)


def edit(caller: Caller, path: str, old: str, new: str, encoding: str | None) -> None:
    if not old:
        raise ApiError("invalid-argument", "`old_string` is empty; `files.write_file` makes a file")
    place = _writable(caller, path)
    with _changing(caller, place) as folder, open_in(folder, place.parts[-1]) as file:
        data, known = _whole(file, place), versions.is_known(caller, place, file)
        if encoding is None:
            encoding = versions.settled_encoding(caller, place, file)
        chosen = require_text(file, place.name, encoding)
        # An edit leaves the stray bytes of a UTF-8 file where they are.
        errors = "surrogateescape" if chosen.codec == "utf-8" else "strict"
        before = exact_text(data, chosen, place.name, errors)
        if encoding is None and not chosen.bom and _STRAY_BYTE.search(before):
            # A short file in an older encoding can pass for UTF-8 with stray bytes.
            chosen = evolve(chosen, rivals=("cp1252",))
        data = encoded(edited(before, old, new, place.name), chosen, place.name, before)
        version = _replace(folder, place, io.BytesIO(data))
    if known:
        versions.remember(caller, place, version, encoding)


def copy(caller: Caller, source: str, destination: str, overwrite: bool) -> None:
    origin, place = reach(caller, source), _writable(caller, destination)
    with ExitStack() as stack:
        with explained(origin):
            file = stack.enter_context(open_file(origin))
        folder = stack.enter_context(_changing(caller, place, create=True))
        _require_room(caller, folder, place, overwrite)
        _replace(folder, place, file, os.fstat(file.fileno()).st_mode & 0o777)
    versions.remember(caller, place, None, None)


def move(caller: Caller, source: str, destination: str, overwrite: bool) -> None:
    origin, place = (_writable(caller, each, follow=False) for each in (source, destination))
    name = origin.parts[-1]
    with explained(origin), open_folder(origin.workspace, origin.parts[:-1]) as old_folder:
        mode = _file_or_link(old_folder, name).st_mode
        with _changing(caller, place, create=True) as folder:
            _require_room(caller, folder, place, overwrite)
            try:
                os.rename(name, place.parts[-1], src_dir_fd=old_folder, dst_dir_fd=folder)
            except OSError as error:
                if error.errno != errno.EXDEV:
                    raise
                with open_in(old_folder, name) as file:
                    _replace(folder, place, file, mode & 0o777)
                os.unlink(name, dir_fd=old_folder)
    for each in (origin, place):
        versions.remember(caller, each, None, None)


def delete(caller: Caller, path: str) -> None:
    place = _writable(caller, path, follow=False)
    with _changing(caller, place) as folder:
        _require_expendable(caller, folder, place)
        os.unlink(place.parts[-1], dir_fd=folder)
    versions.remember(caller, place, None, None)


def _writable(caller: Caller, path: str, *, follow: bool = True) -> Place:
    place = reach(caller, path, follow=follow)
    if not place.writable:
        raise ApiError("denied", f"{quoted(path)} is outside the workspace, and can only be read")
    if belongs_to_git(place):
        raise ApiError("denied", f"{quoted(path)} belongs to git, whose own files are read-only")
    if not place.parts or path.endswith("/"):
        raise ApiError("invalid-argument", f"{quoted(path)} is a folder, not a file")
    return place


@contextmanager
def _changing(caller: Caller, place: Place, *, create: bool = False) -> Iterator[int]:
    """Opens a file's folder, and locks it against every other agent and gg process.

    A lock on the file itself would not do, since each change puts a new file in its place.
    """
    with explained(place), open_folder(place.workspace, place.parts[:-1], create=create) as folder:
        deadline = time.monotonic() + MAX_LOCK_SECS
        while not _lock(folder):
            if time.monotonic() > deadline:
                raise ApiError(
                    "conflict", f"a process has locked the folder of {quoted(place.name)}"
                )
            caller.stop.sleep(0.002)
        yield folder


def _lock(folder: int) -> bool:
    try:
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Some network file systems cannot lock a folder at all.
        return not isinstance(error, BlockingIOError)
    return True


def _existing(folder: int, place: Place) -> BinaryIO | nullcontext[None]:
    try:
        return open_in(folder, place.parts[-1])
    except FileNotFoundError:
        return nullcontext()


def _whole(file: BinaryIO, place: Place) -> bytes:
    if (size := os.fstat(file.fileno()).st_size) > MAX_EDIT_BYTES:
        raise ApiError(
            "limit-exceeded",
            f"{quoted(place.name)} has {size:,} bytes, and the limit is {MAX_EDIT_BYTES:,}",
        )
    file.seek(0)
    return file.read()


def _file_or_link(folder: int, name: str) -> os.stat_result:
    status = os.stat(name, dir_fd=folder, follow_symlinks=False)
    if not stat.S_ISLNK(status.st_mode):
        require_regular(status)
    return status


def _require_expendable(caller: Caller, folder: int, place: Place) -> None:
    if stat.S_ISREG(_file_or_link(folder, place.parts[-1]).st_mode):
        with open_in(folder, place.parts[-1]) as file:
            versions.require_unchanged(caller, place, file)


def _require_room(caller: Caller, folder: int, place: Place, overwrite: bool) -> None:
    with suppress(FileNotFoundError):
        _require_expendable(caller, folder, place)
        if not overwrite:
            raise ApiError("conflict", f"{quoted(place.name)} exists; `overwrite` replaces it")


def _replace(folder: int, place: Place, contents: BinaryIO, mode: int = 0o666) -> str:
    """Returns the version of the new file. `mode` is for a file that did not exist."""
    name = place.parts[-1]
    try:
        before = os.stat(name, dir_fd=folder, follow_symlinks=False)
    except FileNotFoundError:
        before = None
    if before:
        require_regular(before)
        # A rename asks only the folder's permission.
        if not os.access(name, os.W_OK, dir_fd=folder):
            raise PermissionError(errno.EACCES, "")
    draft = f".gg-{os.urandom(8).hex()}.tmp"
    flags = os.O_RDWR | os.O_CREAT | os.O_EXCL
    descriptor = os.open(draft, flags, 0o600 if before else mode, dir_fd=folder)
    try:
        with open(descriptor, "wb") as file:
            shutil.copyfileobj(contents, file)
            file.flush()
            if before:
                for owner in ((-1, before.st_gid), (before.st_uid, -1)):
                    with suppress(OSError):
                        os.fchown(descriptor, *owner)
                os.fchmod(descriptor, stat.S_IMODE(before.st_mode))
                os.fsync(descriptor)
            version = versions.version_of(file)
        os.rename(draft, name, src_dir_fd=folder, dst_dir_fd=folder)
    except BaseException:
        os.unlink(draft, dir_fd=folder)
        raise
    return version
