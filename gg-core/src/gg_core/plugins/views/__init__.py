"""The `views` module: the only route from a program to the model."""

from __future__ import annotations

from contextlib import suppress
from typing import Annotated

from attrs import evolve

from gg_core import (
    MAX_TEXT_VIEW_BYTES,
    NAMES_FUNCTION,
    ApiError,
    Band,
    Caller,
    Message,
    Toolbox,
    check_size,
    hookimpl,
)
from gg_core.host import cut_line
from gg_core.plugins.views.suggestions import entries_named
from gg_core.plugins.workspace.paths import reach
from gg_core.plugins.workspace.reading import FileRead, read_for

MAX_VIEW_LABEL_BYTES = 200
MAX_COMPOSED_VIEW_BYTES_PER_TURN = 8 << 20

toolbox = Toolbox(
    "views", "Show yourself text, files and documentation.", builtin=True, only_shows=True
)


@hookimpl
def gg_register_operations() -> list[Toolbox]:
    return [toolbox]


@toolbox.operation()
def open_text(caller: Caller, label: str, body: str) -> None:
    """Shows you a text on your next turn.

    Opening a label again replaces its view.

    Args:
        label: What heads the view and keys it.
        body: The text.

    Raises:
        invalid-argument: The label is empty.
        limit-exceeded: The label is over 200 bytes, the body over 65,536, or the turn's over 8 MiB.
    """
    if not label:
        raise ApiError("invalid-argument", "the label is empty")
    check_size("the label", label, MAX_VIEW_LABEL_BYTES)
    size = check_size("the body", body, MAX_TEXT_VIEW_BYTES, "; split it or trim it")
    remaining = MAX_COMPOSED_VIEW_BYTES_PER_TURN - caller.budget.composed_bytes
    if size > remaining:
        raise ApiError(
            "limit-exceeded",
            f"the body is {size} bytes, and {remaining} remain of the "
            f"{MAX_COMPOSED_VIEW_BYTES_PER_TURN} that one turn may compose",
        )
    caller.window.open(Message(f"View: {_one_line(label)}", body, Band.TEXT, label))
    caller.budget.composed_bytes += size


@toolbox.operation("read-file")
def open_file(
    caller: Caller,
    path: str,
    offset: int | None = None,
    limit: int | None = None,
    max_line_chars: int | None = None,
    encoding: str | None = None,
) -> FileRead:
    """Shows you a file, some of its lines, or a picture on your next turn.

    Opening the same lines again replaces their view.

    Args:
        path: Relative to the workspace, or absolute.
        offset: The first line, counting from 1.
        limit: The most lines to show.
        max_line_chars: Cuts longer lines, in the view only.
        encoding: The file's encoding, if it was guessed wrongly.

    Returns:
        What `files.read_file` gives for those lines.

    Raises:
        not-found: There is no such file.
        denied: The path is out of your reach.
        limit-exceeded: The lines take over 65,536 bytes.
    """
    if max_line_chars is not None and not 0 < max_line_chars <= MAX_TEXT_VIEW_BYTES:
        bounds = f"from 1 to {MAX_TEXT_VIEW_BYTES}, not {max_line_chars}"
        raise ApiError("invalid-argument", f"`max_line_chars` must be {bounds}")
    file, picture = read_for(caller, path, offset, limit, encoding)
    heading, region, body = f"File: {_one_line(file.path)}", "", file.contents
    if picture:
        file = evolve(file, shown=True, note="")
        body = f"A picture ({picture.media_type}, {file.size_bytes} bytes)."
    elif not file.last_line:
        body = caller.respell(file.note) if file.size_bytes else ""
        # A page past the end is not the whole file, and must not replace a view of that.
        region = "none" if file.total_lines else ""
    else:
        if max_line_chars is not None:
            body = "\n".join(_cut(line, max_line_chars) for line in body.split("\n"))
        advice = "; narrow it with `offset` and `limit`, or cut long lines with `max_line_chars`"
        check_size("the view", body, MAX_TEXT_VIEW_BYTES, advice)
        lines = f"{file.first_line}-{file.last_line}"
        heading += f":{lines} of {file.total_lines} lines"
        region = "" if lines == f"1-{file.total_lines}" else lines
    caller.window.open(Message(heading, body, Band.FILE, file.path, region, picture))
    return evolve(file, note=caller.respell(file.note))


@toolbox.operation()
def open_docs_view(caller: Caller, target: Annotated[str, NAMES_FUNCTION]) -> None:
    """Shows you the documentation of a function, type or module on your next turn.

    Args:
        target: A search hit's key, or a bare name.

    Raises:
        not-found: Nothing that you can use has that name.
    """
    caller.open_pages(entries_named(caller.language.docs, target))


@toolbox.operation("agent-managed-context")
def close(caller: Caller, selector: str) -> int:
    """Closes every file, text and search view under a selector, which frees its room.

    Args:
        selector: A file's path, which closes all of its pages, or a view's label.

    Returns:
        How many views closed, possibly none.

    Raises:
        invalid-argument: The selector is empty.
    """
    if not selector:
        raise ApiError("invalid-argument", "the selector is empty")
    wanted = {(band, selector) for band in (Band.FILE, Band.TEXT, Band.SEARCH)}
    with suppress(ApiError):
        wanted.add((Band.FILE, reach(caller, selector).name))
    return caller.window.close(lambda band, open_: (band, open_) in wanted)


def _cut(line: str, limit: int) -> str:
    text = line.removesuffix("\r")
    return cut_line(text, limit) + line[len(text) :]


def _one_line(name: str) -> str:
    return name.replace("\r", "\\r").replace("\n", "\\n")
