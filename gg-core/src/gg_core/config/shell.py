"""The `[shell]` table, which the Python API also takes as the keyword `shell`."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import field, frozen


def _strings(given: Iterable[str]) -> tuple[str, ...]:
    return tuple(given)


@frozen
class ShellSettings:
    """What the user added to the confined shell."""

    read: tuple[str, ...] = field(default=(), converter=_strings)
    write: tuple[str, ...] = field(default=(), converter=_strings)
    env: tuple[str, ...] = field(default=(), converter=_strings)
    """`NAME` passes the user's own value, and `NAME=value` sets one."""
    network: bool = False
    git: bool = False
    max_memory_bytes: int | None = None
    max_processes: int | None = None
    max_disk_bytes: int | None = None

    def __add__(self, other: ShellSettings) -> ShellSettings:
        return ShellSettings(
            self.read + other.read,
            self.write + other.write,
            self.env + other.env,
            self.network or other.network,
            self.git or other.git,
            other.max_memory_bytes or self.max_memory_bytes,
            other.max_processes or self.max_processes,
            other.max_disk_bytes or self.max_disk_bytes,
        )
