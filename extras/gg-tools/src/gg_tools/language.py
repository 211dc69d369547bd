"""What stands in for an arm, where plugins ask about the agent's language."""

from __future__ import annotations

from typing import NoReturn

from gg_core import LaunchError
from gg_core.arm import API_VERSION, ArmInfo, Naming, Rejection

NAMING = Naming("snake", call_format="{module}_{name}")

_NO_CODE = Rejection("an agent that calls tools runs no code")


class NoLanguage:
    """It has no file extensions, so a skill gives its prose and not its code."""

    info = ArmInfo("tools", "tool calls", (), NAMING, "", API_VERSION)
    toolchain = None

    @property
    def docs(self) -> NoReturn:
        raise LaunchError("an agent that calls tools has no documentation; use --mode programs")

    def build(self, name: str, source: str) -> Rejection:
        return _NO_CODE

    def load(self, name: str, source: str, prose: str) -> Rejection:
        return _NO_CODE

    def unload(self, name: str) -> None:
        """Does nothing, since nothing can have been loaded."""
