"""Names the gg call that does what a program tried in its language's own way, and was refused."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from gg_core import Caller, hookimpl
from gg_core.arm import Refusal

# For each kind of refusal: what the sandbox lacks, the operation that does the job, and the advice.
_NOTICES = {
    "write": (
        "A write{} was refused. A program's own file calls can change only /tmp.",
        "files.write_file",
        "Write to the workspace with `{}`.",
    ),
    "process": ("A program cannot start another process{}.", "shell.run", "Use `{}`."),
    "network": (
        "A program cannot use the network{}.",
        "shell.run",
        "Run a command with `{}`, if this run's shell has the network.",
    ),
    "package": (
        "A program cannot use that package{}, and cannot install one.",
        "shell.run",
        "Do without it, or run the workspace's own tools with `{}`.",
    ),
}


@hookimpl
def gg_after_program(caller: Caller, refusals: Sequence[Refusal]) -> Iterator[str]:
    for kind, (problem, operation, advice) in _NOTICES.items():
        if refusal := next((each for each in refusals if each.kind == kind), None):
            quoted = json.dumps(refusal.subject[:200], ensure_ascii=False)
            way = "You hold no call that does this."
            if operation in caller.agent.grant:
                way = advice.format(caller.language.info.naming.call(operation))
            yield f"{problem.format(refusal.subject and f' ({quoted})')} {way}"
