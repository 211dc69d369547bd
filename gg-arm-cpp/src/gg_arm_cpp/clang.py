"""Finds the clang and wasm-ld inside the `ziglang` wheel, and gives the flags for their target."""

from __future__ import annotations

import functools
import importlib.util
from pathlib import Path

from gg_core.arm import LaunchError

ZIG_VERSION = "0.17.1"
DESCRIPTION = f"clang 22 and libc++, from ziglang {ZIG_VERSION}"
RUNTIME = Path(__file__).parent / "runtime"

# The target is 64-bit, so that `long` and `size_t` hold what they hold natively.
TARGET = ("--no-default-config", "--target=wasm64-wasip1", "-nostdinc")
EXCEPTIONS = ("-fwasm-exceptions", "-mllvm", "-wasm-use-legacy-eh=false")
EMULATED = tuple(f"-D_WASI_EMULATED_{x}" for x in ("GETPID", "MMAN", "PROCESS_CLOCKS", "SIGNAL"))


@functools.cache
def zig() -> str:
    spec = importlib.util.find_spec("ziglang")
    if spec is None or spec.origin is None:
        raise LaunchError(f"the C++ arm needs its compiler: pip install ziglang=={ZIG_VERSION}")
    return str(Path(spec.origin).resolve().with_name("zig"))


def zig_sources() -> Path:
    return Path(zig()).with_name("lib")


def c_flags(headers: Path) -> tuple[str, ...]:
    return (*TARGET, *EMULATED, f"-isystem{headers}/clang", f"-isystem{headers}/c")


def cxx_flags(headers: Path) -> tuple[str, ...]:
    # g++ defines _GNU_SOURCE, and programs count on it for M_PI and strdup.
    language = ("-std=gnu++23", "-D_GNU_SOURCE", *EXCEPTIONS)
    return (*language, f"-isystem{headers}/c++", *c_flags(headers))


def program_flags(headers: Path) -> tuple[str, ...]:
    """Returns the flags on which a program and the header module must agree."""
    return (
        f"-I{headers}/gg",
        f"-fmacro-prefix-map={headers}/c++/=",
        *("-mllvm", "-wasm-enable-sjlj"),
        # g++ only warns of this, and a warning is never shown.
        "-Wno-c++11-narrowing",
        "-w",
    )
