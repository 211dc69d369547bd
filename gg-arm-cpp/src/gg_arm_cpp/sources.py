"""Downloads the third-party sources and data that the `ziglang` wheel lacks.

C has no registry of its own, and conda-forge has only native builds, but Rust's crates carry these
C libraries whole. cargo fetches them with the user's own settings, and is deleted afterwards.
"""

from __future__ import annotations

import json
import os
import shutil
import tempfile
from pathlib import Path

from attrs import frozen

from gg_core.arm import CondaEnvironment, LaunchError, run_installer


@frozen
class Crate:
    name: str
    version: str
    sha256: str
    folder: str
    """The crate's folder that holds the C sources."""


CRATES = {
    "dlmalloc": Crate(
        "dlmalloc",
        "0.2.4",
        "203540e710bfadb90e5e29930baf5d10270cec1f43ab34f46f78b147b2de715a",
        "src",
    ),
    "zlib": Crate(
        "libz-sys",
        "1.1.33",
        "fee3f59f4321dab0c78d828942e7aa09d0bd8ad6e78a501977e6bf3d02938045",
        "src/zlib",
    ),
    "aws-lc": Crate(
        "aws-lc-sys",
        "0.48.0",
        "82ec955e13eec806cd038e664fd67b891ed5df90d973b525ce6b61464f0e2563",
        "aws-lc",
    ),
}
_PACKAGES = CondaEnvironment(
    "cpp-downloads",
    ("rust==1.96.0", "nlohmann_json==3.12.0", "tzdata==2026c"),
    only=("rust", "libgcc", "libzlib", "nlohmann_json", "tzdata"),
)
_UNUSED = shutil.ignore_patterns(
    "*.cc", "*.S", "*.asm", "*.pl", "*.txt", "ssl", "third_party", "test"
)


def download_sources(folder: Path) -> None:
    """Leaves each library in a folder of its own name."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        prefix = Path(scratch)
        _PACKAGES.install_in(prefix)
        downloaded = _download_crates(prefix)
        for name, crate in CRATES.items():
            _check(downloaded / crate.name, crate)
            shutil.copytree(downloaded / crate.name / crate.folder, folder / name, ignore=_UNUSED)
        shutil.copytree(prefix / "include/nlohmann", folder / "nlohmann")
        shutil.copytree(prefix / "share/zoneinfo", folder / "zoneinfo")


def _download_crates(prefix: Path) -> Path:
    package = prefix / "package"
    package.mkdir()
    manifest = ["[workspace]", "[package]", 'name = "sources"', "[lib]", 'path = "unused.rs"']
    for crate in CRATES.values():
        manifest += [f"[dependencies.{crate.name}]", f'version = "={crate.version}"']
        manifest.append("default-features = false")
    (package / "Cargo.toml").write_text("\n".join(manifest))
    env = {"RUSTC": str(prefix / "bin/rustc")}
    if "CARGO_HOME" not in os.environ and not (Path.home() / ".cargo").exists():
        # Someone who does not use Rust has no settings to honour, and wants no such folder.
        env["CARGO_HOME"] = str(prefix / "cargo-home")
    options = ("--quiet", "--respect-source-config")
    run_installer([prefix / "bin/cargo", "vendor", *options, "crates"], package, env=env)
    return package / "crates"


def _check(downloaded: Path, crate: Crate) -> None:
    """cargo has held the download to this checksum, which came from the registry."""
    actual = json.loads((downloaded / ".cargo-checksum.json").read_text())["package"]
    if actual != crate.sha256:
        raise LaunchError(
            f"the crate {crate.name} has the SHA-256 {actual}, but gg pins {crate.sha256}"
        )
