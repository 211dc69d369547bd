"""Waits for asynchronous work, on an application's event loop or on one of gg's own."""

from __future__ import annotations

import threading
from collections.abc import Awaitable
from typing import TYPE_CHECKING, TypeVar

from gg_core.schema.stop import Stop

if TYPE_CHECKING:
    import asyncio

Result = TypeVar("Result")

_lock = threading.Lock()
_loops: list[asyncio.AbstractEventLoop] = []


def wait_for(
    awaitable: Awaitable[Result], stop: Stop, loop: asyncio.AbstractEventLoop | None = None
) -> Result:
    """Blocks for the result. The work is cancelled when `stop` is set or the wait is broken."""
    import asyncio

    async def wait() -> Result:
        try:
            return await awaitable
        except SystemExit as error:  # It would end the loop, and with it every other operation.
            raise RuntimeError(repr(error)) from error

    with _lock:
        if not (loop or _loops):
            _loops.append(asyncio.new_event_loop())
            threading.Thread(target=_loops[0].run_forever, name="gg-async", daemon=True).start()
    future = asyncio.run_coroutine_threadsafe(wait(), loop or _loops[0])
    try:
        with stop.waking(future.cancel):
            return future.result()
    finally:
        future.cancel()
        stop.check()
