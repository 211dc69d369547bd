"""Compiles programs, and wraps code modules as headers."""

from __future__ import annotations

import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from gg_arm_cpp.binaries import FunctionNames, private_name, rename_symbols
from gg_arm_cpp.clang import RUNTIME, zig
from gg_arm_cpp.diagnostics import read_rejection
from gg_arm_cpp.excerpts import excerpt
from gg_arm_cpp.toolchain import install
from gg_arm_cpp.wrapping import module_header, wrap
from gg_core.arm import (
    CodeModule,
    Completed,
    Executable,
    Guest,
    Host,
    Program,
    Rejection,
    Sdk,
)

# What would be a fault of the processor's natively becomes a call into runtime/src/failure.cpp.
CHECKS = (
    "-fsanitize=null,integer-divide-by-zero,array-bounds,return",
    "-fsanitize-minimal-runtime",
    "-fsanitize-coverage-type=1",
    "-fsanitize-coverage-trace-pc",
    f"-fsanitize-ignorelist={RUNTIME}/unchecked.txt",
    f"-fsanitize-coverage-ignorelist={RUNTIME}/unchecked.txt",
)
OPTIMISED = (
    "-O2",
    # Overflow, endless loops and endless recursion behave as they do without optimisation.
    *("-fwrapv", "-fno-finite-loops", "-fno-optimize-sibling-calls"),
    # Two failing calls that were merged into one would have no line.
    *("-mllvm", "-enable-tail-merge=false"),
)
DIAGNOSTICS = (
    "-fno-crash-diagnostics",
    "-ferror-limit=100",
    "-ftemplate-backtrace-limit=0",
    "-fconstexpr-backtrace-limit=0",
)
# This is so large that the program's own stack, whose overflow has a message, runs out first.
NATIVE_STACK_BYTES = 256 << 20
EXCERPTS = "sdk"
# A module of this many operations is quick to read whole, which lets clang suggest a near name.
SMALL_MODULE = 30

# -O2 and Cranelift each add about half a second to a turn. The first speeds up any loop. The second
# pays off where the time is spent in the libraries, as it is for large files and patterns.
_LOOP = re.compile(r"\b(?:for|while)\s*\(|\bgoto\b")
_DATA_WORK = re.compile(r"\b(?:i?fstream|fopen|gzopen|regex)\b")
_THREAD_LOCAL = re.compile(r"\b(?:thread_local|_Thread_local|__thread)\b")
_VARIABLE_CLASH = re.compile(
    r"(?m)^wasm-ld: error: symbol type mismatch: (\w+)\n>>> defined as \w+_DATA in program\.o$"
)


def guest(wasm: Path, *, cranelift: bool = False) -> Guest:
    return Guest(
        wasm,
        compiler="cranelift" if cranelift else "winch",
        stack_bytes=NATIVE_STACK_BYTES,
        exceptions=True,
        folders=((install().time_zones, "/usr/share/zoneinfo"),),
    )


def prepare_program(program: Program, sdk: Sdk, host: Host) -> Executable | Rejection:
    tools, folder = install(), program.folder
    files = [program.path, *(module.path for module in program.modules)]
    search = [folder / EXCERPTS, sdk.folder, *(module.folder for module in program.modules)]
    plain = [*tools.flags, *(f"-I{path}" for path in search), *DIAGNOSTICS]
    plain += [argument for check in CHECKS for argument in ("-Xclang", check)]
    source = "\n".join(file.read_bytes().decode() for file in files)
    # Without this feature all threads would share a variable. With it, `shared_ptr` is slower.
    atomics = ["-matomics"] if _THREAD_LOCAL.search(source) else []
    # Winch lacks atomic instructions on some processors.
    cranelift = bool(atomics or _DATA_WORK.search(source))
    plain += [*OPTIMISED, *atomics] if cranelift or _LOOP.search(source) else []
    plain += ["-gline-tables-only", "-fdebug-compilation-dir=."]
    plain += ["-c", "-xc++", program.path.name, "-o", "program.o"]
    _write_arguments(folder / "link.args", tools.link_arguments("program.o", "program.wasm"))

    def build(arguments: Sequence[str], whole_up_to: int) -> Completed:
        _write_excerpts(folder, sdk, source, whole_up_to)
        _write_arguments(folder / "compile.args", arguments)
        readable = [*tools.folders, *search[1:], RUNTIME, program.path]
        return host.run(["/bin/sh", RUNTIME / "build.sh", zig()], folder, read=readable)

    done = build([*tools.module_flags, *plain], 0)
    stopped = done.timed_out or done.exceeded
    if done.status != 0 and not stopped and not (folder / "program.o").exists():
        # The header module and the excerpts change diagnostics, so the plain headers decide.
        done = build(plain, SMALL_MODULE)
    # A global called `link` or `index` is legal, but to wasm-ld it is also libc's function.
    renamed = {name: private_name(name) for name in _VARIABLE_CLASH.findall(done.stderr)}
    if atomics and (renamed or done.status == 0):
        renamed["__wasm_lpad_context"] = "gg_own_lpad_context"  # See runtime/libc/threads.c.
    if renamed:
        rename_symbols(folder / "program.o", renamed)
        done = host.run([zig(), "wasm-ld", "@link.args"], folder, read=tools.folders)
    rejection = read_rejection(done, [file.name for file in files], tools, search)
    wasm = folder / "program.wasm"
    return rejection or Executable(guest(wasm, cranelift=cranelift), FunctionNames(wasm))


def wrap_module(module: CodeModule, sdk: Sdk, host: Host) -> Rejection | None:
    tools, folder = install(), module.folder
    _write(folder / module_header(module), wrap(module))
    _write_excerpts(folder, sdk, module.path.read_bytes().decode(), SMALL_MODULE)
    search = [folder / EXCERPTS, sdk.folder]
    command = [zig(), "clang", *tools.flags, *(f"-I{path}" for path in search), *DIAGNOSTICS]
    command += ["-fsyntax-only", module_header(module)]
    done = host.run(command, folder, read=[*tools.folders, sdk.folder])
    return read_rejection(done, [module.path.name], tools, search)


def _write_excerpts(folder: Path, sdk: Sdk, source: str, whole_up_to: int) -> None:
    shutil.rmtree(folder / EXCERPTS, ignore_errors=True)
    for name, text in excerpt(sdk, source, whole_up_to=whole_up_to).items():
        _write(folder / EXCERPTS / name, text)


def _write_arguments(file: Path, arguments: Iterable[str]) -> None:
    quoted = (argument.replace("\\", "\\\\").replace('"', '\\"') for argument in arguments)
    _write(file, "".join(f'"{argument}"\n' for argument in quoted))


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
