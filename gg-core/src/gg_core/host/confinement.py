"""The one function through which every compiler and shell command is confined."""

from __future__ import annotations

import contextlib
import functools
import json
import os
import select
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from gg_core.host.installing import CondaEnvironment
from gg_core.host.mounts import HOME, Access, mount_options
from gg_core.host.processes import Argument, Launch, run_process
from gg_core.schema.failures import LaunchError

__all__ = ["BUBBLEWRAP", "SYSTEM_PATH", "Access", "confine", "proven_bubblewrap"]

BUBBLEWRAP = CondaEnvironment("bubblewrap", ("bubblewrap>=0.11,<1",))
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
SWITCH = "If gg is already inside a container or a virtual machine, pass --unconfined."

# These would load code into bubblewrap itself, which starts outside the confinement.
_LOADER_VARIABLES = ("LD_", "GCONV_PATH", "LOCPATH", "GLIBC_TUNABLES")
_NAMESPACES = ("/proc/self/ns/net", "/proc/self/ns/pid")
_MAX_DYING_MILLISECS = 5000


@contextmanager
def confine(command: Sequence[Argument], access: Access, *, unconfined: bool) -> Iterator[Launch]:
    """Gives the launch that runs `command` with that access and no more.

    When the block ends, nothing that a confined command started is alive.
    """
    arguments = tuple(map(str, command))
    if unconfined:
        with tempfile.TemporaryDirectory(prefix="gg-home-", ignore_cleanup_errors=True) as home:
            yield Launch(arguments, access.folder, _environment(access, home, home))
    else:
        with _wrapped(proven_bubblewrap(), arguments, access) as launch:
            yield launch


@functools.cache
def proven_bubblewrap() -> str:
    """A bubblewrap that was seen to hide a file, refuse a write and leave the host's network."""
    if sys.platform != "linux":
        raise LaunchError(f"gg can confine compilers and the shell only on Linux. {SWITCH}")
    try:
        program = shutil.which("bwrap", path=SYSTEM_PATH) or f"{BUBBLEWRAP.install()}/bin/bwrap"
        cause = _probe(program)
    except (OSError, LaunchError) as error:
        cause = str(error)
    if cause:
        raise LaunchError(
            f"this system cannot confine processes ({cause}). Install your distribution's "
            f"bubblewrap package and allow unprivileged user namespaces. {SWITCH}"
        )
    return program


def _probe(program: str) -> str | None:
    """What went wrong, if anything did."""
    with tempfile.TemporaryDirectory(prefix="gg-probe-") as scratch:
        inside, shown, hidden = (Path(scratch, name) for name in ("inside", "shown", "hidden"))
        for folder in (inside, shown, hidden):
            folder.mkdir()
        script = 'test ! -e ../hidden && ! echo 2>&- > ../shown/file && readlink "$@" > seen'
        command = ("/bin/sh", "-c", script, "probe", *_NAMESPACES)
        with _wrapped(program, command, Access(inside, read=(shown,))) as launch:
            done = run_process(launch, timeout=60, max_output=4096)
        seen = (inside / "seen").read_text().split() if (inside / "seen").exists() else []
        if done.status == 0 and seen and set(seen).isdisjoint(map(os.readlink, _NAMESPACES)):
            return None
        return done.stderr.strip() or "the probe got out"


def _environment(access: Access, home: str, temporary: str) -> dict[str, str]:
    return {"PATH": SYSTEM_PATH, "HOME": home, "TMPDIR": temporary, "LANG": "C.UTF-8", **access.env}


@contextmanager
def _wrapped(program: str, command: tuple[str, ...], access: Access) -> Iterator[Launch]:
    options = ["--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session"]
    if access.network:
        options.append("--share-net")
    # The rest are inherited, since any user of the machine can read a command line.
    env = _environment(access, HOME, "/tmp")
    for name in [name for name in env if name.startswith(_LOADER_VARIABLES)]:
        options += ["--setenv", name, env.pop(name)]
    with ExitStack() as stack:
        texts = {}
        for path, text in access.texts.items():
            file = stack.enter_context(tempfile.NamedTemporaryFile(prefix="gg-", buffering=0))
            file.write(text.encode())
            texts[path] = Path(file.name)
        options += mount_options(access, texts)
        news, reporter = os.pipe2(os.O_CLOEXEC | os.O_NONBLOCK)
        stack.callback(os.close, news)
        stack.callback(os.close, reporter)
        stack.callback(_end_namespace, news)
        options += ["--info-fd", str(reporter), "--chdir", str(access.folder.absolute()), "--"]
        yield Launch((program, *options, *command), access.folder, env, (reporter,), contained=True)


def _end_namespace(news: int) -> None:
    """Kills the first process inside, and waits: the kernel ends all the others before that one."""
    # Each failure means that it never started, or that it has gone.
    with contextlib.suppress(OSError, ValueError), ExitStack() as stack:
        info = json.loads(os.read(news, 4096))
        first = os.pidfd_open(info["child-pid"])
        stack.callback(os.close, first)
        with contextlib.suppress(OSError):
            if os.stat(f"/proc/{info['child-pid']}/ns/pid").st_ino != info.get("pid-namespace"):
                return
            signal.pidfd_send_signal(first, signal.SIGKILL)
        ending = select.poll()
        ending.register(first, select.POLLIN)
        ending.poll(_MAX_DYING_MILLISECS)
