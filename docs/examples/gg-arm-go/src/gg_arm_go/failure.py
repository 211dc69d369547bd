"""Reads the traceback that Go prints as it dies."""

import re

from gg_core import arm

FRAME = re.compile(r"^(.*?)(?:\([^()\n]*\))?\n\t(\S+):(\d+)", re.MULTILINE)
ELIDED = re.compile(r"\.{3}\d+ frames elided\.{3}")
SIGNS = {
    "^fatal error: out of memory": arm.ErrorType.OUT_OF_MEMORY,
    "ApiError: `": arm.ErrorType.API_ERROR,
}


def render_failure(execution: arm.Execution, program: arm.Program) -> arm.Failure:
    said, *stacks = re.split(r"\n(?:goroutine \d+ .*\]|runtime stack):\n", execution.stderr)
    # Go prints the stack that failed first, after the runtime's own if it has one.
    stack = next((each for each in stacks if program.path.name in each), "")
    frames = FRAME.findall(stack)
    shown, counts = arm.fold_frames((f"{f}\n\t{file}:{n}", _origin(file)) for f, file, n in frames)
    ending = arm.read_ending(execution)
    kind = next((kind for sign, kind in SIGNS.items() if re.search(sign, said, re.M)), ending.type)
    parts = [arm.trim(said), "" if stacks else ending.text, *shown, *ELIDED.findall(stack), *counts]
    line = next((int(n) for _, file, n in frames if file == program.path.name), None)
    return arm.Failure(kind, "\n".join(filter(None, parts)), line)


def _origin(file: str) -> arm.FrameOrigin:
    if file.startswith(("gg/", "gg.go", "runtime/", "<")):
        return "external"
    return "library" if "/" in file.removeprefix("lib/") else "author"
