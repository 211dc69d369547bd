"""A run's own temporary folder. It lies in the cache, which no workspace may contain."""

from __future__ import annotations

import contextlib
import fcntl
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from gg_core.host.cache import remove_tree
from gg_core.host.folders import cache_folder
from gg_core.schema.failures import LaunchError


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """Makes the folder, and removes those of killed runs, on which nothing holds a lock."""
    parent = cache_folder() / ".scratch"
    try:
        parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        parent.mkdir(mode=0o700, exist_ok=True)
        folder = Path(tempfile.mkdtemp(dir=parent))
    except OSError as error:
        raise LaunchError(f"cannot write to the cache {parent.parent}: {error.strerror}") from None
    with locked(folder):
        for other in parent.iterdir():
            with contextlib.suppress(OSError):
                if other.stat().st_mtime < time.time() - 60:
                    with locked(other):
                        remove_tree(other)
        try:
            yield folder
        finally:
            with contextlib.suppress(OSError):
                remove_tree(folder)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Holds a folder for this block, or raises `BlockingIOError` if another does."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
