"""Gives an agent a project's `AGENTS.md` files. They are text for the model, and grant nothing."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from gg_core import Band, Caller, Message, RunContext, hookimpl
from gg_core.arm import Json
from gg_core.plugins.instructions.reading import instructions_in
from gg_core.plugins.workspace.enclosing import enclosing_repository
from gg_core.plugins.workspace.generated import is_generated
from gg_core.plugins.workspace.paths import Place

# The operations that show or change a file, each with the arguments that name it.
_TOUCHING = {
    "views.open_file": ("path",),
    "files.write_file": ("path",),
    "files.edit_file": ("path",),
    "files.delete_file": ("path",),
    "files.copy_file": ("destination",),
    "files.move_file": ("source", "destination"),
}


class _Project:
    def __init__(self, run: RunContext) -> None:
        self.root = enclosing_repository(run.workspace) or run.workspace
        self._run = run
        self._warned: set[str] = set()

    def read(self, top: Path, bottom: Path) -> Iterator[tuple[str, str]]:
        """Yields each file in the folders from `top` down to `bottom`, by its relative path."""
        for folder in (*reversed(bottom.parents), bottom):
            if folder.is_relative_to(top):
                for path, text in instructions_in(folder, self.root, self._warn):
                    yield os.path.relpath(path, self._run.workspace), text

    def _warn(self, text: str) -> None:
        if text not in self._warned:
            self._warned.add(text)
            self._run.recorder.log("warn", text)


@hookimpl
def gg_task_sections(caller: Caller) -> Iterator[str]:
    project = caller.run.instance(_Project)
    for name, text in project.read(project.root, caller.workspace):
        whose = "repository" if name.startswith("../") else "workspace"
        yield f"The {whose}'s {name} says:\n\n{text}"


@hookimpl
def gg_after_call(caller: Caller, operation: str, arguments: Mapping[str, Json]) -> None:
    """A subfolder's instructions arrive when a file beneath it is first shown or changed."""
    for key in _TOUCHING.get(operation, ()):
        folder = Path(os.path.normpath(caller.workspace / arguments[key])).parent
        if caller.workspace not in folder.parents:
            continue
        parts = folder.relative_to(caller.workspace).parts
        found = list(caller.run.instance(_Project).read(caller.workspace / parts[0], folder))
        for name, text in () if found and _in_dependency(caller.workspace, parts) else found:
            heading = f"Instructions: {' '.join(name.splitlines())}"
            body = f"These apply to the files beneath their folder.\n\n{text}"
            caller.window.open(Message(heading, body, Band.SKILLS, heading), only_if_changed=True)


def _in_dependency(workspace: Path, parts: tuple[str, ...]) -> bool:
    """A dependency's instructions are for its own developers."""
    places = (Place(workspace, parts[: depth + 1], "") for depth in range(len(parts)))
    existing = (each for each in places if workspace.joinpath(*each.parts).is_dir())
    return any(is_generated(each, os.listdir(workspace.joinpath(*each.parts))) for each in existing)
