"""Compiles the SDK, code modules and programs."""

from __future__ import annotations

import json
import re
from pathlib import Path

from attrs import evolve

from gg_arm_java import jvm
from gg_arm_kotlin import toolchain
from gg_arm_kotlin.daemon import POOL
from gg_arm_kotlin.naming import NAMING
from gg_core.arm import (
    CodeModule,
    Diagnostics,
    Executable,
    Host,
    InternalError,
    Json,
    Program,
    Rejection,
    Sdk,
    cached,
    digest,
    trim,
)

KOTLINC = Diagnostics("kotlinc", r"^(?P<file>[^\s:]+):(?P<line>\d+)(:\d+)?: error")
MISSING_PACKAGE = re.compile(
    r"error: unresolved reference '([a-z]\w*)'\.\nimport (?P<package>(\w+\.)*\1(\.[a-z]\w*)*)\."
)
COMMENTS = r"(?:\s|//[^\n]*|/\*.*?\*/)*+"
# A file's annotations must come before its package.
FILE_ANNOTATIONS = re.compile(rf"(?:{COMMENTS}@file:[^\n]*\n)*+", re.DOTALL)
PACKAGE_LINE = re.compile(rf"{COMMENTS}package\b", re.DOTALL)
DOCUMENTATION = "documentation.json"


def compiled_sdk(sdk: Sdk, host: Host) -> Path:
    def build(folder: Path) -> None:
        sources = {file.name: jvm.read_source(file) for file in sorted(sdk.folder.glob("*.kt"))}
        reply = POOL.request(host, "library", sources, argument="gg")
        if "rejection" in reply:
            raise InternalError(f"the Kotlin SDK does not compile:\n{trim(reply['rejection'])}")
        _save(folder, reply)

    return cached("kotlin-sdk", digest(sdk.digest, toolchain.toolchain_key()), build)


def wrap_module(module: CodeModule, sdk: Sdk, host: Host) -> Rejection | None:
    sources = {module.path.name: _in_package(jvm.read_source(module.path), module.name)}
    reply = POOL.request(host, "library", sources, [compiled_sdk(sdk, host)], f"lib_{module.name}")
    if errors := reply.get("rejection"):
        return KOTLINC.reject(errors, module.path.name)
    _save(module.folder, reply)
    return None


def prepare_program(program: Program, sdk: Sdk, host: Host) -> Executable | Rejection:
    units = [compiled_sdk(sdk, host), *(module.folder for module in program.modules)]
    sources = {program.path.name: jvm.read_source(program.path)}
    reply = POOL.request(host, "program", sources, units, "main")
    if errors := reply.get("rejection"):
        refusals = jvm.find_refusals(errors, MISSING_PACKAGE)
        return evolve(KOTLINC.reject(errors, program.path.name), refusals=refusals)
    return jvm.link_program(reply, units, host, [toolchain.install(host).translated_library])


def _in_package(source: str, name: str) -> str:
    """Puts a module that declares no package into `lib.NAME`, adding no line to it."""
    annotations = FILE_ANNOTATIONS.match(source)
    at = annotations.end() if annotations else 0
    if PACKAGE_LINE.match(source, at):
        return source
    package = f"{name}_" if name in NAMING.reserved else name
    return f"{source[:at]}package lib.{package}; {source[at:]}"


def _save(folder: Path, reply: Json) -> None:
    jvm.save_unit(folder, reply)
    (folder / DOCUMENTATION).write_text(json.dumps(reply["documentation"]))
