"""What a run's agents and plugins share."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, TypeVar, cast

from attrs import Factory, field, frozen

from gg_core.agent.hooks import Hooks
from gg_core.config.shape import Config, Options
from gg_core.record.events import Chunk
from gg_core.record.recorder import Recorder
from gg_core.schema.stop import Stop

if TYPE_CHECKING:
    import asyncio

Kept = TypeVar("Kept")
Permission: TypeAlias = Literal["once", "always", "no"]


@frozen
class PermissionRequest:
    """A command that needs more than the run has allowed."""

    agent: str
    command: str
    needs: tuple[str, ...]


@frozen
class FrontEnd:
    """How a run reaches whoever is present. The defaults are for when nobody is."""

    on_chunk: Callable[[Chunk], object] | None = None
    on_permission: Callable[[PermissionRequest, Stop], Permission] | None = None
    """A function that blocks for the answer, or raises `StoppedError` when the signal is set."""
    conversation: bool = False
    """Whether the first agent waits for a person after a reply that is only text."""
    loop: asyncio.AbstractEventLoop | None = None
    """Where asynchronous tools run, in place of gg's own loop."""


@frozen(eq=False)
class RunContext:
    id: str
    workspace: Path
    options: Options
    config: Config
    hooks: Hooks
    recorder: Recorder
    front_end: FrontEnd
    temporary: Path
    """A folder for the agents' temporary files, which is removed with the run."""
    output: type | None = None
    """The class that the application wants the run's result to have."""
    stop: Stop = Factory(Stop)
    closing: ExitStack = Factory(ExitStack)
    """A stack for plugins' cleanups, which run before the record closes."""
    _instances: dict[type, object] = field(factory=dict, init=False)
    _lock: threading.RLock = field(factory=threading.RLock, init=False)

    def instance(self, cls: type[Kept]) -> Kept:
        """Returns the run's one instance of a plugin's class, which is made as `cls(run)`."""
        if cls not in self._instances:
            with self._lock:
                if cls not in self._instances:
                    self.keep(cast("Callable[[RunContext], Kept]", cls)(self))
        return cast("Kept", self._instances[cls])

    def keep(self, instance: object) -> None:
        self._instances[type(instance)] = instance

    def conceal(self, text: str) -> str:
        """Returns the text as a model or the record may have it."""
        concealed: str | None = self.hooks.call("gg_conceal", run=self, text=text)
        return text if concealed is None else concealed
