"""Makes `ThreadPoolExecutor` work without threads: a task runs to its end when it is submitted."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures.thread import BrokenThreadPool
from typing import Any


class _Finished(Future[Any]):
    """A future whose task has run. It times out until its timeouts add up to the task's time."""

    unawaited_secs = 0.0

    def _wait(self, timeout: float | None) -> None:
        late = timeout is not None and self.unawaited_secs > max(timeout, 0)
        self.unawaited_secs = self.unawaited_secs - max(timeout or 0, 0) if late else 0
        if late:
            raise TimeoutError

    def result(self, timeout: float | None = None) -> Any:
        self._wait(timeout)
        return super().result()

    def exception(self, timeout: float | None = None) -> BaseException | None:
        self._wait(timeout)
        return super().exception()


def submit(pool: Any, function: Any, /, *arguments: Any, **options: Any) -> Future[Any]:
    if pool._shutdown:
        raise RuntimeError("cannot schedule new futures after shutdown")
    if "_initialised" not in vars(pool):
        try:
            pool._create_worker_context().initialize()
        except Exception as error:
            raise BrokenThreadPool("A thread initializer failed") from error
        pool._initialised = True
    future, started = _Finished(), time.monotonic()
    try:
        future.set_result(function(*arguments, **options))
    except BaseException as error:
        future.set_exception(error)
    future.unawaited_secs = time.monotonic() - started
    return future


def _map(pool: Any, function: Any, *iterables: Any, timeout: Any = None, **_options: Any) -> Any:
    """Replaces `map`, whose clock starts before it submits and would add up the tasks' times."""
    futures = [pool.submit(function, *arguments) for arguments in zip(*iterables, strict=False)]
    return (future.result(timeout) for future in futures)


def install() -> None:
    pool: Any = ThreadPoolExecutor
    pool.submit, pool.map = submit, _map
