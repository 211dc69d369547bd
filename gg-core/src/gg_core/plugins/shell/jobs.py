"""One command in a container, from its start until all that it started has ended."""

from __future__ import annotations

import codecs
import marshal
import os
import select
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from gg_core.plugins.shell.container import Container
from gg_core.plugins.shell.output import Output

STREAMS = ("stdout", "stderr")
KILLED = 137

_TICK_SECS = 0.1
_MAX_DYING_SECS = 10
# A pipe holds at most 1 MiB.
_READ_BYTES = 1 << 20


class Job:
    """One command. In the background it lasts until its last process ends, not just its shell."""

    def __init__(
        self,
        container: Container,
        command: str,
        new_output: Callable[[str], Output],
        *,
        max_threads: int | None,
        background: bool,
    ) -> None:
        self.container, self.command, self.background = container, command, background
        self.status: int | None = None
        self.timed_out = False
        self.left: list[str] = []
        """The names of the processes that outlived the shell, and were killed."""
        self.notes: list[str] = []
        self.changed = threading.Condition()
        """Guards the output and the status, and is notified when either changes."""
        self._new_output = new_output
        self.outputs = [new_output(stream) for stream in STREAMS]
        self._answer = b""
        self._killed_at: float | None = None
        self._control, theirs = socket.socketpair()
        pipes = [os.pipe() for _ in STREAMS]
        self._pipes = {reader: index for index, (reader, _) in enumerate(pipes)}
        self._decoders = [codecs.getincrementaldecoder("utf-8")("surrogateescape") for _ in STREAMS]
        shell = "/bin/bash" if os.path.exists("/bin/bash") else "/bin/sh"
        words = [os.fsencode(word) for word in (shell, "-c", "--", command)]
        env = {os.fsencode(name): os.fsencode(value) for name, value in container.env.items()}
        request = words, os.fsencode(container.workspace), env, max_threads, background
        # If the container has just died, `follow` finds the socket closed.
        with suppress(OSError):
            try:
                container.send([theirs.fileno(), *(writer for _, writer in pipes)])
            finally:
                theirs.close()
                for _, writer in pipes:
                    os.close(writer)
            self._control.sendall(marshal.dumps(request))
            self._answer = self._control.recv(4096)

    @property
    def keeper(self) -> int:
        """The pid, in the container, of the process from which all of the job's descend."""
        return int(self._answer.partition(b"\0")[0] or -1)

    def follow(
        self,
        timeout_secs: float,
        tick: Callable[[], object],
        on_output: Callable[[str], object] | None = None,
    ) -> int:
        """Collects output until the job has ended, and returns its exit status."""
        deadline = time.monotonic() + timeout_secs
        poller = select.poll()
        for descriptor in (self._control.fileno(), *self._pipes):
            poller.register(descriptor, select.POLLIN)
        try:
            while self._step(poller, on_output):
                now = time.monotonic()
                if self._killed_at is None:
                    tick()
                    if now > deadline:
                        self.timed_out = True
                        self.kill()
                elif now > self._killed_at + _MAX_DYING_SECS:
                    self.container.close()
                    break
            for descriptor, _ in poller.poll(0):
                if descriptor in self._pipes:
                    self._read(descriptor, on_output, final=True)
        finally:
            with self.changed:
                self._control.close()
            for descriptor in self._pipes:
                os.close(descriptor)
        _, status, *names = self._answer.decode(errors="replace").split("\0") + [""] * 2
        self.left = list(filter(None, names))
        return int(status or KILLED)

    def terminate(self) -> None:
        """Asks each of the job's processes to end."""
        with self.changed, suppress(OSError):
            self._control.send(b"t")

    def kill(self, note: str | None = None) -> None:
        with self.changed, suppress(OSError):
            if self._killed_at is None:
                self._killed_at = time.monotonic()
                self.notes += [note] if note else []
                self._control.shutdown(socket.SHUT_WR)

    def take_output(self) -> list[tuple[str, str | None]]:
        """Returns what each stream has had since the last call, as `Output.close` does."""
        with self.changed:
            taken, self.outputs = self.outputs, [self._new_output(stream) for stream in STREAMS]
        return [output.close() for output in taken]

    def _step(self, poller: select.poll, on_output: Callable[[str], object] | None) -> bool:
        """Waits briefly for news, and says whether the job still runs."""
        for descriptor, _ in poller.poll(_TICK_SECS * 1000):
            if descriptor in self._pipes:
                if not self._read(descriptor, on_output):
                    poller.unregister(descriptor)
                continue
            data = b""
            with suppress(ConnectionError):
                data = self._control.recv(4096)
            if not data:
                return False
            self._answer += data
        return True

    def _read(
        self, pipe: int, on_output: Callable[[str], object] | None, *, final: bool = False
    ) -> bool:
        index, data = self._pipes[pipe], os.read(pipe, _READ_BYTES)
        # The decoder holds back a character's first bytes, so that no read splits one.
        text = self._decoders[index].decode(data, final or not data)
        if whole := text.encode(errors="surrogateescape"):
            with self.changed:
                self.outputs[index].write(whole)
                self.changed.notify_all()
            if on_output:
                on_output(whole.decode(errors="replace"))
        return bool(data)
