"""The `files` module: reading, searching and changing the workspace."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

from gg_core import Caller, RunContext, Toolbox, hookimpl
from gg_core.plugins.files.operations import toolbox
from gg_core.plugins.workspace import versions
from gg_core.plugins.workspace.enclosing import enclosing_repository


class _Repository:
    def __init__(self, run: RunContext) -> None:
        self.root = enclosing_repository(run.workspace)


@hookimpl
def gg_register_operations() -> list[Toolbox]:
    return [toolbox]


@hookimpl
def gg_readable_folders(caller: Caller) -> Iterator[Path]:
    if "files.read_file" in caller.agent.grant:
        yield caller.workspace
        if repository := caller.run.instance(_Repository).root:
            yield repository


@hookimpl(trylast=True)
def gg_before_call(caller: Caller, operation: str, arguments: Mapping[str, object]) -> None:
    if operation == "shell.run":
        versions.before_command(caller, str(arguments["command"]))


@hookimpl
def gg_after_call(caller: Caller, operation: str) -> None:
    if operation == "shell.run":
        versions.after_command(caller)
