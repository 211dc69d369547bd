"""The `files` module: reading, searching and changing the workspace."""

from __future__ import annotations

from pathlib import Path

from gg_core import Caller, Toolbox, hookimpl
from gg_core.plugins.files.operations import toolbox


@hookimpl
def gg_register_operations() -> list[Toolbox]:
    return [toolbox]


@hookimpl
def gg_readable_folders(caller: Caller) -> list[Path]:
    return [caller.workspace] if "files.read_file" in caller.agent.grant else []
