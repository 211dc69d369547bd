"""Builds the guest: CPython, its standard library and the runtime, as one snapshot."""

from __future__ import annotations

import functools
import importlib.resources
import shutil
import sys
import tempfile
from pathlib import Path

from gg_core.arm import Guest, Sdk, ToolchainStatus, cache_path, cached, digest, run_installer

BUILTIN = "builtin.json"
VERSION = "CPython 3.14, from componentize-py 0.25.1"
RUNTIME = Path(__file__).parent / "runtime"
# This is enough for any runaway recursion to end in RecursionError rather than in a trap.
STACK_BYTES = 256 << 20

_guests: dict[Path, Guest] = {}


def status() -> ToolchainStatus:
    pattern = cache_path(_name(), "*")
    return ToolchainStatus(any(not e.suffix for e in pattern.parent.glob(pattern.name)), VERSION)


def install() -> None:
    """Does nothing. The guest holds part of the SDK, so `guest` builds it once there is one."""


def guest(sdk: Sdk) -> Guest:
    """Returns the guest. It holds only gg-core's own modules, so other tools cause no rebuild."""
    known = _guests.get(sdk.folder)
    if known is None or not known.wasm.exists():
        builtin = sdk.folder / BUILTIN
        doing = "building the Python sandbox"
        folder = cached(_name(), digest(builtin), lambda at: _build(at, builtin), doing=doing)
        known = _guests[sdk.folder] = Guest(
            folder / "python.wasm", "component", shared=True, stack_bytes=STACK_BYTES, early=True
        )
    return known


@functools.cache
def _name() -> str:
    return f"python-{digest(VERSION, RUNTIME)[:8]}"


def _build(folder: Path, builtin: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        sources, empty = Path(scratch, "sources"), Path(scratch, "empty")
        skip = shutil.ignore_patterns("__pycache__", "*.so")
        shutil.copytree(RUNTIME, sources / "_gg", ignore=skip)
        shutil.copy(builtin, sources / "_gg")
        for package in ("griffe", "tzdata", "yaml"):
            shutil.copytree(str(importlib.resources.files(package)), sources / package, ignore=skip)
        # componentize-py would otherwise take in the packages of the user's own environment.
        (empty / "site-packages").mkdir(parents=True)
        tool = [sys.executable, "-P", "-c", "import componentize_py; componentize_py.script()"]
        world = ["-d", str(RUNTIME / "world.wit"), "-w", "program"]
        build = ["componentize", "-p", str(sources), "_gg.main", "-o", str(folder / "python.wasm")]
        run_installer([*tool, *world, *build], Path(scratch), env={"VIRTUAL_ENV": str(empty)})
