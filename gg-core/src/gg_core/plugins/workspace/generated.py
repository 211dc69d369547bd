"""Recognises the folders that hold dependencies, builds and caches, which tools can make again."""

from __future__ import annotations

from collections.abc import Collection

from gg_core.plugins.workspace.paths import Place
from gg_core.plugins.workspace.walking import is_ignored

CACHES = frozenset({"__pycache__", ".hypothesis", ".mypy_cache", ".pytest_cache", ".ruff_cache"})
_ALWAYS = CACHES | {"node_modules", ".gradle", ".next", ".nox", ".nuxt", ".spago", ".tox"}
# A project may keep its own sources under these names.
_IF_IGNORED = frozenset({"_build", "build", "deps", "dist", "obj", "Pods", "target", "vendor"})
_MARKERS = ("CACHEDIR.TAG", "conda-meta", "pyvenv.cfg")


def is_generated(folder: Place, names: Collection[str]) -> bool:
    """Judges a folder by its own name and by the `names` in it."""
    return (
        folder.parts[-1] in _ALWAYS
        or any(marker in names for marker in _MARKERS)
        or ("CMakeCache.txt" in names and "CMakeLists.txt" not in names)
        or (folder.parts[-1] in _IF_IGNORED and is_ignored(folder))
    )
