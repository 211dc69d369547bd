"""What the model reads when its program reaches a limit. It is the same on every arm."""

from __future__ import annotations

import mmap
from collections.abc import Sequence
from pathlib import PurePath

from attrs import evolve

from gg_core.arm.failures import render_backtrace
from gg_core.arm.messages import Program
from gg_core.host.trimming import trim
from gg_core.schema.execution import Frame, Limits
from gg_core.schema.failures import ErrorType, Failure, InternalError


def timed_out(stderr: str, frames: Sequence[Frame], program: Program, limits: Limits) -> Failure:
    """Describes a timeout with the authors' frames only, since a library's would say nothing."""
    files = {program.path.name, *(module.path.name for module in program.modules)}
    named = (evolve(frame, file=PurePath(frame.file or "").name) for frame in frames)
    places, line = render_backtrace([f for f in named if f.file in files and f.line], program)
    stopped = f"The program was stopped at its time limit of {limits.timeout_secs:g} s."
    return Failure(
        ErrorType.TIMEOUT, "\n".join([trim(stderr), stopped, *places]).lstrip("\n"), line
    )


def out_of_disk(limits: Limits) -> Failure:
    size = limits.max_temporary_bytes >> 20
    return Failure(ErrorType.TRAP, f"The program took /tmp past its limit of {size:,} MiB.")


def out_of_memory(failure: Failure, limits: Limits) -> Failure:
    """Adds the limit to a failed allocation, or raises if the machine itself lacked the memory."""
    try:
        mmap.mmap(-1, limits.max_memory_bytes, mmap.MAP_PRIVATE).close()
    except OSError as error:
        raise InternalError(f"this machine cannot give a program its memory: {error}") from None
    cap = f"The program reached its memory limit of {limits.max_memory_bytes >> 20} MiB."
    return evolve(failure, text=f"{failure.text}\n{cap}".lstrip("\n"))
