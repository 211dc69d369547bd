"""What an arm may ask gg to do for it."""

from __future__ import annotations

import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from attrs import field, frozen

from gg_core.host.confinement import confine
from gg_core.host.mounts import Access
from gg_core.host.processes import Argument, Completed, run_process, start_process
from gg_core.schema.execution import Executable, Execution
from gg_core.schema.stop import Stop


@frozen
class Host:
    execute: Callable[[Executable], Execution]
    """Runs a tool of the arm's own in the sandbox, with no workspace and no operations."""
    unconfined: bool = False
    stop: Stop = field(factory=Stop)

    def run(
        self,
        command: Sequence[Argument],
        folder: Path,
        *,
        read: Sequence[Path] = (),
        env: Mapping[str, str] | None = None,
        timeout: float = 120,
        max_output: int = 4 << 20,
    ) -> Completed:
        """Runs a compiler or any other tool in `folder`, confined.

        It can write to `folder` alone, and read that, `read` and the system. Paths are the same
        inside as outside. It has no network, and no variables but `env`, `PATH`, `HOME`, `TMPDIR`
        and `LANG`. Each stream keeps its first and last `max_output / 2` bytes.
        """
        access = Access(folder, read=tuple(read), env=env or {})
        with confine(command, access, unconfined=self.unconfined) as launch:
            return run_process(launch, timeout=timeout, max_output=max_output, stop=self.stop)

    def start(
        self,
        command: Sequence[Argument],
        folder: Path,
        *,
        read: Sequence[Path] = (),
        env: Mapping[str, str] | None = None,
    ) -> subprocess.Popen[bytes]:
        """Starts a daemon, confined as in `run`, with pipes for its three streams.

        It dies with gg. The arm stops it sooner with `kill_process`.
        """
        access = Access(folder, read=tuple(read), env=env or {})
        return start_process(confine(command, access, unconfined=self.unconfined))
