"""Finds the plugins: gg's own, those that a program passes in, and the installed ones."""

from __future__ import annotations

import functools
import importlib
from collections.abc import Callable, Collection, Iterator, Sequence
from importlib import metadata

from gg_core.agent.hooks import BUILT_IN_PREFIX, Hooks
from gg_core.agent.hookspecs import AgentHooks, LaunchHooks, TurnHooks
from gg_core.arm.hookspecs import ArmHooks, HostHooks

BUILT_INS = (
    "files",
    "shell",
    "views",
    "docs",
    "session",
    "programs",
    "code_modules",
    "skills",
    "memories",
    "tasks",
    "context",
    "opening",
    "instructions",
    "check",
    "providers",
    *(f"providers.{name}" for name in ("anthropic", "google", "openai", "openrouter")),
    *(f"providers.{name}" for name in ("ollama", "azure", "bedrock", "vertex")),
    "repeats",
    "scripts",
    "refusals",
    "checkpoints",
    "secrets",
    "provenance",
)
"""The modules of `gg_core.plugins`. The prompt and the SDK have their parts in this order."""


class Plugins(Hooks):
    """The plugins of a run.

    Args:
        extra: Plugin objects to use beside the others.
        installed: Whether to look for the entry points of the group `gg`.
        without: The names of built-in plugins to leave out.
    """

    def __init__(
        self, extra: Sequence[object] = (), *, installed: bool = True, without: Collection[str] = ()
    ) -> None:
        if unknown := set(without) - set(BUILT_INS):
            raise ValueError(f"there is no built-in plugin {', '.join(sorted(unknown))}")
        specs = ArmHooks, HostHooks, LaunchHooks, AgentHooks, TurnHooks
        self.entry_points = sorted(metadata.entry_points(group="gg")) if installed else []
        super().__init__(specs, _loaders(extra, self.entry_points, without))


@functools.cache
def installed_plugins() -> Plugins:
    return Plugins()


def _loaders(
    extra: Sequence[object], installed: Sequence[metadata.EntryPoint], without: Collection[str]
) -> Iterator[tuple[str, Callable[[], object]]]:
    for module in (BUILT_IN_PREFIX + name for name in BUILT_INS if name not in without):
        yield module, functools.partial(importlib.import_module, module)
    for plugin in extra:
        name = getattr(plugin, "__name__", None) or f"{type(plugin).__name__}-{id(plugin)}"
        yield name, functools.partial(lambda given: given, plugin)
    for entry in installed:
        yield entry.name, entry.load
