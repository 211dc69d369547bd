"""The hooks of an arm whose package has one file for each job."""

from __future__ import annotations

import functools
import importlib
import inspect
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gg_core.arm.hookspecs import hookimpl
from gg_core.arm.host import Host
from gg_core.arm.messages import ArmInfo, CodeModule, Program, Sdk
from gg_core.schema.execution import Executable, Execution
from gg_core.schema.table import Invocation, Module

_signature = functools.cache(inspect.signature)


def package_hooks(plugin: str, info: ArmInfo) -> dict[str, object]:
    """Returns every hook of an arm, by name, for the module `plugin` to add to its globals.

    Each hook calls a function in a file beside that module, with the arguments that the function
    names. A file is imported on first use, so an arm that is not used costs gg's start nothing.
    """
    package = plugin.rpartition(".")[0]

    def call(file: str, name: str, **offered: object) -> Any:
        function = getattr(importlib.import_module(f"{package}.{file}"), name)
        return function(*(offered[each] for each in _signature(function).parameters))

    def gg_describe_arm() -> ArmInfo:
        return info

    def gg_toolchain_status() -> Any:
        return call("toolchain", "status")

    def gg_install_toolchain(host: Host) -> None:
        call("toolchain", "install", host=host)

    def gg_shut_down() -> None:
        if daemon := sys.modules.get(f"{package}.daemon"):
            daemon.POOL.close()

    def gg_render_sdk(modules: Sequence[Module]) -> Any:
        return call("sdk", "render_sdk", modules=modules)

    def gg_write_opening_program(
        calls: Sequence[Invocation], modules: Sequence[Module] = ()
    ) -> Any:
        return call("opening", "write_program", calls=calls, modules=modules)

    def gg_prepare_program(program: Program, sdk: Sdk, host: Host) -> Any:
        return call("prepare", "prepare_program", program=program, sdk=sdk, host=host)

    def gg_wrap_module(module: CodeModule, sdk: Sdk, host: Host) -> Any:
        return call("prepare", "wrap_module", module=module, sdk=sdk, host=host) or True

    def gg_generate_catalogue(module: CodeModule | None, sdk: Sdk, host: Host) -> Any:
        if module is None:
            return call("catalogue", "sdk_catalogue", sdk=sdk, host=host)
        return [call("catalogue", "module_catalogue", module=module, sdk=sdk, host=host)]

    def gg_render_failure(
        execution: Execution, executable: Executable, program: Program, sdk: Sdk, host: Host
    ) -> Any:
        run = {"execution": execution, "executable": executable, "program": program}
        return call("failure", "render_failure", **run, sdk=sdk, host=host)

    def gg_locate_timeout(
        execution: Execution, executable: Executable, program: Program, sdk: Sdk, host: Host
    ) -> Any:
        if not hasattr(importlib.import_module(f"{package}.failure"), "locate_timeout"):
            return None
        run = {"execution": execution, "executable": executable, "program": program}
        return call("failure", "locate_timeout", **run, sdk=sdk, host=host)

    @hookimpl(optionalhook=True)
    def gg_conformance_folder() -> Path:
        return Path(sys.modules[plugin].__file__ or "").with_name("gates")

    hooks = {name: hook for name, hook in locals().items() if name.startswith("gg_")}
    for hook in hooks.values():
        # gg finds the arm's files, which key its cached SDK, through the module of its hooks.
        hook.__module__ = plugin
        if hook is not gg_conformance_folder:
            hookimpl(hook)
    return hooks
