"""Fetches toolchains, through the user's own registry settings."""

from __future__ import annotations

import hashlib
import json
import os
import sys
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from attrs import frozen

from gg_core.host.cache import cache_path, cached, digest, is_cached
from gg_core.host.processes import Argument, Completed, Launch, run_process
from gg_core.host.trimming import trim
from gg_core.schema.failures import LaunchError


@frozen
class CondaEnvironment:
    """Pinned programs from conda-forge, each checked against the channel's checksum."""

    name: str
    specs: tuple[str, ...]
    only: Collection[str] = ()
    """If given, the packages of the solution that are kept."""
    without: Collection[str] = ()
    """Packages of the solution that are left out."""

    @property
    def key(self) -> str:
        return digest(*self.specs, "only", *sorted(self.only), "without", *sorted(self.without))

    @property
    def installed(self) -> bool:
        return is_cached(self.name, self.key)

    def install(self) -> Path:
        """Gives the environment's prefix, installing it on first use."""
        doing = f"installing {', '.join(self.specs)} from conda-forge"
        return cached(self.name, self.key, self.install_in, doing=doing)

    def install_in(self, prefix: Path) -> None:
        """Installs into an empty folder, for a build that needs the packages only once."""
        # The installer has a process of its own, which Ctrl-C can end at once.
        order = [list(self.specs), list(self.only), list(self.without)]
        final = str(cache_path(self.name, self.key))
        command = (sys.executable, "-P", "-m", "gg_core.host.conda", final, json.dumps(order))
        done = run_process(Launch(command, prefix, os.environ), timeout=3600, max_output=1 << 16)
        if done.status != 0:
            raise LaunchError(
                f"could not install {', '.join(self.specs)} from conda-forge: {_why(done)}"
            )


def run_installer(
    command: Sequence[Argument],
    folder: Path,
    *,
    env: Mapping[str, str] | None = None,
    timeout: float = 3600,
) -> Completed:
    """Runs a step of an install with the user's own variables and network, and checks it.

    It is not confined, so it must never be given a model's or an author's text.
    """
    arguments = tuple(map(str, command))
    launch = Launch(arguments, folder, {**os.environ, **(env or {})})
    done = run_process(launch, timeout=timeout, max_output=1 << 20)
    if done.status != 0:
        raise LaunchError(
            f"installing a toolchain failed in `{' '.join(arguments)[:200]}`:\n{_why(done)}"
        )
    return done


def check_sha256(path: Path, expected: str) -> None:
    with path.open("rb") as file:
        actual = hashlib.file_digest(file, "sha256").hexdigest()
    if actual != expected:
        raise LaunchError(f"{path.name} has the SHA-256 {actual}, but gg pins {expected}")


def _why(done: Completed) -> str:
    said = trim(done.stderr or done.stdout, max_lines=20) or f"it ended with status {done.status}"
    return f"it ran out of time\n{said}" if done.timed_out else said
