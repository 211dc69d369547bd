"""The namespaces that a run's containers share: one loopback, and one set of overlays."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from attrs import evolve, frozen

from gg_core.host import Launch, proven_bubblewrap
from gg_core.plugins.shell.interpreter import helper, interpreter_env

_WAITING = ("/bin/sh", "-c", "echo; read line")


@frozen
class Namespaces:
    """Open descriptors, which keep the namespaces alive with no process in them."""

    user: int
    mounts: int
    network: int

    def entered(self, launch: Launch, *, private_network: bool) -> Launch:
        joined = [self.user, self.mounts]
        if private_network:
            joined.append(self.network)
        return evolve(
            launch,
            command=(*helper("entering"), ",".join(map(str, joined)), "exec", *launch.command),
            env={**launch.env, **interpreter_env()},
            descriptors=(*launch.descriptors, *joined),
        )

    def mount_overlays(self, options: Mapping[Path, str]) -> set[Path] | None:
        """Returns the targets that were mounted, or None if the namespaces cannot be entered."""
        words = [str(word) for pair in options.items() for word in pair]
        done = subprocess.run(
            [*helper("entering"), f"{self.user},{self.mounts}", "overlay", *words],
            env=interpreter_env(),
            pass_fds=(self.user, self.mounts),
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        if done.returncode:
            return None
        errors = zip(options, done.stdout.split(), strict=True)
        return {target for target, error in errors if error == b"0"}


def make_namespaces(closing: ExitStack) -> Namespaces | None:
    """Has bubblewrap make the namespaces, since some systems allow that to no other program."""
    options = ["--unshare-user", "--unshare-net", "--dev-bind", "/", "/"]
    with (
        tempfile.TemporaryFile() as info,
        suppress(OSError, ValueError),
        subprocess.Popen(
            [proven_bubblewrap(), *options, "--info-fd", str(info.fileno()), *_WAITING],
            env={},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            pass_fds=[info.fileno()],
            start_new_session=True,
        ) as holder,
    ):
        assert holder.stdout
        if holder.stdout.readline():
            pid = json.loads(os.pread(info.fileno(), 4096, 0))["child-pid"]
            descriptors = []
            for kind in ("user", "mnt", "net"):
                descriptors.append(os.open(f"/proc/{pid}/ns/{kind}", os.O_RDONLY))
                closing.callback(os.close, descriptors[-1])
            return Namespaces(*descriptors)
    return None
