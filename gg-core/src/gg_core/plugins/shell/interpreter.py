"""Starts the scripts in `helpers/` with gg's own Python."""

from __future__ import annotations

import os
import sys
import sysconfig
from pathlib import Path

_PROGRAM = os.path.realpath(getattr(sys, "_base_executable", sys.executable))


def helper(name: str) -> tuple[str, ...]:
    """Returns the command for a script. It has no path to the script, nor to any package."""
    source = (Path(__file__).with_name("helpers") / f"{name}.py").read_text("utf-8")
    return _PROGRAM, "-I", "-S", "-B", "-c", source


def interpreter_paths() -> tuple[Path, ...]:
    """Returns what a container must show for that Python to start."""
    library = Path(sysconfig.get_path("stdlib"))
    return Path(_PROGRAM), library, Path(sys.base_prefix, "lib")


def interpreter_env() -> dict[str, str]:
    return {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}
