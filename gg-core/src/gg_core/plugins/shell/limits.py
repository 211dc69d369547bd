"""Holds a run's commands, together, to limits on memory, processes and disk.

Usage is measured several times a second. That needs no root, and unlike a limit on address space
it does not count what a JVM or a sanitizer only reserves.
"""

from __future__ import annotations

import os
import re
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gg_core import ShellSettings
from gg_core.host import MEMORY_SHARE, counters, memory_bytes, process_tree
from gg_core.plugins.shell.jobs import Job

MAX_PROCESSES = 4096
MAX_DISK_BYTES = 20 << 30
RESERVED_DISK_BYTES = 256 << 20

_INTERVAL_SECS = 0.1
_DISK_STEP_BYTES = 16 << 20


class Limits:
    """Enforces the shell's limits. `folders` are all the folders that a command can write."""

    def __init__(self, settings: ShellSettings, folders: Sequence[Path]) -> None:
        self.memory = settings.max_memory_bytes or MEMORY_SHARE
        self.processes = settings.max_processes or MAX_PROCESSES
        self.disk = DiskMeter(settings.max_disk_bytes or MAX_DISK_BYTES, folders)
        self._lock, self._due = threading.Lock(), 0.0

    @property
    def hard_processes(self) -> int | None:
        """The limit on processes that the kernel holds between two measurements.

        Before Linux 5.14 it would count the user's processes outside the container too.
        """
        version = tuple(map(int, re.findall(r"\d+", os.uname().release)[:2]))
        return 2 * self.processes + 64 if version >= (5, 14) else None

    def postpone(self) -> None:
        """Delays the next measurement, so that a short command that runs alone meets none."""
        self._due = time.monotonic() + _INTERVAL_SECS

    def enforce(self, jobs: Sequence[Job]) -> None:
        """If a measurement is due, kills the job that takes most of what is over its limit."""
        if time.monotonic() < self._due or not self._lock.acquire(blocking=False):
            return
        try:
            started = time.thread_time()
            # A container may close while it is measured.
            with suppress(OSError):
                self._enforce(jobs)
            cost = time.thread_time() - started
            self._due = time.monotonic() + min(max(_INTERVAL_SECS, 20 * cost), 1)
        finally:
            self._lock.release()

    def _enforce(self, jobs: Sequence[Job]) -> None:
        trees = {job: process_tree(job.keeper, job.container.proc) for job in jobs}
        threads = {
            job: sum(each.get("Threads", 0) for each in tree.values()) - 1
            for job, tree in trees.items()
        }
        if sum(threads.values()) > self.processes:
            _kill_largest(threads, f"{self.processes:,} processes and threads", "maxProcesses")
        if sum(memory_bytes(each) for t in trees.values() for each in t.values()) > self.memory:
            shares = {
                job: sum(_share(job, pid) or memory_bytes(each) for pid, each in tree.items())
                for job, tree in trees.items()
            }
            if sum(shares.values()) > self.memory:
                _kill_largest(shares, f"{size(self.memory)} of memory", "maxMemoryBytes")
        if trees and (problem := self.disk.check()):
            written = {
                job: sum(
                    max(each.get("wchar", 0), each.get("write_bytes", 0)) for each in t.values()
                )
                for job, t in trees.items()
            }
            max(written, key=written.__getitem__).kill(f"the command was killed: {problem}")


class DiskMeter:
    """Counts what the run has written. It looks at files only when free space has fallen enough."""

    def __init__(self, limit: int, folders: Sequence[Path]) -> None:
        self._limit, self._folders = limit, folders
        self._devices = {os.stat(each).st_dev: each for each in folders if os.path.exists(each)}
        # A file's clock is coarser than this one.
        self._since = time.time_ns() - 20_000_000
        self._free = self._free_bytes()
        self._used = self._fallen = 0
        self._lock = threading.Lock()

    def check(self) -> str | None:
        """Says what is wrong, if the run is past a limit and has taken more since the last look."""
        with self._lock:
            before, self._free = self._free, self._free_bytes()
            falls = {at: max(0, before.get(at, 0) - free) for at, free in self._free.items()}
            if any(
                fall >> 20 and self._free[at] < RESERVED_DISK_BYTES for at, fall in falls.items()
            ):
                return f"the disk has less than {size(RESERVED_DISK_BYTES)} free"
            self._fallen += sum(falls.values())
            if self._fallen < max(self._limit - self._used, min(_DISK_STEP_BYTES, self._limit)):
                return None
            earlier, self._used = self._used, min(self._measure(), self._used + self._fallen)
            self._fallen = 0
            if self._used <= max(self._limit, earlier):
                return None
            return f"{_passed(f'{size(self._limit)} of disk', 'maxDiskBytes')}; delete some files"

    def _free_bytes(self) -> dict[int, int]:
        free = {}
        for device, folder in self._devices.items():
            with suppress(OSError):
                status = os.statvfs(folder)
                free[device] = status.f_bavail * status.f_frsize
        return free

    def _measure(self) -> int:
        sizes, waiting = {}, [str(folder) for folder in self._folders]
        while waiting:
            with suppress(OSError), os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    with suppress(OSError):
                        status = entry.stat(follow_symlinks=False)
                        if status.st_ctime_ns >= self._since:
                            sizes[status.st_dev, status.st_ino] = status.st_blocks * 512
                        if entry.is_dir(follow_symlinks=False):
                            waiting.append(entry.path)
        return sum(sizes.values())


def size(count: int) -> str:
    return f"{count / (1 << 30):.3g} GiB" if count >= 1000 << 20 else f"{count / (1 << 20):.3g} MiB"


def _share(job: Job, pid: int) -> int:
    """Returns a process's memory, with each page that it shares counted in part. This is slow."""
    found = counters(f"{job.container.proc}/{pid}/smaps_rollup")
    return 1024 * sum(found.get(name, 0) for name in ("Pss_Anon", "Pss_Shmem", "SwapPss"))


def _kill_largest(amounts: dict[Job, int], limit: str, key: str) -> None:
    largest = max(amounts, key=amounts.__getitem__)
    largest.kill(f"the command was killed: {_passed(limit, key)}")


def _passed(limit: str, key: str) -> str:
    return f"the shell passed its limit of {limit} ({key} under [shell])"
