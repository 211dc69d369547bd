"""`python -I -c`, in a virtual environment with no packages."""

import venv
from pathlib import Path

from gg_core.arm import CondaEnvironment


def commands(source: Path) -> list[list[str]]:
    bare = source.parent / "bare"
    if not bare.exists():
        venv.create(bare, symlinks=True)
    return [[str(bare / "bin/python"), "-I", "-c", source.read_text()]]


def optimised(source: Path) -> list[list[str]]:
    """CPython at the arm's version. With -B, since a cache entry that changes is rebuilt."""
    python = CondaEnvironment("test-cpython", ("python=3.14",)).install() / "bin/python"
    return [[str(python), "-I", "-B", source.name]]
