"""The signal that ends a run's work early."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gg_core.schema.failures import StoppedError

INTERRUPTED = "interrupted"


class Stop:
    """A signal that any thread may set, once. Whatever blocks registers a way to be woken."""

    def __init__(self) -> None:
        self.reason: str | None = None
        self._lock = threading.RLock()
        self._wakers: list[Callable[[], object]] = []

    def set(self, reason: str) -> None:
        with self._lock:
            if self.reason is not None:
                return
            self.reason = reason
            wakers = list(self._wakers)
        for wake in wakers:
            wake()

    def check(self) -> None:
        if self.reason is not None:
            raise StoppedError(self.reason)

    @contextmanager
    def waking(self, wake: Callable[[], object]) -> Iterator[None]:
        """Calls `wake` if the signal is set before or during the block."""
        with self._lock:
            self._wakers.append(wake)
            already = self.reason is not None
        try:
            if already:
                wake()
            yield
        finally:
            with self._lock:
                self._wakers.remove(wake)

    def sleep(self, seconds: float) -> None:
        woken = threading.Event()
        with self.waking(woken.set):
            woken.wait(seconds)
        self.check()
