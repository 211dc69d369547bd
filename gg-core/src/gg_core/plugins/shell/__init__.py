"""The `shell` module: confined commands."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from gg_core import Caller, Problem, PromptSection, RunContext, Toolbox, hookimpl
from gg_core.host import AGENT_FOLDERS, proven_bubblewrap
from gg_core.plugins.shell.operations import toolbox
from gg_core.plugins.shell.permissions import Permissions


@hookimpl
def gg_register_operations(run: RunContext) -> list[Toolbox]:
    AGENT_FOLDERS.update((run.workspace, *map(Path, run.config.shell.write)))
    return [toolbox]


@hookimpl
def gg_check_config(run: RunContext) -> Iterator[Problem]:
    for key, paths in (("read", run.config.shell.read), ("write", run.config.shell.write)):
        for index, path in enumerate(paths):
            if not os.path.exists(path):
                yield f"shell.{key}[{index}]", f'"{path}" does not exist'
    limits = {
        "maxMemoryBytes": run.config.shell.max_memory_bytes,
        "maxProcesses": run.config.shell.max_processes,
        "maxDiskBytes": run.config.shell.max_disk_bytes,
    }
    for key, limit in limits.items():
        if limit is not None and limit < 1:
            yield f"shell.{key}", f"must be greater than zero, not {limit}"


@hookimpl
def gg_prepare_work(run: RunContext, operations: frozenset[str]) -> None:
    if operations & {"shell.run", "shell.start"} and not run.options.unconfined:
        proven_bubblewrap()


@hookimpl
def gg_prompt_sections(caller: Caller) -> Iterator[PromptSection]:
    if caller.agent.holds_module("shell"):
        yield PromptSection(caller.run.instance(Permissions).describe())
