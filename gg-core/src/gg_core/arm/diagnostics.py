"""Turns a compiler's exit into a rejection."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from attrs import frozen

from gg_core.arm.messages import Rejection
from gg_core.host.processes import Completed
from gg_core.host.trimming import trim


@frozen
class Diagnostics:
    """How one compiler says that it refuses a program."""

    tool: str
    place: str = r"^(?P<file>[^\s:]+):(?P<line>\d+)"
    """A pattern for the `file` and `line` of an error."""
    status: int = 1
    """The exit status that comes with such an error."""
    unlocated: str | None = None
    """A pattern for the refusals that have no place, such as a linker's."""

    def read(
        self,
        done: Completed,
        file: str,
        *,
        hide: Iterable[Path] = (),
        shorten: Callable[[str], str] = trim,
    ) -> Rejection | None:
        """Returns None after a success, and raises `InternalError` if the compiler itself failed.

        The folders in `hide` are deleted from the front of paths.
        """
        text = done.stdout + done.stderr
        for folder in hide:
            text = text.replace(f"{folder}/", "")
        located = done.status == self.status and re.search(self.place, text, re.MULTILINE)
        refused = located or (self.unlocated and re.search(self.unlocated, text, re.MULTILINE))
        if done.status == 0 or done.timed_out or not refused:
            done.check(self.tool)
            return None
        return self.reject(text, file, shorten=shorten)

    def reject(self, text: str, file: str, *, shorten: Callable[[str], str] = trim) -> Rejection:
        """Makes a rejection of a compiler's words, at the first line of `file` that they blame."""
        places = re.finditer(self.place, text, re.MULTILINE)
        lines = (int(place["line"]) for place in places if place["file"] == file)
        return Rejection(shorten(text), next(lines, None))
