"""Turns a turn's unified diff into the before and after texts that an editor shows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from acp import schema

_FILE = re.compile(r"(?m)^diff --git ")
_HUNK = re.compile(r"(?m)^@@ .*\n")


def edits(
    diff: str, files: Mapping[str, str], workspace: Path
) -> Iterator[schema.FileEditToolCallContent]:
    """Yields one edit for each hunk. `files` says of each path whether it was added."""
    for part in _FILE.split(diff):
        header, *hunks = _HUNK.split(part)
        path = next((each for each in files if header.startswith(f"a/{each} b/{each}\n")), None)
        if path is None:
            continue
        for hunk in hunks:
            yield schema.FileEditToolCallContent(
                path=str(workspace / path),
                old_text=None if files[path] == "added" else _side(hunk, "-"),
                new_text=_side(hunk, "+"),
            )


def _side(hunk: str, mark: str) -> str:
    return "".join(f"{line[1:]}\n" for line in hunk.split("\n") if line.startswith((" ", mark)))
