"""Runs the user's git for gg's own purposes."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from attrs import frozen

from gg_core.host import Access, confine
from gg_core.plugins.shell.git.settings import Entries, split_entry

_MAX_SECS = 600


@frozen
class Git:
    program: str | None
    needed: tuple[Path, ...]
    """What the program reads of its own installation."""

    def parse_config(self, text: bytes) -> Entries | None:
        """Returns a configuration's entries, or None if git is missing or refuses the text."""
        if self.program is None:
            return None
        command = [self.program, "config", "--file", "-", "--no-includes", "--list", "--null"]
        done = subprocess.run(command, input=text, cwd="/", env={}, capture_output=True)
        entries = os.fsdecode(done.stdout).split("\0")[:-1]
        return None if done.returncode else tuple(map(split_entry, entries))

    def run(self, gitdir: Path, words: Sequence[str], given: str | BinaryIO = "") -> str:
        """Runs git on a repository, confined to it. Raises `OSError` if git fails."""
        if self.program is None:
            raise OSError("git is not on PATH")
        places = f"--git-dir={gitdir}", f"--work-tree={gitdir}", "--no-replace-objects"
        command = [self.program, *places, "-c", "core.hooksPath=/dev/null", *words]
        with confine(command, Access(gitdir, self.needed), unconfined=False) as launch:
            try:
                done = subprocess.run(
                    launch.command,
                    env=launch.env,
                    pass_fds=launch.descriptors,
                    input=os.fsencode(given) if isinstance(given, str) else None,
                    stdin=None if isinstance(given, str) else given,
                    capture_output=True,
                    timeout=_MAX_SECS,
                    start_new_session=True,
                )
            except subprocess.TimeoutExpired:
                raise OSError(f"git {words[0]} ran out of time") from None
        if done.returncode:
            raise OSError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
        return os.fsdecode(done.stdout)
