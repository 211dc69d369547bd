"""A program's own time: its CPU time and its sleep, without the time that its gg calls take."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator

# A thread that gets under this share of a core, for this long, is blocked, as on a named pipe.
BLOCKED_SHARE, BLOCKED_SECS = 0.01, 1.0


class Clock:
    """A program's clock. Only the guest's thread can read its CPU time, so only it sets this."""

    def __init__(self, limit: float) -> None:
        self._left = limit
        self._cpu = self._wall = self._recent_cpu = self._recent_wall = 0.0
        self._paused = True

    def resume(self) -> None:
        self._cpu, self._wall, self._paused = time.thread_time(), time.monotonic(), False

    def left(self) -> float:
        """Charges the time since the last reading, and returns what remains of the limit."""
        if not self._paused:
            cpu, wall = time.thread_time() - self._cpu, time.monotonic() - self._wall
            self._cpu, self._wall, self._left = self._cpu + cpu, self._wall + wall, self._left - cpu
            self._recent_cpu += cpu
            self._recent_wall += wall
        if self._recent_wall >= BLOCKED_SECS:
            if self._recent_cpu < self._recent_wall * BLOCKED_SHARE:
                self._left -= self._recent_wall
            self._recent_cpu = self._recent_wall = 0
        return self._left

    @contextlib.contextmanager
    def paused(self, charge: float = 0) -> Iterator[None]:
        self._left, self._paused = self.left() - charge, True
        try:
            yield
        finally:
            self.resume()

    def ran_since(self, moment: float) -> bool:
        return not self._paused or self._wall >= moment

    def stalled(self) -> bool:
        """Says whether the guest has been blocked in the system for all the time it had left."""
        return not self._paused and time.monotonic() - self._wall > max(self._left, BLOCKED_SECS)
