"""Hands programs and code modules to the guest, which is the only thing that parses them."""

from __future__ import annotations

import functools
from collections import ChainMap
from pathlib import Path

from gg_arm_ruby import toolchain
from gg_arm_ruby.failure import render_failure
from gg_core.arm import (
    CodeModule,
    ErrorType,
    Executable,
    Host,
    InternalError,
    Program,
    Rejection,
    Sdk,
)


def prepare_program(program: Program, sdk: Sdk, host: Host) -> Executable | Rejection:
    files = {program.path.name: program.source}
    # The guest compiles a program as it starts it, so a separate check would double a turn's cost.
    if program.check_only and (rejection := _check(program.path.name, program.source, host)):
        return rejection
    files |= {f"lib/{each.path.name}": each.path.read_bytes().decode() for each in program.modules}
    return Executable(toolchain.install(), ChainMap(files, _sdk_files(sdk.folder)))


def wrap_module(module: CodeModule, host: Host) -> Rejection | None:
    """Checks a module. It needs no wrapper, since `require` loads the author's own text."""
    return _check(f"lib/{module.path.name}", module.path.read_bytes().decode(), host)


def _check(file: str, source: str, host: Host) -> Rejection | None:
    execution = host.execute(Executable(toolchain.install(), {"check": file, file: source}))
    if not execution.failed:
        return None
    failure = render_failure(execution)
    if failure.type is not ErrorType.COMPILE_ERROR:
        raise InternalError(f"Ruby could not check {file}:\n{failure.text}")
    return Rejection(failure.text, failure.line)


@functools.lru_cache(8)
def _sdk_files(folder: Path) -> dict[str, str]:
    files = folder.rglob("*.rb")
    return {file.relative_to(folder).as_posix(): file.read_text("utf-8") for file in files}
