"""Finds the repository of which a workspace is a subfolder."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from gg_core.host import within


def enclosing_repository(workspace: Path) -> Path | None:
    """Returns the root of the repository above a workspace that has no `.git` of its own.

    A repository at or above the home folder or /tmp holds far more than one project, and so does
    not count. Nor does one that belongs to somebody else, which git itself would refuse.
    """
    if os.path.lexists(workspace / ".git"):
        return None
    shared = {os.path.realpath(each) for each in (Path.home(), "/tmp", tempfile.gettempdir())}
    for folder in workspace.parents:
        if any(within(each, [folder]) for each in shared):
            return None
        if os.path.isfile(git := folder / ".git") or os.path.isfile(git / "HEAD"):
            return folder if git.stat().st_uid in (os.geteuid(), workspace.stat().st_uid) else None
    return None
