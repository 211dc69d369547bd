"""Compiles the SDK, code modules and programs."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from gg_arm_rust import diagnostics, toolchain
from gg_arm_rust.naming import NAMING
from gg_arm_rust.sdk import ROOT
from gg_arm_rust.spelling import CRATES, crate_name
from gg_arm_rust.sysroot import LINKER_ARGUMENTS
from gg_arm_rust.toolchain import Toolchain
from gg_core.arm import (
    CodeModule,
    Completed,
    Executable,
    Guest,
    Host,
    Program,
    Rejection,
    Sdk,
    cached,
    digest,
)

SDK_CRATES = ("serde_core", "serde_json")
SDK_SECS = 1800

# The stack in the guest's memory is as large as a native main thread's.
STACK_BYTES = 8 << 20
# Winch's frames are several times the size of native ones.
NATIVE_STACK_BYTES = 32 << 20

# Inlining, then one round of cleaning up, gives nearly the code of -Copt-level=1 in much less
# time. These passes also never turn a runaway recursion into a loop.
_PASSES = (
    "always-inline,function(sroa,simplifycfg),"
    "cgscc(inline,function(sroa,early-cse,simplifycfg)),globaldce,"
    "function(instcombine<no-verify-fixpoint>,jump-threading,simplifycfg,"
    "loop-mssa(loop-rotate,licm),simplifycfg)"
)
_CONTROL = Path(__file__).parent / "runtime/control.rs"
_CHECKED_CODE = (
    "-Copt-level=1",
    # A larger program's units are compiled in parallel, and not optimised again together.
    "-Clto=off",
    "-Coverflow-checks=on",
    "-Cdebuginfo=line-tables-only",
    # A warning beside an error is noise, and without one it is never shown.
    "-Awarnings",
)


def prepare_program(program: Program, sdk: Sdk, host: Host) -> Executable | Rejection:
    tools = toolchain.install(host)
    wasm = program.folder / "program.wasm"
    linker_arguments = (f"@{tools.sysroot / LINKER_ARGUMENTS}", f"-zstack-size={STACK_BYTES}")
    arguments = [
        *("--crate-type=bin", "-o", wasm.name, "-Cno-prepopulate-passes", f"-Cpasses={_PASSES}"),
        f"-Clinker={tools.linker}",
        *(f"-Clink-arg={argument}" for argument in linker_arguments),
        *(f"--extern={crate_name(each.name)}={_archive(each)}" for each in program.modules),
    ]
    read = [module.folder for module in program.modules]
    rejection = _compile(program.path, arguments, read, tools, sdk, host)
    return rejection or Executable(_guest(wasm))


def _guest(wasm: Path) -> Guest:
    # regex is a megabyte of code. Cranelift takes a second over it, and wins that back only on
    # about 100 MB of text.
    large = b"regex_automata" in wasm.read_bytes()
    return Guest(wasm, compiler="winch" if large else "cranelift", stack_bytes=NATIVE_STACK_BYTES)


def wrap_module(module: CodeModule, sdk: Sdk, host: Host) -> Rejection | None:
    """Compiles a module as it stands, since it is a library crate already."""
    arguments = [
        *("--crate-type=rlib", f"--crate-name={crate_name(module.name)}"),
        *("-Cmetadata=module", "-Cembed-bitcode=no", "-o", _archive(module).name),
    ]
    return _compile(module.path, arguments, [], toolchain.install(host), sdk, host)


def build_sdk(sdk: Sdk, tools: Toolchain, host: Host) -> Path:
    """Returns the folder that holds `libgg.rlib`."""

    def build(folder: Path) -> None:
        arguments = [
            *(str(sdk.folder / ROOT), "--crate-type=rlib", "--crate-name=gg", "--cap-lints=allow"),
            *("-Copt-level=2", "-Cembed-bitcode=no", "-Zshare-generics=yes", "-Zinline-mir=no"),
            f"--remap-path-prefix={sdk.folder}=gg",
            *tools.externs(*SDK_CRATES),
        ]
        tools.run(
            "rustc", arguments, folder, host, read=[sdk.folder], unstable=True, timeout=SDK_SECS
        ).check("rustc, compiling the SDK,")

    return cached("rust-sdk", digest(sdk.digest, toolchain.KEY), build)


def dependencies(sdk_build: Path, tools: Toolchain) -> list[str]:
    """Returns the arguments that make the SDK and the crates available, but not in scope."""
    sdk = (f"--extern=gg={sdk_build / 'libgg.rlib'}", f"-Ldependency={sdk_build}")
    return [*sdk, *tools.externs(*CRATES)]


def _archive(module: CodeModule) -> Path:
    return module.folder / f"lib{crate_name(module.name)}.rlib"


def _compile(
    source: Path,
    arguments: Sequence[str],
    read: Sequence[Path],
    tools: Toolchain,
    sdk: Sdk,
    host: Host,
) -> Rejection | None:
    sdk_build = build_sdk(sdk, tools, host)
    options = [*_CHECKED_CODE, *dependencies(sdk_build, tools), *arguments]

    def rustc(file: Path) -> Completed:
        command = [file.name, f"--remap-path-prefix={file.parent}=", *options]
        return tools.run("rustc", command, file.parent, host, read=[sdk_build, *read])

    def control() -> Completed:
        with tempfile.TemporaryDirectory(dir=source.parent) as scratch:
            return rustc(Path(shutil.copy(_CONTROL, scratch)))

    modules = {NAMING.spell(module.id) for module in sdk.modules}
    return diagnostics.read_rejection(rustc(source), source.name, control, modules)
