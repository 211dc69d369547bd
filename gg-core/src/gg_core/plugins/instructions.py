"""Adds the workspace's instruction file to the task."""

from __future__ import annotations

from collections.abc import Iterator

from gg_core import MAX_TEXT_VIEW_BYTES, ApiError, Caller, hookimpl
from gg_core.plugins.workspace.reading import read

INSTRUCTIONS_FILE = "AGENTS.md"


@hookimpl
def gg_task_sections(caller: Caller) -> Iterator[str]:
    """The file is read under the workspace's rules, and grants nothing."""
    try:
        file, _ = read(caller.workspace, INSTRUCTIONS_FILE, None, None)
    except ApiError as error:
        if error.code != "not-found":
            caller.run.recorder.log("warn", f"{INSTRUCTIONS_FILE} was left out: {error.message}")
        return
    text = file.contents.replace("\r\n", "\n").strip()
    if len(text) > MAX_TEXT_VIEW_BYTES:
        dropped = len(text) - MAX_TEXT_VIEW_BYTES
        text = f"{text[:MAX_TEXT_VIEW_BYTES]}\n… and {dropped} more characters"
    if text:
        yield f"The workspace's {INSTRUCTIONS_FILE} says:\n\n{text}"
