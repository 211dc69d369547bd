"""Installs the pinned tsc, and the Node that runs npm and reads the catalogue."""

from __future__ import annotations

import functools
import os
import shutil
from pathlib import Path

from gg_core.arm import CondaEnvironment, ToolchainStatus, cached, digest, is_cached, run_installer

TOOLS = Path(__file__).parent / "tools"
NODE = CondaEnvironment("node", ("nodejs==24.16.0",))
VERSIONS = "TypeScript 7.1.2 and Node 24.16.0"


@functools.cache
def _key() -> str:
    return digest(TOOLS)


def status() -> ToolchainStatus:
    ready = NODE.installed and is_cached("typescript", _key())
    return ToolchainStatus(ready, VERSIONS if ready else f"{VERSIONS} are installed on first use")


def install() -> Path:
    """Returns a copy of `tools` with the packages of its lock file installed."""
    if not NODE.installed:
        NODE.install()
    return cached("typescript", _key(), _build, doing="installing TypeScript with npm")


def tsc() -> Path:
    """Returns the native compiler's path. npm installs only the one for this platform."""
    return next(install().glob("node_modules/@typescript/typescript-*/lib/tsc"))


def _build(folder: Path) -> None:
    shutil.copytree(TOOLS, folder, dirs_exist_ok=True)
    programs = NODE.install() / "bin"
    run_installer(
        [programs / "npm", "ci", "--ignore-scripts", "--include=optional", "--no-audit"],
        folder,
        env={"PATH": f"{programs}{os.pathsep}{os.environ.get('PATH', '')}"},
    )
