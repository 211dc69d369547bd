"""The checks and the table that a run starts from."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from gg_core.host.folders import cache_folder, config_folder, state_folder
from gg_core.membrane.table import BoundModule, Table
from gg_core.membrane.values import well_formed
from gg_core.operations.describing import Describer
from gg_core.operations.toolbox import Toolbox
from gg_core.schema.failures import LaunchError

Tool: TypeAlias = Callable[..., Any] | Toolbox

_MODULE_ID = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")


def checked_workspace(path: str | Path) -> Path:
    workspace = Path(path).resolve()
    if not workspace.is_dir():
        cause = "is not a folder" if workspace.exists() else "does not exist"
        raise LaunchError(f"the workspace {path} {cause}")
    if well_formed(str(workspace)) != str(workspace):
        raise LaunchError(f"the path of the workspace {workspace} is not valid UTF-8")
    own = {"cache": cache_folder(), "state": state_folder(), "configuration": config_folder()}
    for name, folder in own.items():
        if folder.is_relative_to(workspace) or workspace.is_relative_to(folder):
            raise LaunchError(
                f"the workspace {workspace} overlaps gg's {name} folder, {folder}, which an agent "
                "must not be able to write. Name a project's own folder with --workspace."
            )
    return workspace


def build_table(registered: Iterable[Toolbox | BoundModule], tools: Sequence[Tool]) -> Table:
    """Loose functions make up the module `tools`."""
    boxes = [*registered, *(tool for tool in tools if isinstance(tool, Toolbox))]
    if functions := [tool for tool in tools if not isinstance(tool, Toolbox)]:
        names = ", ".join(getattr(function, "__name__", "…") for function in functions[:8])
        brief = f"Tools that the user provides: {names}{', …' * (len(functions) > 8)}."
        boxes.append(Toolbox("tools", brief, functions))
    describer, seen = Describer(), set()
    for box in boxes:
        if isinstance(box, Toolbox):
            box.announce_inputs(describer)
    bound = [box.bind(describer) if isinstance(box, Toolbox) else box for box in boxes]
    for id_ in (each.module.id for each in bound):
        if not _MODULE_ID.fullmatch(id_):
            raise LaunchError(f'the module name "{id_}" must be lower snake case')
        if id_.replace("_", "") in seen or id_ in ("guest", "feedback"):
            raise LaunchError(f'the module name "{id_}" is taken')
        seen.add(id_.replace("_", ""))
    bought = [{op.capability for op in each.module.operations} for each in bound]
    for index, each in enumerate(bound):
        # Holding such a module would buy another's operations too.
        named = {each.module.id} & bought[index] if not each.module.builtin else set()
        if any(named & other for other in (*bought[:index], *bought[index + 1 :])):
            raise LaunchError(f'the module name "{each.module.id}" is taken by a capability')
    return Table(each for each in bound if each.module.operations)
