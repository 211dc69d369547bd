"""Calls one arm's hooks through pluggy."""

from __future__ import annotations

import functools
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any

import pluggy

from gg_core.arm.messages import ArmInfo
from gg_core.host.cache import digest
from gg_core.schema.failures import InternalError, LaunchError, StoppedError


class Arm:
    """One arm. A call leaves out the other arms, but no plugin that wraps the hook."""

    def __init__(
        self, manager: pluggy.PluginManager, plugin: object, other_arms: Collection[object]
    ) -> None:
        self.plugin = plugin
        self._manager = manager
        self._caller = functools.cache(lambda hook: manager.subset_hook_caller(hook, other_arms))
        self.info: ArmInfo = self._call("gg_describe_arm", {})

    def call(self, hook: str, **arguments: object) -> Any:
        return self._call(hook, {"arm": self.info, **arguments})

    @functools.cached_property
    def fingerprint(self) -> str:
        """A digest of the arm's own files, so that an upgrade never meets a stale SDK."""
        hooks = self._manager.hook.gg_render_sdk.get_hookimpls()
        own = next(hook for hook in hooks if hook.plugin is self.plugin)
        file = Path(sys.modules[own.function.__module__].__file__ or "")
        return digest(file.parent if (file.parent / "__init__.py").exists() else file)

    def _call(self, hook: str, arguments: dict[str, object]) -> Any:
        try:
            answer = self._caller(hook)(**arguments)
        except (LaunchError, InternalError, StoppedError):
            raise
        except Exception as error:
            name = self._manager.get_name(self.plugin)
            raise InternalError(f"the arm {name} failed in {hook}: {error!r}") from error
        if answer is None:
            name = self._manager.get_name(self.plugin)
            raise InternalError(f"the arm {name} gave no answer to {hook}")
        return answer
