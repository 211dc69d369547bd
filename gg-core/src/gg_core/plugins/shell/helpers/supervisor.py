"""The first process in a container. It starts each command, which saves making a container.

gg sends it three descriptors for a command: a control socket and two pipes. It forks a keeper,
which inherits every orphan of that command, and so can end them all. A keeper answers with its
pid, and later with the exit status and the names of what it had to kill. The end of the socket's
input means "kill", so nothing outlives gg.
"""

from __future__ import annotations

import ctypes
import marshal
import os
import resource
import select
import signal
import socket
import sys
import time
from contextlib import suppress

_SET_DUMPABLE, _SET_NAME, _SET_CHILD_SUBREAPER = 4, 15, 36
_NAME = b"gg-shell"
_IGNORED = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGPIPE)
# A filter such as `> >(tee log)` ends a moment after the shell does.
_GRACE_SECS = 0.1

_prctl = ctypes.CDLL(None).prctl


def main() -> None:
    channel = socket.socket(fileno=int(sys.argv[1]))
    _rename()
    # No command can then read this process's memory or take its descriptors.
    _prctl(_SET_DUMPABLE, 0, 0, 0, 0)
    for number in _IGNORED:
        signal.signal(number, signal.SIG_IGN)
    woken, keepers = _adopt_orphans(), set[int]()
    socket.send_fds(channel, [b"+"], [root := os.open("/", os.O_PATH)])
    os.close(root)
    while True:
        if channel in _wait(channel, woken, None):
            message, descriptors, _, _ = socket.recv_fds(channel, 1, 3)
            if not message:
                break
            try:
                keepers.add(_fork_keeper(channel, descriptors))
            except OSError as error:
                _explain(descriptors[-1], error)
            for descriptor in descriptors:
                os.close(descriptor)
        _reap_keepers(keepers)
    _kill_descendants(set())


def _fork_keeper(channel: socket.socket, descriptors: list[int]) -> int:
    if keeper := os.fork():
        return keeper
    try:
        channel.close()
        _keep(*descriptors)
    finally:
        os._exit(0)


def _explain(stderr: int, error: OSError) -> None:
    with suppress(OSError):
        os.write(stderr, f"gg: the command could not start: {error.strerror}\n".encode())


def _reap_keepers(keepers: set[int]) -> None:
    """A command that stops or kills its keeper is killed in turn."""
    with suppress(ChildProcessError):
        while (ended := os.waitpid(-1, os.WNOHANG | os.WUNTRACED))[0]:
            pid, status = ended
            if os.WIFSTOPPED(status):
                os.kill(pid, signal.SIGKILL)
            elif pid in keepers:
                keepers.remove(pid)
                if status:
                    _kill_descendants(keepers)


def _keep(control_descriptor: int, stdout: int, stderr: int) -> None:
    for descriptor in (control_descriptor, stdout, stderr):
        os.set_inheritable(descriptor, False)
    control, woken = socket.socket(fileno=control_descriptor), _adopt_orphans()
    with control.makefile("rb") as file:
        command, folder, env, max_threads, background = marshal.load(file)
    control.sendall(b"%d\0" % os.getpid())
    if max_threads:
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NPROC, (max_threads, max_threads))
    streams = [
        (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
        (os.POSIX_SPAWN_DUP2, stdout, 1),
        (os.POSIX_SPAWN_DUP2, stderr, 2),
    ]
    try:
        os.chdir(folder)
        defaults = (*_IGNORED, signal.SIGXFSZ)
        shell = os.posix_spawn(
            command[0], command, env, file_actions=streams, setpgroup=0, setsigdef=defaults
        )
        status, left = _follow(shell, control, woken, background)
    except OSError as error:
        _explain(stderr, error)
        status, left = 126, []
    control.sendall(b"\0".join([b"%d" % status, *left]))
    control.close()


def _follow(
    shell: int, control: socket.socket, woken: int, background: bool
) -> tuple[int, list[bytes]]:
    """Waits for a command to end, and returns its status and what it left running."""
    status, deadline, left = None, None, []
    while True:
        try:
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                if ended[0] == shell:
                    code = os.waitstatus_to_exitcode(ended[1])
                    status = 128 - code if code < 0 else code
                    deadline = None if background else time.monotonic() + _GRACE_SECS
        except ChildProcessError:
            return status or 0, []
        if deadline and time.monotonic() >= deadline:
            left = [name for name in _descendants(set()).values() if name]
            break
        if control in _wait(control, woken, deadline):
            if not control.recv(1):
                break
            for pid in _descendants(set()):
                _signal(pid, signal.SIGTERM)
    # One signal for the whole group, which forking cannot outrun.
    _signal(-shell, signal.SIGKILL)
    _kill_descendants(set())
    return 128 + signal.SIGKILL if status is None else status, left[:100]


def _adopt_orphans() -> int:
    """Returns a descriptor that becomes readable when a child ends."""
    _prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    woken, waker = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
    return woken


def _wait(channel: socket.socket, woken: int, deadline: float | None) -> list[socket.socket]:
    poller = select.poll()
    poller.register(channel, select.POLLIN)
    poller.register(woken, select.POLLIN)
    ready = dict(poller.poll(deadline and max(0, deadline - time.monotonic()) * 1000))
    if woken in ready:
        os.read(woken, 4096)
    return [channel] if channel.fileno() in ready else []


def _descendants(spared: set[int]) -> dict[int, bytes]:
    """Returns the name of each descendant, which is empty for one that has ended."""
    children: dict[int, list[int]] = {}
    names = {}
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        with suppress(OSError, ValueError), open(f"/proc/{pid}/stat", "rb") as file:
            name, _, rest = file.read().partition(b"(")[2].rpartition(b")")
            state, parent, *_ = fields = rest.split()
            ended = state == b"Z" and fields[17] == b"1"
            names[pid] = b"" if ended else name or b"?"
            children.setdefault(int(parent), []).append(pid)
    tree = [os.getpid()]
    for pid in tree:
        tree += (child for child in children.pop(pid, ()) if child not in spared)
    return {pid: names[pid] for pid in tree[1:]}


def _kill_descendants(spared: set[int]) -> None:
    while found := _descendants(spared):
        for pid in found:
            _signal(pid, signal.SIGKILL)
        for pid in found:
            with suppress(ChildProcessError):
                os.waitpid(pid, os.WNOHANG)
        time.sleep(0.001)


def _signal(pid: int, number: int) -> None:
    with suppress(OSError):
        os.kill(pid, number)


def _rename() -> None:
    """Hides the command line, so that `pkill -f python` does not end other commands too."""
    _prctl(_SET_NAME, _NAME, 0, 0, 0)
    with open("/proc/self/stat", "rb") as file:
        start, end = map(int, file.read().rpartition(b")")[2].split()[45:47])
    if start:
        ctypes.memmove(start, _NAME.ljust(end - start, b"\0"), end - start)


if __name__ == "__main__":
    main()
