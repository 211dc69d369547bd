"""Notes where a repository's refs point, so that the user can find what a run has moved."""

from __future__ import annotations

import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from gg_core.plugins.workspace.enclosing import enclosing_repository

_STASH = "refs/stash"


def read_refs(workspace: Path) -> dict[str, str]:
    if not ((workspace / ".git").exists() or enclosing_repository(workspace)):
        return {}
    lines = (line.split(" ", 1) for line in _git(workspace, "show-ref", "--head"))
    refs = {name: commit for commit, name in lines if not name.startswith("refs/gg/")}
    if refs.pop(_STASH, None):
        # A stash's number changes whenever another is pushed.
        stashes = _git(workspace, "rev-list", "--walk-reflogs", _STASH)
        refs |= {f"the stash {commit[:12]}": commit for commit in stashes}
    return refs


def moved_refs(workspace: Path, before: Mapping[str, str] | None) -> dict[str, str]:
    """Returns where each ref was that now points elsewhere, or has gone."""
    now = read_refs(workspace) if before else {}
    return {name: commit for name, commit in (before or {}).items() if now.get(name) != commit}


def _git(workspace: Path, *arguments: str) -> list[str]:
    with suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(
            ["git", "-C", workspace, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=30,
            check=True,
        )
        return done.stdout.decode(errors="replace").splitlines()
    return []
