"""Scripted replies for an agent that calls tools: a JSON file of calls for each reply."""

from __future__ import annotations

import json
from pathlib import Path

from attrs import evolve

from gg_core import LaunchError, Reply, RunContext, Script, Submission
from gg_core.plugins.scripts import read_script, replies_used

_SHAPE = 'a list of calls, such as [{"tool": "files_tree", "arguments": {"depth": 1}}]'


def connect_script(run: RunContext, name: str, folder: str) -> Script:
    replies = []
    for number, reply in enumerate(read_script(Path(folder), [".json"]), 1):
        try:
            replies.append(_with_calls(reply))
        except (ValueError, RecursionError) as error:
            raise LaunchError(
                f"cannot read reply {number} of the script {folder}: {error}"
            ) from None
    return Script(replies, used=replies_used(run, name))


def _with_calls(reply: Reply) -> Reply:
    (file,) = reply.submissions
    calls = json.loads(file.program or "")
    if not isinstance(calls, list):
        raise ValueError(f"it must be {_SHAPE}")
    submissions = []
    for number, call in enumerate(calls, 1):
        match call:
            case {"tool": str(tool), **rest} if rest.keys() <= {"arguments"}:
                arguments = json.dumps(rest.get("arguments", {}), ensure_ascii=False)
                submissions.append(Submission(f"{file.id}_{number}", None, tool, arguments))
            case _:
                raise ValueError(f"it must be {_SHAPE}")
    return evolve(reply, submissions=tuple(submissions))
