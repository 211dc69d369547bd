"""Keeps a compiler warm between turns."""

from __future__ import annotations

import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from gg_core.arm.host import Host
from gg_core.host.processes import Argument, kill_process
from gg_core.host.trimming import trim
from gg_core.host.usage import ExceededError, limited
from gg_core.schema.failures import InternalError


class Daemon:
    """A confined process in a folder of its own, which answers on its standard streams."""

    def __init__(
        self,
        host: Host,
        command: Sequence[Argument],
        *,
        read: Sequence[Path] = (),
        env: Mapping[str, str] | None = None,
    ) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="gg-daemon-")
        self.process = host.start(command, Path(self._folder.name), read=read, env=env)

    def send(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def receive(self, size: int | None = None) -> bytes:
        """Reads that many bytes, or else one line."""
        assert self.process.stdout
        data = self.process.stdout.readline() if size is None else self.process.stdout.read(size)
        if len(data) != size and (size or not data.endswith(b"\n")):
            raise EOFError
        return data

    def close(self) -> str:
        """Kills the process, and returns what it wrote to standard error."""
        assert self.process.stderr
        self.process.kill()
        said = self.process.stderr.read(1 << 16).decode(errors="replace")
        kill_process(self.process)
        self._folder.cleanup()
        return said


Kind = TypeVar("Kind", bound=Daemon)
Answer = TypeVar("Answer")


class DaemonPool(Generic[Kind]):
    """Up to `size` daemons, which every agent in the process shares."""

    def __init__(self, tool: str, *, size: int = 1, timeout: float = 120) -> None:
        self.tool, self.size, self.timeout = tool, size, timeout
        self.idle: list[tuple[object, Kind]] = []
        self._turns, self._lock = threading.Semaphore(size), threading.Lock()

    def ask(
        self, host: Host, start: Callable[[], Kind], talk: Callable[[Kind], Answer], key: str = ""
    ) -> Answer:
        """Lends `talk` an idle daemon that was started under `key`, or else a new one.

        A daemon that dies is replaced once. One that hangs, or whose run is stopped, is killed.
        """
        identity, said = (key, host.unconfined), ""
        with self._turns:
            for idle in (self._take(identity), None):
                daemon = idle or start()
                timer = threading.Timer(self.timeout, daemon.process.kill)
                timer.start()
                kill, exceeded = daemon.process.kill, list[str]()
                try:
                    with host.stop.waking(kill), limited(daemon.process.pid, kill) as exceeded:
                        answer = talk(daemon)
                except BaseException as error:
                    # A reply that was not read would otherwise answer the next request.
                    said = trim(daemon.close(), max_lines=20)
                    host.stop.check()
                    if exceeded:
                        raise ExceededError(self.tool, *exceeded) from None
                    if not isinstance(error, EOFError | BrokenPipeError):
                        raise
                    if timer.finished.is_set():
                        raise InternalError(f"{self.tool} ran out of time") from None
                    continue
                finally:
                    timer.cancel()
                self.idle.append((identity, daemon))
                self.close(keep=self.size)
                return answer
        raise InternalError(f"{self.tool} stopped without an answer:\n{said}")

    def close(self, keep: int = 0) -> None:
        """Stops the idle daemons, the least recently used first."""
        with self._lock:
            while len(self.idle) > keep:
                self.idle.pop(0)[1].close()

    def _take(self, identity: object) -> Kind | None:
        with self._lock:
            matching = [at for at, (each, _) in enumerate(self.idle) if each == identity]
            return self.idle.pop(matching[-1])[1] if matching else None
