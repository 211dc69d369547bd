"""Installs the pinned compiler and runs it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from gg_arm_rust import sysroot
from gg_core.arm import (
    Completed,
    CondaEnvironment,
    Host,
    ToolchainStatus,
    cached,
    digest,
    is_cached,
)

VERSION = "1.96.0"
HOSTS = (
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
)
RUST = CondaEnvironment(
    "rust",
    (f"rust=={VERSION}", f"rust-src=={VERSION}"),
    # The package asks for a C compiler to link with, which zig and rust-lld make needless.
    only=("rust", "rust-src", "libgcc", "libzlib", *(f"rust-std-{host}" for host in HOSTS)),
)
KEY = digest(RUST.key, *sysroot.INPUTS)


@frozen
class Toolchain:
    prefix: Path
    sysroot: Path

    @property
    def libraries(self) -> Path:
        return self.sysroot / sysroot.LIBRARIES

    @property
    def linker(self) -> Path:
        return next(self.prefix.glob("lib/rustlib/*/bin/rust-lld"))

    def externs(self, *crates: str) -> list[str]:
        return [f"--extern={name}={sysroot.library(self.sysroot, name)}" for name in crates]

    def run(
        self,
        tool: str,
        arguments: Sequence[str | Path],
        folder: Path,
        host: Host,
        *,
        read: Sequence[Path] = (),
        unstable: bool = False,
        timeout: float = 120,
    ) -> Completed:
        """Runs rustc or rustdoc for the guest's target, confined to `folder`."""
        command = [
            self.prefix / "bin" / tool,
            "--edition=2024",
            f"--target={sysroot.TARGET}",
            f"--sysroot={self.sysroot}",
            f"-Ldependency={self.libraries}",
            *arguments,
        ]
        return host.run(
            command,
            folder,
            read=(self.prefix, self.sysroot, *read),
            env={"RUSTC_BOOTSTRAP": "1"} if unstable else None,
            timeout=timeout,
        )


def status() -> ToolchainStatus:
    name = f"Rust {VERSION} for {sysroot.TARGET}"
    if RUST.installed and is_cached("rust-sysroot", KEY):
        return ToolchainStatus(True, name)
    return ToolchainStatus(False, f"{name} is not installed yet")


def install(host: Host) -> Toolchain:
    prefix = RUST.install()
    built = cached(
        "rust-sysroot",
        KEY,
        lambda folder: sysroot.build(prefix, folder, host),
        doing=f"building Rust's standard library and crates for {sysroot.TARGET}",
    )
    return Toolchain(prefix, built)
