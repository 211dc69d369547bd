"""Hands programs and code modules to the guest, which is the only thing that ever parses them."""

from __future__ import annotations

import functools
import json
from collections import ChainMap
from collections.abc import Mapping
from pathlib import Path

from gg_arm_python import failure, toolchain
from gg_arm_python.sdk import DECLARATIONS
from gg_core.arm import CodeModule, Executable, Host, Program, Rejection, Sdk


def prepare_program(program: Program, sdk: Sdk, host: Host) -> Executable | Rejection:
    source = program.source
    # The guest compiles a program as it starts it, so a separate check would double a turn's cost.
    if program.check_only and (rejection := _check(program.path.name, source, sdk, host)):
        return rejection
    files = {module.path.name: module.path.read_bytes().decode() for module in program.modules}
    if files:
        files["lib"] = " ".join(files)
    files[program.path.name] = source
    return Executable(toolchain.guest(sdk), ChainMap(files, _declarations(sdk.folder)))


def wrap_module(module: CodeModule, sdk: Sdk, host: Host) -> Rejection | None:
    """Checks a module. It needs no wrapper, since `lib.NAME` is the author's own text."""
    return _check(module.path.name, module.path.read_bytes().decode(), sdk, host)


def tool(action: str, files: Mapping[str, str], sdk: Sdk) -> Executable:
    resources = {f"tool/{path}": source for path, source in files.items()}
    resources["tool"] = json.dumps({"action": action, "files": list(files)})
    return Executable(toolchain.guest(sdk), resources)


def _check(path: str, source: str, sdk: Sdk, host: Host) -> Rejection | None:
    execution = host.execute(tool("check", {path: source}, sdk))
    if not execution.failed:
        return None
    rendered = failure.render_failure(execution)
    return Rejection(rendered.text, rendered.line)


@functools.lru_cache(8)
def _declarations(folder: Path) -> dict[str, str]:
    declarations: dict[str, str] = json.loads((folder / DECLARATIONS).read_bytes())
    return declarations
