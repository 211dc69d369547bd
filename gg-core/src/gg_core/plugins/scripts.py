"""Gives a profile that names a `script` the replies in that folder, in place of a model."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from gg_core import (
    MAIN,
    LaunchError,
    Profile,
    Reply,
    RunContext,
    Script,
    Submission,
    hookimpl,
    read_program,
)


@hookimpl
def gg_connect_model(run: RunContext, name: str, profile: Profile) -> Script | None:
    if not profile.script:
        return None
    extensions = run.hooks.arm(profile.language).info.extensions
    return Script(read_script(Path(profile.script), extensions), used=replies_used(run, name))


def read_script(folder: Path, extensions: Sequence[str]) -> list[Reply]:
    """Returns a reply for each program. A `.md` file of the same stem is the text beside it."""

    def order(path: Path) -> str:
        """By name, with 2 before 10."""
        return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.name)

    programs = [p for p in folder.glob("[!.]*") if p.is_file() and p.suffix.lower() in extensions]
    if not programs:
        raise LaunchError(f"the script {folder} has no {extensions[0]} file")
    replies = []
    for number, path in enumerate(sorted(programs, key=order), 1):
        prose = path.with_suffix(".md")
        text = read_program(prose).replace("\r\n", "\n").strip() if prose.is_file() else ""
        replies.append(Reply(text, (Submission(f"call_{number}", read_program(path)),)))
    return replies


def replies_used(run: RunContext, name: str) -> int:
    """Counts the replies of a profile's script that earlier parts of the run have had."""
    replies = run.recorder.totals.replies
    if name != MAIN:
        return sum(count for (profile, _), count in replies.items() if profile == name)
    sharing = {n for n, each in run.config.agents.items() if not (each.script or each.model)}
    return sum(replies[each, run.options.script] for each in {MAIN, *sharing})
