"""The `files` module: reading, searching and changing the workspace."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

from gg_core import Caller, Toolbox, hookimpl
from gg_core.plugins.files.operations import toolbox
from gg_core.plugins.workspace import versions
from gg_core.plugins.workspace.enclosing import enclosing_repository


@hookimpl
def gg_register_operations() -> list[Toolbox]:
    return [toolbox]


@hookimpl
def gg_readable_folders(caller: Caller) -> Iterator[Path]:
    if "files.read_file" in caller.agent.grant:
        yield caller.workspace
        if repository := enclosing_repository(caller.workspace):
            yield repository


@hookimpl(trylast=True)
def gg_before_call(caller: Caller, operation: str, arguments: Mapping[str, object]) -> None:
    if operation == "shell.run":
        versions.before_command(caller, str(arguments["command"]))


@hookimpl
def gg_after_call(caller: Caller, operation: str) -> None:
    if operation == "shell.run":
        versions.after_command(caller)
