"""Holds the loaded plugins, and calls their hooks through pluggy."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import pluggy

from gg_core.arm.calling import Arm
from gg_core.arm.hookspecs import ArmHooks
from gg_core.arm.messages import API_VERSION
from gg_core.schema.failures import ApiError, InternalError, LaunchError, StoppedError

BUILT_IN_PREFIX = "gg_core.plugins."

_ARM_HOOKS = {name for name in vars(ArmHooks) if name.startswith("gg_")}
_OPTIONAL_ARM_HOOKS = {"gg_install_toolchain", "gg_locate_timeout", "gg_shut_down"}


class Hooks:
    """Every usable plugin. One that is broken, incompatible or a duplicate is in `skipped`.

    Args:
        specs: The classes that declare the hooks.
        loaders: Each plugin's name, with a function that returns the plugin.
    """

    def __init__(
        self, specs: Iterable[type], loaders: Iterable[tuple[str, Callable[[], object]]]
    ) -> None:
        self.manager = pluggy.PluginManager("gg")
        self.arms: dict[str, Arm] = {}
        self.skipped: list[str] = []
        for spec in specs:
            self.manager.add_hookspecs(spec)
        loaded = [(name, self._register(name, load)) for name, load in loaders]
        arms = {name: plugin for name, plugin in loaded if plugin and self._is_arm(plugin)}
        for name, plugin in arms.items():
            try:
                self._add_arm(plugin, [other for other in arms.values() if other is not plugin])
            except Exception as error:
                self._skip(name, plugin, error)

    def call(self, hook: str, **arguments: object) -> Any:
        """Returns what pluggy returns: the first answer, or a list of them."""
        return getattr(self.manager.hook, hook)(**arguments)

    def gather(self, hook: str, **arguments: object) -> list[Any]:
        """Joins the lists that plugins answer with, in the order in which they were loaded."""
        return [each for answer in reversed(self.call(hook, **arguments)) for each in answer]

    def arm(self, id_: str | None) -> Arm:
        """Returns the arm of that id, or else the default one."""
        if id_ is None and self.arms:
            return max(self.arms.values(), key=lambda arm: arm.info.preferred)
        if id_ not in self.arms:
            raise LaunchError(
                f'there is no arm "{id_}"; {self._listed()}' if id_ else self._listed()
            )
        return self.arms[id_]

    def arm_for(self, path: Path) -> Arm:
        for arm in self.arms.values():
            if path.suffix.lower() in arm.info.extensions:
                return arm
        raise LaunchError(f'{path}: no arm takes "{path.suffix}" files; {self._listed()}')

    def _listed(self) -> str:
        if not self.arms:
            return 'no arm is installed; in a clone of gg, run: pip install ".[python]"'
        listed = (f"{id_} ({arm.info.extensions[0]})" for id_, arm in self.arms.items())
        return f"the installed arms are {', '.join(listed)}"

    def _register(self, name: str, load: Callable[[], object]) -> object | None:
        plugin = None
        try:
            if self.manager.has_plugin(name):
                raise ValueError("another plugin has the same name")
            if self.manager.is_registered(loaded := load()):
                return None
            self.manager.register(plugin := loaded, name)
            self.manager.check_pending()
        except Exception as error:
            if name.startswith(BUILT_IN_PREFIX):
                raise
            self._skip(name, plugin, error)
            return None
        for hook, each in self._implementations(plugin).items():
            if hook not in _ARM_HOOKS and not (each.wrapper or each.hookwrapper):
                each.function = self._guard(name, hook, each.function)  # type: ignore[misc]
        return plugin

    def _guard(self, name: str, hook: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """Names the plugin when it raises, which pluggy does not do.

        A third party's failure to register something costs only that. Any other failure ends the
        run, since to go on without a plugin's policy would not be safe.
        """

        @functools.wraps(function)
        def guarded(*arguments: object) -> Any:
            try:
                answer = function(*arguments)
                return list(answer) if inspect.isgenerator(answer) else answer
            except (ApiError, LaunchError, InternalError, StoppedError):
                raise
            except Exception as error:
                if name.startswith(BUILT_IN_PREFIX) or not hook.startswith("gg_register_"):
                    raise InternalError(f"the plugin {name} failed in {hook}: {error!r}") from error
                self._skip(name, None, f"{hook} raised {error!r}")
                return None

        return guarded

    def _implementations(self, plugin: object) -> dict[str, pluggy.HookImpl]:
        hooks = self.manager.get_hookcallers(plugin) or ()
        return {h.name: each for h in hooks for each in h.get_hookimpls() if each.plugin is plugin}

    def _is_arm(self, plugin: object) -> bool:
        """Says whether a plugin answers an arm's hook, other than as a wrapper or `tryfirst`."""
        return any(
            hook in _ARM_HOOKS and not (each.wrapper or each.hookwrapper or each.tryfirst)
            for hook, each in self._implementations(plugin).items()
        )

    def _add_arm(self, plugin: object, others: list[object]) -> None:
        if missing := _ARM_HOOKS - _OPTIONAL_ARM_HOOKS - self._implementations(plugin).keys():
            raise ValueError(f"it does not implement {', '.join(sorted(missing))}")
        arm = Arm(self.manager, plugin, others)
        if arm.info.api_version != API_VERSION:
            versions = f"{arm.info.api_version} of the arm API, and this gg has {API_VERSION}"
            raise ValueError(f"it was written for version {versions}")
        if arm.info.id in self.arms:
            raise ValueError(f'another plugin is already the arm "{arm.info.id}"')
        self.arms[arm.info.id] = arm

    def _skip(self, name: str, plugin: object | None, cause: object) -> None:
        if plugin is not None and self.manager.is_registered(plugin):
            self.manager.unregister(plugin)
        if (line := f"skipped the plugin {name}: {cause}") not in self.skipped:
            self.skipped.append(line)
