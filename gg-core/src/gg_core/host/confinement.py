"""Confines compilers and the shell with bubblewrap."""

from __future__ import annotations

import contextlib
import functools
import json
import os
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from gg_core.host.folders import cache_folder
from gg_core.host.installing import CondaEnvironment
from gg_core.host.mounts import (
    EMPTY,
    HOME,
    Access,
    Mounts,
    mount_options,
    mount_table,
    trace,
    within,
)
from gg_core.host.processes import Argument, Launch, run_process
from gg_core.schema.failures import LaunchError

BUBBLEWRAP = CondaEnvironment("bubblewrap", ("bubblewrap>=0.11,<1",))
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
SWITCH = "If gg is already inside a container or a virtual machine, pass --unconfined."
APPARMOR_SETTING = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
AGENT_FOLDERS: set[Path] = set()
"""The folders that this process's agents can write. No bubblewrap is taken from them."""

_STEPS = "Install your distribution's bubblewrap package and allow unprivileged user namespaces. "
_APPARMOR_STEPS = """\
AppArmor restricts user namespaces here (kernel.apparmor_restrict_unprivileged_userns is 1). \
To allow them to the system's bubblewrap:
  sudo apt install bubblewrap apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict
"""

# These would load code into bubblewrap itself, which starts outside the confinement.
_LOADER_VARIABLES = ("LD_", "GCONV_PATH", "LOCPATH", "GLIBC_TUNABLES")
_NAMESPACES = ("/proc/self/ns/net", "/proc/self/ns/pid")
_MAX_DYING_SECS = 5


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


def proven_bubblewrap() -> str:
    """Returns a bubblewrap that was seen to hide a file, refuse a write and leave the network."""
    folders = dict.fromkeys((*SYSTEM_PATH.split(":"), *os.get_exec_path()))
    found = (shutil.which("bwrap", path=folder) for folder in folders if os.path.isabs(folder))
    return _proven(next((path for path in found if path and not _plantable(path)), None))


def _plantable(program: str) -> bool:
    """Says whether an agent could have put a program there, as in the current folder."""
    real, links = trace(program)
    here = [] if within(cache_folder(), [os.getcwd()]) else [os.getcwd()]
    return any(within(step, (*here, *AGENT_FOLDERS)) for step in (program, real, *links))


@functools.cache
def _proven(program: str | None) -> str:
    if sys.platform != "linux":
        raise LaunchError(f"gg can confine compilers and the shell only on Linux. {SWITCH}")
    try:
        program = program or f"{BUBBLEWRAP.install()}/bin/bwrap"
        if not (cause := _probe(program)):
            return program
    except (OSError, LaunchError) as error:
        cause = str(error)
    restricted = APPARMOR_SETTING.exists() and APPARMOR_SETTING.read_text().strip() == "1"
    steps = _APPARMOR_STEPS if restricted else _STEPS
    raise LaunchError(f"this system cannot confine processes ({cause}). {steps}{SWITCH}")


def _probe(program: str) -> str | None:
    """Tries bubblewrap, and returns what went wrong if anything did."""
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


def _wrapped(
    program: str, command: Sequence[str], access: Access
) -> AbstractContextManager[Launch]:
    private: Mounts = dict.fromkeys(("/tmp", "/var/tmp", HOME), EMPTY)
    options = mount_options(mount_table(access.read, [access.folder], private))
    return bubblewrapped(program, options, command, access)


@contextmanager
def bubblewrapped(
    program: str, more: list[str], command: Sequence[str], access: Access
) -> Iterator[Launch]:
    """Gives a launch in namespaces of its own. `more` has bubblewrap's further options."""
    options = ["--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session", *more]
    # The rest are inherited, since any user of the machine can read a command line.
    env = _environment(access, HOME, "/tmp")
    for name in [name for name in env if name.startswith(_LOADER_VARIABLES)]:
        options += ["--setenv", name, env.pop(name)]
    with ExitStack() as stack:
        news, reporter = os.pipe2(os.O_CLOEXEC | os.O_NONBLOCK)
        stack.callback(os.close, news)
        stack.callback(os.close, reporter)
        stack.callback(_end_namespace, news)
        options += ["--info-fd", str(reporter), "--chdir", str(access.folder.absolute()), "--"]
        yield Launch((program, *options, *command), access.folder, env, (reporter,), contained=True)


def _end_namespace(news: int) -> None:
    """Kills the first process inside, and waits: the kernel ends all the others before that one."""
    # Each failure means that it never started, or that it has gone.
    with contextlib.suppress(OSError, ValueError):
        info, deadline = json.loads(os.read(news, 4096)), time.monotonic() + _MAX_DYING_SECS
        first = Path(f"/proc/{info['child-pid']}")
        while (first / "ns/pid").stat().st_ino == info.get("pid-namespace"):
            if b"\nState:\tZ" in (first / "status").read_bytes() or time.monotonic() > deadline:
                return
            os.kill(info["child-pid"], signal.SIGKILL)
            time.sleep(0.0002)
