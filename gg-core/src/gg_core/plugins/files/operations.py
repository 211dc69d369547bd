"""The `files` module."""

from __future__ import annotations

import os
import stat
from contextlib import suppress
from enum import StrEnum

from attrs import evolve, frozen

from gg_core import ApiError, Caller, Toolbox
from gg_core.plugins.files import outline, searching, writing
from gg_core.plugins.files.searching import SearchMatch
from gg_core.plugins.workspace import reading
from gg_core.plugins.workspace.paths import explained, open_folder, reach
from gg_core.plugins.workspace.reading import FileRead

MAX_TREE_DEPTH = 10

toolbox = Toolbox(
    "files",
    """Read, search, write and edit the files of the workspace.

    Paths are relative to the workspace. /tmp holds scratch files for this run. Outside those two,
    you can only read the rest of the workspace's repository and your skills' folders. These calls
    give their results to the program, and show you nothing: open a view of what you want to see.
    """,
    builtin=True,
)


class EntryKind(StrEnum):
    """What a name in a folder stands for."""

    FILE = "file"
    DIRECTORY = "directory"
    LINK = "link"
    OTHER = "other"


_KINDS = {
    stat.S_IFREG: EntryKind.FILE,
    stat.S_IFDIR: EntryKind.DIRECTORY,
    stat.S_IFLNK: EntryKind.LINK,
}


@frozen
class DirEntry:
    """One thing in a folder.

    Attributes:
        name: Its name in the folder.
        path: Its path, relative to the workspace if it lies there.
        kind: What it is. A link is not followed.
        size_bytes: A file's size, and 0 for anything else.
    """

    name: str
    path: str
    kind: EntryKind
    size_bytes: int


@toolbox.operation("read-file")
def read_file(
    caller: Caller,
    path: str,
    offset: int | None = None,
    limit: int | None = None,
    encoding: str | None = None,
) -> FileRead:
    """Reads a file, or some of its lines, into the program.

    It shows you nothing; `views.open_file` does. A picture or a binary file has no contents.

    Args:
        path: The file.
        offset: The first line to read, counting from 1.
        limit: The most lines to read. Without it, the read goes to the end.
        encoding: The file's encoding, if it was guessed wrongly.

    Returns:
        The text, and which lines it covers.

    Raises:
        not-found: There is no such file.
        denied: The path is out of your reach.
        limit-exceeded: The lines take more than 16 MiB.
    """
    read, _ = reading.read_for(caller, path, offset, limit, encoding)
    return evolve(read, note=caller.respell(read.note)) if read.note else read


@toolbox.operation("read-file")
def list_dir(caller: Caller, path: str = ".") -> list[DirEntry]:
    """Lists everything in one folder, ignored files included.

    Args:
        path: The folder.

    Returns:
        The entries, in name order.

    Raises:
        not-found: There is no such folder.
        denied: The path is out of your reach.
    """
    place = reach(caller, path or ".")
    prefix = "" if place.name == "." else f"{place.name}/"
    entries = []
    with explained(place), open_folder(place.workspace, place.parts) as folder:
        for name in sorted(os.listdir(folder)):
            with suppress(FileNotFoundError):
                status = os.stat(name, dir_fd=folder, follow_symlinks=False)
                kind = _KINDS.get(stat.S_IFMT(status.st_mode), EntryKind.OTHER)
                size = status.st_size if kind is EntryKind.FILE else 0
                entries.append(DirEntry(name, prefix + name, kind, size))
    return entries


@toolbox.operation("read-file")
def search(
    caller: Caller, query: str, path: str = ".", limit: int | None = None, context: int = 0
) -> list[SearchMatch]:
    """Finds the lines of the workspace's files that match a regular expression.

    It passes over binary files, links, and what .gitignore and .ignore files name. To search an
    ignored file or folder, give it as `path`.

    Args:
        query: A Perl-style regular expression, matched against each line. Case matters, unless it
            starts with (?i).
        path: The folder or file to search.
        limit: Stop after this many matches, at most 10,000. Without it, every match is returned.
        context: How many lines to give before and after each match, at most 50.

    Returns:
        One match for each line, file by file.

    Raises:
        invalid-argument: The query is not a regular expression.
        not-found: There is no such folder or file.
        limit-exceeded: More than 10,000 lines match, or the search takes too long.
    """
    return searching.find(reach(caller, path or "."), query, limit, context, caller.stop)


@toolbox.operation("read-file")
def tree(caller: Caller, path: str = ".", depth: int = 2) -> str:
    """Draws a folder and what is in it as an indented tree.

    A folder's name ends in /, a link's in @, and a pipe's or socket's in |. Ignored files are left
    out. The text always fits `views.open_text`: a large tree is cut, and counts what was dropped.

    Args:
        path: The folder.
        depth: How many levels to draw, from 1 to 10.

    Returns:
        The tree, one name on each line.

    Raises:
        invalid-argument: The depth is out of range.
        not-found: There is no such folder.
    """
    if not 1 <= depth <= MAX_TREE_DEPTH:
        raise ApiError("invalid-argument", f"`depth` must be 1 to {MAX_TREE_DEPTH}, not {depth}")
    return outline.draw(reach(caller, path or "."), depth)


@toolbox.operation("write-file")
def write_file(caller: Caller, path: str, contents: str, encoding: str | None = None) -> None:
    """Creates a file, or replaces all of one.

    Missing folders are created. To change part of a file, use `files.edit_file`, which keeps its
    line endings.

    Args:
        path: The file.
        contents: Its whole text, with the line endings that it is to have.
        encoding: The encoding to save in. Without it, a file keeps its own, and a new one is UTF-8.

    Raises:
        conflict: The file has changed since you last read it.
        invalid-argument: The file is not text, or its encoding is in doubt or lacks a character.
        denied: The path is outside the workspace and /tmp, or in .git.
    """
    writing.write(caller, path, contents, encoding)


@toolbox.operation("write-file")
def edit_file(
    caller: Caller, path: str, old_string: str, new_string: str, encoding: str | None = None
) -> None:
    """Replaces one piece of text in a file, and leaves the rest as it is.

    Write plain line feeds in both texts: they stand for the file's own line endings.

    Args:
        path: The file.
        old_string: The exact text to replace. It must occur once only, so include enough of the
            lines around it.
        new_string: The text to put in its place.
        encoding: The file's encoding, if it is in doubt.

    Raises:
        not-found: There is no such file, or it does not hold `old_string`.
        conflict: `old_string` occurs more than once.
        denied: The path is outside the workspace and /tmp, or in .git.
    """
    writing.edit(caller, path, old_string, new_string, encoding)


@toolbox.operation("write-file")
def copy_file(caller: Caller, source: str, destination: str, overwrite: bool = False) -> None:
    """Copies a file of any kind, byte for byte.

    Args:
        source: The file.
        destination: The path of the copy. Missing folders are created.
        overwrite: Whether to replace a file that is there.

    Raises:
        not-found: There is no such file.
        conflict: The destination exists.
        denied: The destination is outside the workspace and /tmp, or in .git.
    """
    writing.copy(caller, source, destination, overwrite)


@toolbox.operation("write-file")
def move_file(caller: Caller, source: str, destination: str, overwrite: bool = False) -> None:
    """Moves or renames a file or a link.

    Args:
        source: The file.
        destination: Its new path. Missing folders are created.
        overwrite: Whether to replace a file that is there.

    Raises:
        not-found: There is no such file.
        conflict: The destination exists.
        denied: A path is outside the workspace and /tmp, or in .git.
    """
    writing.move(caller, source, destination, overwrite)


@toolbox.operation("write-file")
def delete_file(caller: Caller, path: str) -> None:
    """Deletes a file or a link, but not a folder.

    Args:
        path: The file.

    Raises:
        not-found: There is no such file.
        conflict: The file has changed since you last read it.
        denied: The path is outside the workspace and /tmp, or in .git.
    """
    writing.delete(caller, path)
