"""Builds the libraries that programs link: Rust's own, the C library under it, and the crates.

conda-forge has no standard library for this target, so it is built from `rust-src`.
"""

from __future__ import annotations

import importlib.util
import json
import os
import re
import shutil
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gg_core.arm import Host, InternalError, render_template, run_installer

TARGET = "wasm32-wasip1"
LIBRARIES = f"lib/rustlib/{TARGET}/lib"
LINKER_ARGUMENTS = "linker-arguments"
"""This file in the sysroot has the form that the linker reads after an `@`."""

_PACKAGE = Path(__file__).parent
SOURCES = _PACKAGE / "runtime/sysroot"
INPUTS = (Path(__file__), SOURCES, _PACKAGE / "templates/Cargo.lock.jinja")

_RUST_SOURCE = "lib/rustlib/src/rust"
_C_ARCHIVES = ("libc.a", "libzigc.a", "libcompiler_rt.a")
_BUILD_SECS = 3600
# The functions that wrappers.rs wraps, each with its module or type, and those that modes.rs does.
_WRAPPED_IN_STD = {
    "attempt_print_to_stderr": "stdio",
    "temp_dir": "env",
    "id": "process",
    **dict.fromkeys(("spawn", "output", "status"), "Command"),
}
_WRAPPED_IN_LIBC = ("__wasilibc_nocwd_openat_nomode", "__wasilibc_nocwd_fstatat", "fstat")


def library(sysroot: Path, crate: str) -> Path:
    return next((sysroot / LIBRARIES).glob(f"lib{crate}-*.rlib"))


def zig() -> Path:
    package = importlib.util.find_spec("ziglang")
    if package is None or package.origin is None:
        raise InternalError("the package ziglang, which gg-arm-rust depends on, is missing")
    return Path(package.origin).with_name("zig")


def host_linker(folder: Path) -> tuple[Path, dict[str, str]]:
    """Puts a linker for this machine's own programs in `folder`; gives it and its variables."""
    script = Path(shutil.copy(SOURCES / "host-linker.sh", folder))
    script.chmod(0o755)
    return script, {"ZIG": str(zig()), **_zig_cache(folder)}


def build(prefix: Path, sysroot: Path, host: Host) -> None:
    libraries = sysroot / LIBRARIES
    (libraries / "self-contained").mkdir(parents=True)
    with tempfile.TemporaryDirectory(dir=sysroot) as scratch, ThreadPoolExecutor(1) as thread:
        package = Path(shutil.copytree(SOURCES, Path(scratch, "package")))
        download_crates(prefix, package)
        # This runs beside cargo, which spends its first minute on `core` alone.
        c_library = thread.submit(_build_c_library, Path(scratch, "c"), libraries, host)
        _build_crates(prefix, package, libraries, host)
        c_library.result()
        _build_start(prefix, package, sysroot, host)


def download_crates(prefix: Path, package: Path) -> None:
    """Downloads with the user's own cargo settings, and holds each crate to its checksum."""
    standard = prefix / _RUST_SOURCE / "library"
    locked = tomllib.loads((standard / "Cargo.lock").read_text())["package"]
    registry = next(crate["source"] for crate in locked if "source" in crate)
    lock = render_template("gg_arm_rust", "Cargo.lock.jinja", registry=registry)
    (package / "Cargo.lock").write_text(lock)
    options = ["--locked", "--quiet", "--respect-source-config", "--sync"]
    env = {"RUSTC": str(prefix / "bin/rustc"), "RUSTC_BOOTSTRAP": "1"}
    if "CARGO_HOME" not in os.environ and not (Path.home() / ".cargo").exists():
        # Someone who does not use Rust has no settings to honour, and wants no such folder.
        env["CARGO_HOME"] = str(package / "cargo-home")
    run_installer(
        [prefix / "bin/cargo", "vendor", *options, standard / "Cargo.toml", "vendor"],
        package,
        env=env,
    )


def cargo_build(prefix: Path, package: Path) -> tuple[list[str], dict[str, str]]:
    """Returns the command and the variables that build the downloaded crates offline."""
    linker, env = host_linker(package)
    settings = {
        "source.crates-io.replace-with": "downloaded",
        "source.downloaded.directory": str(package / "vendor"),
        "target.'cfg(unix)'.linker": str(linker),
        "build.target-dir": str(package / "target"),
    }
    options = (f"--config={k}={json.dumps(v, ensure_ascii=False)}" for k, v in settings.items())
    command = [str(prefix / "bin/cargo"), "build", "--frozen", *options]
    return command, {**env, "RUSTC": str(prefix / "bin/rustc")}


def _build_crates(prefix: Path, package: Path, libraries: Path, host: Host) -> None:
    command, env = cargo_build(prefix, package)
    command += ["--release", f"--target={TARGET}", "-Zbuild-std=std,panic_abort"]
    command += ["-Zbuild-std-features=compiler-builtins-mem", "-Zprofile-rustflags"]
    # rustc would otherwise copy the smallest functions of `std` into a program, past a wrapper.
    no_copies = '["-Zcross-crate-inline-threshold=never"]'
    command += [f"--config=profile.release.package.std.rustflags={no_copies}"]
    flags = [
        # A program reuses the instances of generic functions that are already compiled here.
        "-Zshare-generics=yes",
        f"--remap-path-prefix={prefix / _RUST_SOURCE}=",
        f"--remap-path-prefix={package / 'vendor'}=",
    ]
    env |= {"RUSTC_BOOTSTRAP": "1", "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags)}
    read = (prefix, zig().parent)
    host.run(command, package, read=read, env=env, timeout=_BUILD_SECS).check("cargo")
    for pattern in (f"{TARGET}/release/deps/*.rlib", "release/deps/libserde_derive-*"):
        for built in (package / "target").glob(pattern):
            shutil.move(built, libraries)


def _build_c_library(folder: Path, libraries: Path, host: Host) -> None:
    """zig builds the C library in order to link any program, and leaves it in its cache."""
    folder.mkdir()
    (folder / "empty.c").touch()
    command: list[str | Path] = [
        zig(),
        "cc",
        "--target=wasm32-wasi",
        "-O2",
        "-s",
        "-mexec-model=reactor",
        "empty.c",
    ]
    env = _zig_cache(folder)
    host.run(command, folder, read=[zig().parent], env=env, timeout=_BUILD_SECS).check("zig")
    for name in _C_ARCHIVES:
        shutil.move(next(folder.rglob(name)), libraries / "self-contained")


def _build_start(prefix: Path, package: Path, sysroot: Path, host: Host) -> None:
    standard = library(sysroot, "std").read_bytes()
    symbols = {name: _symbol(standard, owner, name) for name, owner in _WRAPPED_IN_STD.items()}
    allocator = library(sysroot, "dlmalloc")
    command: list[str | Path] = [
        *(prefix / "bin/rustc", "start.rs", "--edition=2024", "--crate-type=lib", "--emit=obj"),
        *(f"--target={TARGET}", f"--sysroot={sysroot}", f"--extern=dlmalloc={allocator}"),
        *("-Copt-level=3", "-Ccodegen-units=1"),
    ]
    env = {f"WRAP_{name}": symbol for name, symbol in symbols.items()}
    host.run(command, package, read=(prefix, sysroot), env=env).check("rustc")
    objects = sysroot / LIBRARIES / "self-contained"
    shutil.move(package / "start.o", objects / "crt1-command.o")
    shutil.move(allocator, objects / "libdlmalloc.a")
    arguments = [f"--wrap={symbol}" for symbol in (*symbols.values(), *_WRAPPED_IN_LIBC)]
    arguments += ["--export=gg_probe", "-ldlmalloc", "-lzigc", "-lcompiler_rt"]
    (sysroot / LINKER_ARGUMENTS).write_text("\n".join(arguments))


def _symbol(archive: bytes, owner: str, name: str) -> str:
    """Finds a function's mangled name, in which each part follows its length."""
    found = re.search(rf"\0(_RNv\w+{len(owner)}{owner}{len(name)}{name})\0".encode(), archive)
    if found is None:
        raise InternalError(f"the standard library lacks {owner}::{name}, which gg wraps")
    return found[1].decode()


def _zig_cache(folder: Path) -> dict[str, str]:
    return dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(folder / "zig-cache"))
