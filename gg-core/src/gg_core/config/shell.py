"""The `[shell]` table, which the Python API also takes as the keyword `shell`."""

from __future__ import annotations

from attrs import frozen


@frozen
class ShellSettings:
    """What the user added to the confined shell."""

    read: tuple[str, ...] = ()
    write: tuple[str, ...] = ()
    env: tuple[str, ...] = ()
    """`NAME` passes the user's own value, and `NAME=value` sets one."""
    network: bool = False

    def __add__(self, other: ShellSettings) -> ShellSettings:
        return ShellSettings(
            self.read + other.read,
            self.write + other.write,
            self.env + other.env,
            self.network or other.network,
        )
