"""Gives an agent a project's `AGENTS.md` files. They are text for the model, and grant nothing."""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from gg_core import Band, Caller, Message, RunContext, hookimpl
from gg_core.arm import Json
from gg_core.plugins.instructions.reading import instructions_in
from gg_core.plugins.workspace.enclosing import enclosing_repository
from gg_core.plugins.workspace.generated import is_generated
from gg_core.plugins.workspace.paths import Place

# The operations that show or change a file, each with the arguments that name it.
_PATH_ARGUMENTS = {
    "views.open_file": ("path",),
    "files.write_file": ("path",),
    "files.edit_file": ("path",),
    "files.delete_file": ("path",),
    "files.copy_file": ("destination",),
    "files.move_file": ("source", "destination"),
}
_COMMAND_WORD = re.compile(r""""([^"\n]*)"|'([^'\n]*)'|([^\s"'`;&|<>()=]+)""")
MAX_COMMAND_WORDS = 500


class _Project:
    def __init__(self, run: RunContext) -> None:
        self.root = enclosing_repository(run.workspace) or run.workspace
        self._warn_once = functools.cache(functools.partial(run.recorder.log, "warn"))

    def read(self, caller: Caller, top: Path, bottom: Path) -> Iterator[tuple[str, str]]:
        """Yields the relative path and the text of each file from `top` down to `bottom`."""
        for folder in (*reversed(bottom.parents), bottom):
            if folder.is_relative_to(top):
                for path, text in instructions_in(caller, folder, self.root, self._warn_once):
                    yield os.path.relpath(path, caller.workspace), text


@hookimpl
def gg_task_sections(caller: Caller) -> Iterator[str]:
    project = caller.run.instance(_Project)
    for name, text in project.read(caller, project.root, caller.workspace):
        whose = "repository" if name.startswith("../") else "workspace"
        yield f"The {whose}'s {name} says:\n\n{text}"


@hookimpl
def gg_after_call(caller: Caller, operation: str, arguments: Mapping[str, Json]) -> None:
    """A subfolder's instructions arrive when a call first shows, changes or names a path in it."""
    if operation in ("shell.run", "shell.start"):
        folders = _folders_named_in(arguments["command"], caller.workspace)
    else:
        paths = (arguments[key] for key in _PATH_ARGUMENTS.get(operation, ()))
        folders = (Path(os.path.normpath(caller.workspace / path)).parent for path in paths)
    for folder in dict.fromkeys(folders):
        if caller.workspace in folder.parents:
            _show_instructions(caller, folder)


def _folders_named_in(command: str, workspace: Path) -> Iterator[Path]:
    """Yields the folder of each word that may be a path, and follows `cd`. It runs nothing."""
    current, previous = workspace, ""
    for word in map("".join, _COMMAND_WORD.findall(command)[:MAX_COMMAND_WORDS]):
        path = Path(os.path.normpath(current / word))
        folder = path if os.path.isdir(path) else path.parent
        if os.path.isdir(folder):
            yield folder
            current = folder if previous == "cd" else current
        previous = word


def _show_instructions(caller: Caller, folder: Path) -> None:
    parts = folder.relative_to(caller.workspace).parts
    found = list(caller.run.instance(_Project).read(caller, caller.workspace / parts[0], folder))
    if found and not _in_dependency(caller.workspace, parts):
        for name, text in found:
            heading = f"Instructions: {' '.join(name.splitlines())}"
            body = f"These apply to the files beneath their folder.\n\n{text}"
            caller.window.open(Message(heading, body, Band.SKILLS, heading), only_if_changed=True)


def _in_dependency(workspace: Path, parts: tuple[str, ...]) -> bool:
    """Says whether a folder lies in a dependency, whose instructions are for its own developers."""
    for depth in range(1, len(parts) + 1):
        with suppress(OSError):
            names = os.listdir(workspace.joinpath(*parts[:depth]))
            if is_generated(Place(workspace, parts[:depth], ""), names):
                return True
    return False
