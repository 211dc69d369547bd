"""Compiles programs and code modules."""

from __future__ import annotations

import functools
import json
from pathlib import Path

from gg_arm_typescript.daemon import PROGRAM, compile_file
from gg_arm_typescript.diagnostics import read_rejection
from gg_arm_typescript.sdk import BINDINGS, INDEX
from gg_core.arm import CodeModule, Executable, Host, Program, Rejection, Sdk
from gg_guest_js import build_executable

ENTRY = "program.js"
BINDER = Path(__file__).parent / "runtime/binder.js"


def specifier(module: CodeModule) -> str:
    return f"lib/{module.name}"


def prepare_program(program: Program, sdk: Sdk, host: Host) -> Executable | Rejection:
    files = {f"{specifier(module)}.ts": _text(module.path) for module in program.modules}
    compiled = compile_file(PROGRAM, files | {PROGRAM: program.source}, sdk, host)
    if compiled.diagnostics:
        return read_rejection(compiled.diagnostics, program.source)

    scripts, source_maps = {ENTRY: compiled.javascript}, {ENTRY: compiled.source_map}
    for module in program.modules:
        scripts[specifier(module)] = _text(module.folder / "module.js")
        source_maps[specifier(module)] = _text(module.folder / "module.js.map")
    return build_executable(ENTRY, scripts, _sdk_resources(sdk.folder), source_maps=source_maps)


def wrap_module(module: CodeModule, sdk: Sdk, host: Host) -> Rejection | None:
    """Compiles an author's file as it stands, since it is an ES module already."""
    name = f"{specifier(module)}.ts"
    files = {name: _text(module.path), PROGRAM: f'import "{specifier(module)}";'}
    compiled = compile_file(name, files, sdk, host)
    if compiled.diagnostics:
        return read_rejection(compiled.diagnostics, files[name])
    (module.folder / "module.js").write_bytes(compiled.javascript.encode())
    (module.folder / "module.js.map").write_bytes(compiled.source_map.encode())
    return None


def _text(path: Path) -> str:
    return path.read_bytes().decode()


@functools.lru_cache(maxsize=8)
def _sdk_resources(folder: Path) -> dict[str, str]:
    bindings: dict[str, str] = json.loads(_text(folder / BINDINGS))
    return bindings | {"gg": _text(folder / INDEX), "gg/binder.js": _text(BINDER)}
