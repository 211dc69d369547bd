"""Remembers each file as an agent last knew it, so that a write can notice another's change."""

from __future__ import annotations

import os
import zlib
from contextlib import suppress
from typing import BinaryIO

from gg_core import ApiError, Caller, Section
from gg_core.plugins.workspace.paths import Place, open_file, quoted

MAX_CHECKSUM_BYTES = 16 << 20

_VERSIONS = Section("file_versions", str)
_ENCODINGS = Section("file_encodings", str)
_IN_A_COMMAND = "command"


def version_of(file: BinaryIO) -> str:
    """Returns a file's version, which saving it unchanged keeps, unless the file is huge."""
    status, checksum = os.fstat(file.fileno()), 0
    if status.st_size > MAX_CHECKSUM_BYTES:
        return f"{status.st_size}@{status.st_mtime_ns}"
    for offset in range(0, status.st_size, 1 << 18):
        checksum = zlib.crc32(os.pread(file.fileno(), 1 << 18, offset), checksum)
    return f"{status.st_size}:{checksum:x}"


def remember(caller: Caller, place: Place, version: str | None, encoding: str | None) -> None:
    """Notes a version that the agent has read or written, and any encoding that it has named."""
    if place.workspace == caller.workspace:
        for section, value in ((_VERSIONS, version), (_ENCODINGS, encoding)):
            if caller.state.get(key := section[_key(place)]) != value:
                caller.state.put(key, value)


def is_known(caller: Caller, place: Place, file: BinaryIO) -> bool | None:
    """Says whether a file is as the agent last knew it, or None if the agent never read it."""
    known = caller.state.get(_VERSIONS[_key(place)])
    if known is None or place.workspace != caller.workspace:
        return None
    return known in (_IN_A_COMMAND, version_of(file))


def require_unchanged(caller: Caller, place: Place, file: BinaryIO) -> None:
    if is_known(caller, place, file) is False:
        raise ApiError(
            "conflict",
            f"{quoted(place.name)} has changed since you last read it, and that change would be "
            "lost; read it again with `files.read_file`, or use `files.edit_file`",
        )


def settled_encoding(caller: Caller, place: Place, file: BinaryIO) -> str | None:
    """Returns the encoding that the agent has named for this version of a file."""
    name = caller.state.get(_ENCODINGS[_key(place)])
    return name if name and is_known(caller, place, file) else None


def before_command(caller: Caller, command: str) -> None:
    """What happens to a file during a command that names it is the agent's own change.

    Any other file may be one that the user saved meanwhile.
    """
    for path, known in list(caller.state.items(_VERSIONS)):
        if path.rpartition("/")[2] in command and _present_version(caller, path) == known:
            caller.state.put(_VERSIONS[path], _IN_A_COMMAND)


def after_command(caller: Caller) -> None:
    for path, known in list(caller.state.items(_VERSIONS)):
        if known == _IN_A_COMMAND:
            caller.state.put(_VERSIONS[path], _present_version(caller, path))


def _present_version(caller: Caller, path: str) -> str | None:
    with suppress(OSError), open_file(Place(caller.workspace, (*path.split("/"),), path)) as file:
        return version_of(file)
    return None


def _key(place: Place) -> str:
    return "/".join(place.parts).encode(errors="replace").decode()
