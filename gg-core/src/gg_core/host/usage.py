"""Measures a process and all that it started, and stops a compiler that takes too much."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gg_core.schema.failures import InternalError

GIB = 1 << 30
MEMORY_SHARE = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") * 3 // 4
MAX_COMPILER_BYTES, MAX_WRITTEN_BYTES, MAX_THREADS = min(4 * GIB, MEMORY_SHARE), 8 * GIB, 4096


class ExceededError(InternalError):
    """A compiler was killed at a limit. If it was compiling a model's code, that is rejected."""

    def __init__(self, tool: str, limit: str) -> None:
        super().__init__(f"gg stopped {tool} at its limit of {limit}.")


def counters(file: str) -> dict[str, int]:
    """Returns the numbers in a file of /proc, or none if its process has gone."""
    with suppress(OSError):
        text = Path(file).read_text("latin-1")
        return {name: int(value) for name, value in re.findall(r"(?m)^(\w+):\s+(\d+)", text)}
    return {}


def process_tree(root: int, proc: str = "/proc") -> dict[int, dict[str, int]]:
    """Returns the counters of a process and of each of its descendants."""
    children: dict[int, list[int]] = {}
    for name in filter(str.isdigit, os.listdir(proc) if os.path.isdir(proc) else ()):
        with suppress(OSError, IndexError):
            parent = Path(proc, name, "stat").read_bytes().rpartition(b")")[2].split()[1]
            children.setdefault(int(parent), []).append(int(name))
    tree = [root]
    for pid in tree:
        tree += children.pop(pid, ())
    return {pid: counters(f"{proc}/{pid}/status") | counters(f"{proc}/{pid}/io") for pid in tree}


def memory_bytes(process: dict[str, int]) -> int:
    return 1024 * sum(process.get(name, 0) for name in ("RssAnon", "RssShmem", "VmSwap"))


@contextmanager
def limited(pid: int, kill: Callable[[], object]) -> Iterator[list[str]]:
    """Kills a compiler that passes a limit during the block. The list then names that limit."""
    exceeded: list[str] = []
    ended = threading.Event()

    def watch() -> None:
        while not exceeded and not ended.wait(0.25):
            tree = process_tree(pid).values()
            memory = [memory_bytes(each) for each in tree]
            if max(memory) > MAX_COMPILER_BYTES or sum(memory) > MEMORY_SHARE:
                exceeded.append(f"{MAX_COMPILER_BYTES / GIB:.3g} GiB of memory")
            elif sum(each.get("Threads", 0) for each in tree) > MAX_THREADS:
                exceeded.append(f"{MAX_THREADS:,} processes and threads")
            elif sum(each.get("wchar", 0) for each in tree) > MAX_WRITTEN_BYTES:
                exceeded.append(f"{MAX_WRITTEN_BYTES / GIB:.3g} GiB of output")
        if exceeded:
            kill()

    threading.Thread(target=watch, name="gg-limits", daemon=True).start()
    try:
        yield exceeded
    finally:
        ended.set()
