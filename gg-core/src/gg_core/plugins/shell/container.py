"""A confined set of namespaces that outlasts its commands. Its first process is the supervisor."""

from __future__ import annotations

import errno
import os
import re
import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from attrs import evolve, frozen

from gg_core import ApiError, InternalError
from gg_core.host import (
    EMPTY,
    Access,
    Launch,
    Mounts,
    bubblewrapped,
    kill_process,
    mount_options,
    proven_bubblewrap,
    start_process,
    trim,
)
from gg_core.plugins.shell.git.files import status_of
from gg_core.plugins.shell.interpreter import helper, interpreter_env
from gg_core.plugins.shell.namespaces import Namespaces

_MAX_START_SECS = 60


@frozen
class Plan:
    """How a container is confined."""

    mounts: Mounts
    checked: Mounts
    """The mounts whose paths a running command could redirect with a link."""
    network: bool
    namespaces: Namespaces | None


class Container:
    """Runs commands. With no plan it confines nothing, but its commands still end with gg."""

    def __init__(self, workspace: Path, env: Mapping[str, str], plan: Plan | None) -> None:
        self.workspace, self.env = workspace, env
        self._root: int | None = None
        self._channel, theirs = socket.socketpair()
        try:
            with theirs:
                self._process = start_process(_launching(workspace, plan, theirs.fileno()))
        except OSError as error:
            self._channel.close()
            raise _failure(str(error)) from None
        self._channel.settimeout(_MAX_START_SECS)
        with suppress(OSError, IndexError):
            self._root = socket.recv_fds(self._channel, 1, 1)[1][0]
            os.set_inheritable(self._root, False)
        if self._root is None:
            self._process.kill()
            assert self._process.stderr
            cause = trim(self._process.stderr.read().decode(errors="replace"), max_lines=5)
            self.close()
            raise _failure(cause)
        self.proc = f"/proc/self/fd/{self._root}/proc"
        """The container's own /proc, as gg reaches it."""
        if plan and not self._mounted(plan.checked):
            self.close()
            raise ApiError("conflict", "a repository moved while the shell started; try again")

    @property
    def alive(self) -> bool:
        return self._root is not None and self._process.returncode is None

    def send(self, descriptors: list[int]) -> None:
        socket.send_fds(self._channel, [b"+"], descriptors)

    def close(self) -> None:
        self._channel.close()
        kill_process(self._process)
        root, self._root = self._root, None
        if root is not None:
            os.close(root)

    def _mounted(self, mounts: Mounts) -> bool:
        """Says whether each of these mounts has the right source and the right place."""
        if not mounts:
            return True
        lines = Path(self.proc, "1/mountinfo").read_bytes().splitlines()
        places = {
            re.sub(rb"\\([0-7]{3})", lambda code: bytes([int(code[1], 8)]), line.split(b" ")[4])
            for line in lines
        }
        try:
            return all(
                os.fsencode(place) in places
                and os.path.samestat(os.lstat(f".{place}", dir_fd=self._root), status_of(Path(at)))
                for place, (_, at) in mounts.items()
            )
        except OSError:
            return False


def _failure(cause: str) -> Exception:
    """Returns the error for a failed start. A lack of memory or processes is not the model's."""
    text = f"the shell could not start: {cause}"
    exhausted = any(os.strerror(code) in cause for code in (errno.ENOMEM, errno.EAGAIN))
    return InternalError(text) if exhausted else ApiError("io-error", text)


@contextmanager
def _launching(workspace: Path, plan: Plan | None, channel: int) -> Iterator[Launch]:
    command = (*helper("supervisor"), str(channel))
    if plan is None:
        yield Launch(command, workspace, interpreter_env(), (channel,))
        return
    options = ["--as-pid-1", *mount_options(plan.mounts)]
    # These lie in memory, and what was written there would be lost.
    for path in ("/dev", *(path for path, mount in plan.mounts.items() if mount == EMPTY)):
        options += ["--remount-ro", path]
    if plan.network or plan.namespaces:
        options.append("--share-net")
    access = Access(workspace, env=interpreter_env())
    with bubblewrapped(proven_bubblewrap(), options, command, access) as launch:
        launch = evolve(launch, descriptors=(*launch.descriptors, channel))
        if plan.namespaces:
            launch = plan.namespaces.entered(launch, private_network=not plan.network)
        yield launch
