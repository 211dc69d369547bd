"""Decides where a link or an import may lead, in the files that gg reads without being asked."""

from __future__ import annotations

import os
import re
from pathlib import Path

from gg_core import ApiError, Caller
from gg_core.plugins.workspace.paths import Place, locate

_READ_FILE = "files.read_file"
_MEANT_FOR_AGENTS = re.compile(r"(agents|claude)\.md|(skill|on[-_]use)\.\w+", re.IGNORECASE)
# Other tools keep their instructions in files such as `.cursorrules`.
_PROSE = re.compile(r".*\.(md[cx]?|markdown)|\.\w*rules", re.IGNORECASE)


def locate_for_model(caller: Caller, root: Path, path: Path, *, imported: bool = False) -> Place:
    """Finds an instruction file, or a file of a skill, that a project or an agent may have written.

    A link or an import must not send the model a file such as `.env`, nor one that the agent
    is not allowed to read.

    Raises:
        ApiError: The path leads outside `root`, or to a file that must not be sent.
    """
    place = locate(root, str(path))
    real = root.joinpath(*place.parts)
    if (real == path and not imported) or _MEANT_FOR_AGENTS.fullmatch(real.name):
        return place
    name = os.path.relpath(real, caller.workspace)
    is_code = path.suffix.lower() != ".md" and real.suffix == path.suffix
    if not (is_code or _PROSE.fullmatch(real.name)):
        raise ApiError("denied", f"it leads to {name}, which is another kind of file")
    if _READ_FILE not in caller.agent.grant:
        raise ApiError("denied", f"it leads to {name}, and the agent may not read files")
    caller.run.hooks.call(
        "gg_before_call", caller=caller, operation=_READ_FILE, arguments={"path": name}
    )
    return place
