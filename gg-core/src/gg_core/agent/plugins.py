"""Finding plugins, and the hooks of those that are not arms."""

from __future__ import annotations

import functools
import importlib.metadata
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import pluggy
from attrs import frozen

from gg_core.arm.hookspecs import ArmHooks, hookspec
from gg_core.arm.messages import API_VERSION, ArmInfo
from gg_core.host.cache import digest
from gg_core.operations import builtin
from gg_core.schema.failures import InternalError, LaunchError, StoppedError

if TYPE_CHECKING:
    import click

    from gg_core.agent.loop import Agent
    from gg_core.agent.run import Run
    from gg_core.membrane.table import BoundModule
    from gg_core.operations.toolbox import Toolbox

_OPTIONAL_ARM_HOOKS = {"gg_install_toolchain", "gg_shut_down"}
_ARM_HOOKS = {name for name in vars(ArmHooks) if name.startswith("gg_")}


@frozen
class Setting:
    """A key that a plugin adds to the configuration. Its value arrives in `extensions`."""

    key: str
    type: Any
    """An annotation, as for an operation's parameter. A record's keys are camelCase."""
    scope: Literal["run", "agent"] = "run"


class PluginHooks:
    @hookspec
    def gg_register_settings(self) -> Iterable[Setting] | None:
        """Names the configuration keys that the plugin reads."""

    @hookspec
    def gg_register_operations(self, run: Run) -> Iterable[Toolbox | BoundModule] | None:
        """Gives modules of operations, once at each launch."""

    @hookspec
    def gg_configure_agent(self, agent: Agent) -> None:
        """May add to `agent.roles` and `agent.facts`, each time that an agent takes a profile."""

    @hookspec
    def gg_register_commands(self) -> Iterable[click.Command] | None:
        """Gives subcommands of `gg`."""


class Arm:
    """One arm, whose hooks are called on it alone."""

    def __init__(self, manager: pluggy.PluginManager, plugin: object) -> None:
        self.plugin = plugin
        self._manager = manager
        self._callers: dict[str, pluggy.HookCaller] = {}
        self.info: ArmInfo = self.call("gg_describe_arm")

    def call(self, hook: str, **arguments: object) -> Any:
        if hook not in self._callers:
            others = [each for each in self._manager.get_plugins() if each is not self.plugin]
            self._callers[hook] = self._manager.subset_hook_caller(hook, others)
        try:
            answer = self._callers[hook](**arguments)
        except (LaunchError, InternalError, StoppedError):
            raise
        except Exception as error:
            name = self._manager.get_name(self.plugin)
            raise InternalError(f"the arm {name} failed in {hook}: {error!r}") from error
        if answer is None:
            name = self._manager.get_name(self.plugin)
            raise InternalError(f"the arm {name} gave no answer to {hook}")
        return answer

    @functools.cached_property
    def fingerprint(self) -> str:
        """Changes with the arm's own files, so that an upgrade never meets a stale SDK."""
        hook = next(h for h in self._manager.hook.gg_render_sdk.get_hookimpls() if self._owns(h))
        module = sys.modules[hook.function.__module__]
        file = Path(module.__file__ or "")
        return digest(file.parent if (file.parent / "__init__.py").exists() else file)

    def _owns(self, hook: pluggy.HookImpl) -> bool:
        return hook.plugin is self.plugin


class Plugins:
    """Every usable plugin. One that is broken, incompatible or a duplicate is in `skipped`.

    Args:
        extra: Plugin objects to use beside the installed ones.
        installed: Whether to look for the entry points of the group `gg`.
    """

    def __init__(self, extra: Sequence[object] = (), *, installed: bool = True) -> None:
        self.manager = pluggy.PluginManager("gg")
        self.manager.add_hookspecs(ArmHooks)
        self.manager.add_hookspecs(PluginHooks)
        self.arms: dict[str, Arm] = {}
        self.skipped: list[str] = []
        self.manager.register(builtin, "gg-core")
        arms = [self._add(f"{self.manager.get_canonical_name(p)}", lambda p=p: p) for p in extra]
        for entry in sorted(importlib.metadata.entry_points(group="gg")) if installed else ():
            arms.append(self._add(entry.name, entry.load))
        # Again, now that every plugin is known and each arm's callers can leave the others out.
        self.arms = {arm.info.id: Arm(self.manager, arm.plugin) for arm in arms if arm}

    def gather(self, hook: str, **arguments: object) -> list[Any]:
        """Every plugin's answers to a hook, in the order in which the plugins were loaded."""
        answers: list[Any] = []
        for each in getattr(self.manager.hook, hook).get_hookimpls():
            try:
                answers += each.function(*(arguments[name] for name in each.argnames)) or ()
            except (LaunchError, InternalError, StoppedError):
                raise
            except Exception as error:
                skipped = f"skipped the plugin {each.plugin_name}: {hook} raised {error!r}"
                self.skipped += [skipped] * (skipped not in self.skipped)
        return answers

    def arm(self, id_: str | None) -> Arm:
        """The arm of that id, or else the default one."""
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
            return "no arm is installed; install one from a gg-arm-* folder of gg's repository"
        listed = (f"{id_} ({arm.info.extensions[0]})" for id_, arm in self.arms.items())
        return f"the installed arms are {', '.join(listed)}"

    def _add(self, name: str, load: Any) -> Arm | None:
        plugin = None
        try:
            if self.manager.has_plugin(name):
                raise ValueError("another plugin has the same name")
            loaded = load()
            if self.manager.is_registered(loaded):
                return None
            self.manager.register(plugin := loaded, name)
            self.manager.check_pending()
            hooks = {caller.name for caller in self.manager.get_hookcallers(plugin) or ()}
            if not hooks & _ARM_HOOKS:
                return None
            if missing := _ARM_HOOKS - _OPTIONAL_ARM_HOOKS - hooks:
                raise ValueError(f"it does not implement {', '.join(sorted(missing))}")
            arm = Arm(self.manager, plugin)
            if arm.info.api_version != API_VERSION:
                versions = f"{arm.info.api_version} of the arm API, and this gg has {API_VERSION}"
                raise ValueError(f"it was written for version {versions}")
            if arm.info.id in self.arms:
                raise ValueError(f'another plugin is already the arm "{arm.info.id}"')
        except Exception as error:
            if plugin is not None and self.manager.is_registered(plugin):
                self.manager.unregister(plugin)
            self.skipped.append(f"skipped the plugin {name}: {error}")
            return None
        self.arms[arm.info.id] = arm
        return arm


@functools.cache
def installed_plugins() -> Plugins:
    return Plugins()
