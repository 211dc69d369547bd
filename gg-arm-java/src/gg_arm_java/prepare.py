"""Compiles the SDK, code modules and programs."""

from __future__ import annotations

import re
from pathlib import Path

from attrs import evolve

from gg_arm_java.classes import save_unit
from gg_arm_java.daemon import POOL, read_source
from gg_arm_java.diagnostics import find_refusals
from gg_arm_java.running import link_program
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

JAVAC = Diagnostics("javac", r"^(?P<file>[^\s:]+):(?P<line>\d+): error")
MISSING_PACKAGE = re.compile(r"error: package (?P<package>[a-z][\w.]*) (does not exist|is not vis)")
PUBLIC = 1
WRAPPED = "wrapped.txt"


def sdk_sources(sdk: Sdk) -> dict[str, str]:
    files = sorted(sdk.folder.rglob("*.java"))
    return {file.relative_to(sdk.folder).as_posix(): read_source(file) for file in files}


def compiled_sdk(sdk: Sdk, host: Host) -> Path:
    def build(folder: Path) -> None:
        reply = POOL.request(host, "sdk", sdk_sources(sdk))
        if "rejection" in reply:
            raise InternalError(f"the Java SDK does not compile:\n{trim(reply['rejection'])}")
        save_unit(folder, reply)

    return cached("java-sdk", sdk.digest, build)


def wrap_module(module: CodeModule, sdk: Sdk, host: Host) -> Rejection | None:
    sources = {module.path.name: read_source(module.path)}
    units = [compiled_sdk(sdk, host)]
    reply = POOL.request(host, "module", sources, units, pascal(module.name))
    if "rejection" in reply:
        return JAVAC.reject(reply["rejection"], module.path.name)
    if not any(each["header"]["flags"] & PUBLIC for each in reply["classes"].values()):
        return Rejection(f"{module.path.name}:1: error: a code module's class must be public", 1)
    save_unit(module.folder, reply)
    (module.folder / WRAPPED).write_bytes(reply["source"].encode())
    return None


def prepare_program(program: Program, sdk: Sdk, host: Host) -> Executable | Rejection:
    units = [compiled_sdk(sdk, host), *(module.folder for module in program.modules)]
    reply = POOL.request(host, "program", {program.path.name: read_source(program.path)}, units)
    if errors := reply.get("rejection"):
        refusals = find_refusals(errors, MISSING_PACKAGE)
        return evolve(JAVAC.reject(errors, program.path.name), refusals=refusals)
    return link_program(reply, units, host)
