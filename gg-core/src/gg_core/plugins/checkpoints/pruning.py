"""Keeps all checkpoints together under their limit."""

from __future__ import annotations

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from gg_core.plugins.checkpoints.store import DATABASE, Store, try_lock

MAX_IDLE_SECS = 30 * 86_400
OWN_SHARE = 0.75
"""The share of the limit past which a workspace loses old runs before others lose theirs."""


def prune(store: Store, max_bytes: int) -> None:
    """Removes old checkpoints, but not the latest run's or any in use. Call it before closing."""
    if store.size() > max_bytes * OWN_SHARE and try_lock(store.lock):
        store.forget(())
        while store.size() > max_bytes * OWN_SHARE and (older := list(store.runs())[:-1]):
            store.forget(older[: len(older) // 4 + 1])
    others = []
    for folder in store.folder.parent.iterdir():
        with suppress(OSError):
            if folder != store.folder:
                used = (folder / "workspace").stat().st_mtime
                others.append((used, (folder / DATABASE).stat().st_size, folder))
    total = store.size() + sum(size for _, size, _ in others)
    for used, size, folder in sorted(others):
        if (total > max_bytes or used < time.time() - MAX_IDLE_SECS) and _remove(folder):
            total -= size


def _remove(folder: Path) -> bool:
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            if try_lock(descriptor):
                shutil.rmtree(folder)
                return True
        finally:
            os.close(descriptor)
    return False
