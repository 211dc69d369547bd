"""Installs the toolchain on first use, as cache entries that each build on the ones before."""

from __future__ import annotations

import functools
import shutil
from pathlib import Path

from attrs import frozen

from gg_arm_cpp import clang, header_modules
from gg_arm_cpp.clang import RUNTIME, zig
from gg_arm_cpp.headers import install_headers
from gg_arm_cpp.libraries import ARCHIVE, build_libraries
from gg_arm_cpp.sources import download_sources
from gg_core.arm import (
    LaunchError,
    ToolchainStatus,
    cache_path,
    cached,
    digest,
    is_cached,
    run_installer,
)

PACKAGE = Path(__file__).parent
ZONE_INFO = (
    "_ZNKSt3__16chrono9time_zone10__get_infoENS0_10time_pointINS0_12system_clockENS0_8durationIx"
    "NS_5ratioILl1ELl1EEEEEEE"
)
# The linker sends calls of these functions to their wrappers in runtime/.
WRAPPED = (
    *("__cxa_throw", "__cxa_rethrow", "__cxa_rethrow_primary_exception"),
    "_Unwind_CallPersonality",
    *("_Exit", "readlink", "strptime", "newlocale", "setlocale", ZONE_INFO),
    *("__wasilibc_nocwd_openat_nomode", "__wasilibc_nocwd_fstatat", "__wasilibc_nocwd_faccessat"),
    *("open", "mkdir", "fstat", "chmod", "fchmod", "fchmodat"),
)
STACK_BYTES = 8 << 20
# WASI can address no more. A fixed maximum also makes wasmtime's bounds checks cheaper.
MAX_MEMORY_BYTES = 4 << 30


@frozen
class Toolchain:
    sources: Path
    headers: Path
    libraries: Path
    runtime: Path

    @property
    def folders(self) -> tuple[Path, ...]:
        return (Path(zig()), self.headers, self.libraries, self.runtime)

    @property
    def flags(self) -> tuple[str, ...]:
        return (*clang.cxx_flags(self.headers), *clang.program_flags(self.headers))

    @property
    def module_flags(self) -> tuple[str, ...]:
        return header_modules.import_flags(self.headers, self.runtime)

    @property
    def demangler(self) -> Path:
        return self.runtime / "demangle.wasm"

    @property
    def time_zones(self) -> Path:
        return self.sources / "zoneinfo"

    def link_arguments(self, source: str, output: str) -> tuple[str, ...]:
        return (
            *("-mwasm64", "--stack-first", "-z", f"stack-size={STACK_BYTES}"),
            f"--max-memory={MAX_MEMORY_BYTES}",
            *(f"--wrap={name}" for name in WRAPPED),
            *(source, f"{self.runtime}/runtime.o", f"{self.libraries}/{ARCHIVE}", "-o", output),
        )


def status() -> ToolchainStatus:
    try:
        zig()
    except LaunchError as error:
        return ToolchainStatus(False, str(error), installable=False)
    if all(is_cached(name, key) for name, key in _keys().items()):
        return ToolchainStatus(True, clang.DESCRIPTION)
    return ToolchainStatus(False, f"the libraries of {clang.DESCRIPTION}, are not built yet")


def install() -> Toolchain:
    keys = _keys()
    sources = cached(
        "cpp-sources", keys["cpp-sources"], download_sources, doing="downloading C libraries"
    )
    headers = cached("cpp-headers", keys["cpp-headers"], functools.partial(_build_headers, sources))
    libraries = cached(
        "cpp-libraries",
        keys["cpp-libraries"],
        lambda folder: build_libraries(headers, sources, folder),
        doing="building libc and libc++ for WebAssembly",
    )
    runtime = cached(
        "cpp-runtime",
        keys["cpp-runtime"],
        lambda folder: _build_runtime(Toolchain(sources, headers, libraries, folder)),
        doing="precompiling the C++ standard library's headers",
    )
    return Toolchain(sources, headers, libraries, runtime)


def _keys() -> dict[str, str]:
    sources, libraries, headers = _source_digests()
    runtime = digest(libraries, str(cache_path("cpp-headers", headers)), _runtime_digest())
    return {
        "cpp-sources": sources,
        "cpp-headers": headers,
        "cpp-libraries": libraries,
        "cpp-runtime": runtime,
    }


@functools.cache
def _source_digests() -> tuple[str, str, str]:
    sources = digest(PACKAGE / "sources.py")
    shared = digest(sources, PACKAGE / "clang.py", PACKAGE / "headers.py", RUNTIME / "libc")
    return (
        sources,
        digest(shared, PACKAGE / "libraries.py"),
        digest(shared, PACKAGE / "header_modules.py", RUNTIME / "include", RUNTIME / "std"),
    )


@functools.cache
def _runtime_digest() -> str:
    return digest(Path(__file__), RUNTIME / "src", RUNTIME / "tools")


def _build_headers(sources: Path, folder: Path) -> None:
    install_headers(sources, folder)
    header_modules.write_map(folder)


def _build_runtime(tools: Toolchain) -> None:
    folder, scratch = tools.runtime, tools.runtime / "objects"
    scratch.mkdir()
    module = header_modules.build_flags(tools.headers)
    run_installer([zig(), "clang", *tools.flags, *module], folder)
    optimised = [zig(), "clang", "-Os", "-c"]
    precompiled = folder / header_modules.PRECOMPILED
    # A constructor that is an alias is never inlined, which halves the speed of `std::regex`.
    fast = [zig(), "clang", "-O2", "-c", "-Xclang", "-mno-constructor-aliases"]
    run_installer([*fast, *clang.TARGET, *clang.EXCEPTIONS, "-w", precompiled], scratch)
    sources = [*sorted((RUNTIME / "src").glob("*.cpp")), *(RUNTIME / "src").glob("*.s")]
    flags = [*tools.flags, *tools.module_flags, f'-DZONE_INFO="{ZONE_INFO}"']
    run_installer([*optimised, *flags, *sources], scratch)
    objects = sorted(scratch.glob("*.o"))
    run_installer([zig(), "wasm-ld", "-mwasm64", "-r", *objects, "-o", "runtime.o"], folder)
    run_installer([*optimised, *tools.flags, RUNTIME / "tools/demangle.cpp"], scratch)
    run_installer(
        [zig(), "wasm-ld", *tools.link_arguments("demangle.o", str(tools.demangler))], scratch
    )
    shutil.rmtree(scratch)
