"""Reads the instruction files of one folder of a project."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from gg_core import MAX_TEXT_VIEW_BYTES, ApiError, Caller
from gg_core.plugins.workspace.linking import locate_for_model
from gg_core.plugins.workspace.reading import FileKind, read

AGENTS, CLAUDE = "AGENTS.md", ("CLAUDE.md", ".claude/CLAUDE.md")
MAX_FILES = 20

_CODE = re.compile(r"(?s)```.*?```|`[^`\n]*`")
_IMPORT = re.compile(r"(?<!\S)@([\w.~/-]+\.md)\b")


def instructions_in(
    caller: Caller, folder: Path, root: Path, warn: Callable[[str], None]
) -> Iterator[tuple[Path, str]]:
    """Yields a folder's files with their texts, and then those that they import with `@path.md`.

    Nothing outside `root` is read, so a project cannot have the user's files sent to a model.
    """
    agents = folder / AGENTS
    claude = next((folder / name for name in CLAUDE if os.path.lexists(folder / name)), None)
    first = agents if os.path.lexists(agents) else claude
    waiting = [first] if first else []
    seen: set[str] = set()
    texts: set[str] = set()
    while waiting:
        path = waiting.pop(0)
        if (real := os.path.realpath(path)) in seen:
            continue
        if len(seen) == MAX_FILES:
            warn(
                f"{path} is left out, since {folder} already has {MAX_FILES} files of instructions"
            )
            continue
        seen.add(real)
        text = _text(caller, path, root, warn, imported=path not in (agents, claude))
        if text and text not in texts:
            texts.add(text)
            yield path, text
        if path == agents and claude and (claude.name in text or not text):
            waiting.append(claude)
        names = _IMPORT.findall(_CODE.sub("", text))
        waiting += (Path(os.path.normpath(path.parent / os.path.expanduser(n))) for n in names)
    if claude and os.path.realpath(claude) not in seen:
        text = _text(caller, claude, root, warn, imported=False)
        if text not in texts and len(text.replace(f"@{AGENTS}", "").strip()) > 200:
            warn(f"{claude} is left out, since the {AGENTS} beside it does not point to it")


def _text(
    caller: Caller, path: Path, root: Path, warn: Callable[[str], None], *, imported: bool
) -> str:
    try:
        place = locate_for_model(caller, root, path, imported=imported)
        file, _ = read(root, "/".join(place.parts), None, None)
    except ApiError as error:
        warn(f"{path} is left out: {error.message}")
        return ""
    if file.kind is not FileKind.TEXT:
        warn(f"{path} is left out, since it is not text")
    text = re.sub(r"\r\n?", "\n", file.contents).strip()
    if (dropped := len(text) - MAX_TEXT_VIEW_BYTES) > 0:
        warn(f"the last {dropped:,} characters of {path} are left out")
        return f"{text[:MAX_TEXT_VIEW_BYTES]}\n… and {dropped} more characters"
    return text
