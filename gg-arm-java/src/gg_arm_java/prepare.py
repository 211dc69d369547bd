"""Compiling the SDK, a code module or a program."""

from __future__ import annotations

import functools
import json
from pathlib import Path

from gg_arm_java import daemon, toolchain
from gg_arm_java.classes import (
    CLASS_FILES,
    TRANSLATED,
    Resources,
    TranslatedClass,
    open_archive,
    save_unit,
)
from gg_core.arm import (
    CodeModule,
    Diagnostics,
    Executable,
    Host,
    InternalError,
    Program,
    Rejection,
    Sdk,
    cached,
    pascal,
    trim,
)
from gg_guest_js import build_executable

JAVAC = Diagnostics("javac", r"^(?P<file>[^\s:]+):(?P<line>\d+): error")
PUBLIC = 1
WRAPPED = "wrapped.txt"
RUNTIME = toolchain.PACKAGE / "runtime"


def sdk_sources(sdk: Sdk) -> dict[str, str]:
    files = sorted(sdk.folder.rglob("*.java"))
    return {file.relative_to(sdk.folder).as_posix(): _text(file) for file in files}


def compiled_sdk(sdk: Sdk, host: Host) -> Path:
    def build(folder: Path) -> None:
        reply = daemon.ask(host, "sdk", sdk_sources(sdk))
        if "rejection" in reply:
            raise InternalError(f"the Java SDK does not compile:\n{trim(reply['rejection'])}")
        save_unit(folder, reply)

    return cached("java-sdk", sdk.digest, build)


def wrap_module(module: CodeModule, sdk: Sdk, host: Host) -> Rejection | None:
    sources = {module.path.name: _text(module.path)}
    units = [compiled_sdk(sdk, host) / CLASS_FILES]
    reply = daemon.ask(host, "module", sources, units, pascal(module.name))
    if "rejection" in reply:
        return JAVAC.reject(reply["rejection"], module.path.name)
    if not any(each["header"]["flags"] & PUBLIC for each in reply["classes"].values()):
        return Rejection(f"{module.path.name}:1: error: a code module's class must be public", 1)
    save_unit(module.folder, reply)
    (module.folder / WRAPPED).write_bytes(reply["source"].encode())
    return None


def prepare_program(program: Program, sdk: Sdk, host: Host) -> Executable | Rejection:
    folders = [compiled_sdk(sdk, host), *(module.folder for module in program.modules)]
    sources = {program.path.name: _text(program.path)}
    reply = daemon.ask(host, "program", sources, [folder / CLASS_FILES for folder in folders])
    if "rejection" in reply:
        return JAVAC.reject(reply["rejection"], program.path.name)
    own = {name: TranslatedClass.of(each) for name, each in reply["classes"].items()}
    library = open_archive(toolchain.install(host).library)
    classes = Resources([library, own, *(open_archive(folder / TRANSLATED) for folder in folders)])
    entry_point = {"java/entry-point": json.dumps(reply["entryPoint"])}
    return build_executable("java/main.js", classes, _runtime(), entry_point)


def _text(path: Path) -> str:
    return path.read_bytes().decode("utf-8-sig")


@functools.cache
def _runtime() -> dict[str, str]:
    files = RUNTIME.rglob("*.js")
    return {f"java/{file.relative_to(RUNTIME).as_posix()}": _text(file) for file in files}
