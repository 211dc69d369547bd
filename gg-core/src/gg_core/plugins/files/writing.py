"""Writes and edits files, so that a reader sees all of a change or none of it."""

from __future__ import annotations

import errno
import itertools
import os
import re
import stat
import threading
from contextlib import suppress
from pathlib import Path

from gg_core import ApiError
from gg_core.host import BOM, decode_exactly
from gg_core.plugins.workspace.paths import (
    Place,
    explained,
    locate,
    open_folder,
    open_in,
    quoted,
    require_regular,
)
from gg_core.plugins.workspace.repositories import belongs_to_git
from gg_core.plugins.workspace.text import SAMPLE_BYTES, is_binary

MAX_EDIT_BYTES = 64 << 20

# Agents share a workspace, and one's edit must not undo another's.
_changing = threading.Lock()


def write(workspace: Path, path: str, contents: str) -> None:
    place = _writable(workspace, path)
    with (
        _changing,
        explained(place),
        open_folder(workspace, place.parts[:-1], create=True) as folder,
    ):
        _replace(folder, place.parts[-1], contents.encode())


def edit(workspace: Path, path: str, old: str, new: str) -> None:
    if not old:
        raise ApiError("invalid-argument", "`old_string` is empty; `files.write_file` makes a file")
    place = _writable(workspace, path)
    with _changing, explained(place), open_folder(workspace, place.parts[:-1]) as folder:
        with open_in(folder, place.parts[-1]) as file:
            if (size := os.fstat(file.fileno()).st_size) > MAX_EDIT_BYTES:
                raise ApiError(
                    "limit-exceeded",
                    f"{quoted(place.name)} has {size:,} bytes, and the limit is {MAX_EDIT_BYTES:,}",
                )
            data = file.read()
        text, encoding = decode_exactly(data)
        if is_binary(text[:SAMPLE_BYTES].encode()):
            raise ApiError("invalid-argument", f"{quoted(place.name)} is a binary file")
        if not (encoding.startswith("utf-") or (old + new).isascii()):
            _refuse_mixed(data, place)
        mark = BOM if text.startswith(BOM) else ""
        try:
            data = (mark + _edited(text.removeprefix(BOM), old, new, place)).encode(encoding)
        except UnicodeEncodeError as error:
            raise ApiError(
                "invalid-argument",
                f"{quoted(place.name)} is in {encoding}, which has no "
                f"{quoted(error.object[error.start])}; `files.write_file` saves a file as UTF-8",
            ) from None
        _replace(folder, place.parts[-1], data)


def _refuse_mixed(data: bytes, place: Place) -> None:
    """In UTF-8 with a stray byte, an edit as Windows-1252 would damage the line that it touches."""
    text = data.decode(errors="replace")
    stray = text.count("\ufffd")
    if len(text) - len(text.encode("ascii", "ignore")) - stray >= stray:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise ApiError(
            "invalid-argument",
            f"{quoted(place.name)} is UTF-8 but for stray bytes, first on line {line}, so an edit "
            "may hold only ASCII until they are removed",
        )


def _writable(workspace: Path, path: str) -> Place:
    place = locate(workspace, path)
    if belongs_to_git(place):
        raise ApiError("denied", f"{quoted(path)} belongs to git, whose own files are read-only")
    if not place.parts or path.endswith("/"):
        raise ApiError("invalid-argument", f"{quoted(path)} is a folder, not a file")
    return place


def _edited(text: str, old: str, new: str, place: Place) -> str:
    flat, old = text.replace("\r\n", "\n"), old.replace("\r\n", "\n")
    if old.endswith("\r") and len(old) > 1 and old not in flat:
        # Splitting what was read at each line feed leaves half of a line ending behind.
        old, new = old[:-1], new.removesuffix("\r")
    found = _only(flat, old, place)
    start, end = (_unflattened(text, flat, index) for index in (found, found + len(old)))
    # New lines end as the replaced ones did, or else as the nearest line does.
    nearest = text.find("\n", end) + 1 or text.rfind("\n") + 1
    endings = re.findall(r"\r?\n", text[start:end]) or [
        "\r\n" if text.endswith("\r\n", 0, nearest) else "\n"
    ]
    supply = itertools.chain(endings, itertools.repeat(endings[-1]))
    return text[:start] + re.sub(r"(?<!\r)\n", lambda _: next(supply), new) + text[end:]


def _only(text: str, old: str, place: Place) -> int:
    first = text.find(old)
    if first < 0:
        raise ApiError(
            "not-found",
            f"`old_string` is not in {quoted(place.name)}; it must match exactly, spaces included",
        )
    if (second := text.find(old, first + 1)) >= 0:
        one, other = (text.count("\n", 0, index) + 1 for index in (first, second))
        raise ApiError(
            "conflict",
            f"`old_string` occurs {max(2, text.count(old))} times in {quoted(place.name)}, first "
            f"on lines {one} and {other}; include more of the text around it",
        )
    return first


def _unflattened(text: str, flat: str, index: int) -> int:
    """The index in `text` of the line and column that `index` has in `flat`."""
    column = index - flat.rfind("\n", 0, index) - 1
    return len(text) - len(text.split("\n", flat.count("\n", 0, index))[-1]) + column


def _replace(folder: int, name: str, data: bytes) -> None:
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
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
    descriptor = os.open(draft, flags, 0o600 if before else 0o666, dir_fd=folder)
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            if before:
                for owner in ((-1, before.st_gid), (before.st_uid, -1)):
                    with suppress(OSError):
                        os.fchown(descriptor, *owner)
                os.fchmod(descriptor, stat.S_IMODE(before.st_mode))
                os.fsync(descriptor)
        os.rename(draft, name, src_dir_fd=folder, dst_dir_fd=folder)
    except BaseException:
        os.unlink(draft, dir_fd=folder)
        raise
