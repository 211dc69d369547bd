"""The hooks that an arm implements. Each is called on that arm alone.

An implementation names only the arguments that it needs, and may be called from several threads
at once. It raises `LaunchError` for what the user can fix and `InternalError` for a broken
toolchain; a mistake in the program is returned, never raised.

Any other plugin may wrap these hooks. The argument `arm` tells it which arm was called.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import pluggy

from gg_core.arm.host import Host
from gg_core.arm.messages import (
    ArmInfo,
    CodeModule,
    Program,
    Rejection,
    Sdk,
    ToolchainStatus,
)
from gg_core.schema.catalogue import ModuleDoc
from gg_core.schema.execution import Executable, Execution, Frame
from gg_core.schema.failures import Failure
from gg_core.schema.table import Invocation, Module

hookspec = pluggy.HookspecMarker("gg")
hookimpl = pluggy.HookimplMarker("gg")


class ArmHooks:
    @hookspec(firstresult=True)
    def gg_describe_arm(self) -> ArmInfo | None:
        """Says what the arm is. Called at every start of gg, so it does no work."""

    @hookspec(firstresult=True)
    def gg_toolchain_status(self, arm: ArmInfo) -> ToolchainStatus | None:
        """Says what is missing, without installing anything."""

    @hookspec
    def gg_install_toolchain(self, arm: ArmInfo, host: Host) -> None:
        """Installs what is missing. Called before an arm's first use in every run."""

    @hookspec
    def gg_shut_down(self, arm: ArmInfo) -> None:
        """Stops any daemon. Called when the last run that uses the arm closes."""

    @hookspec(firstresult=True)
    def gg_render_sdk(self, arm: ArmInfo, modules: Sequence[Module]) -> Mapping[str, str] | None:
        """Gives the SDK's source, with documentation comments, by relative path."""

    @hookspec(firstresult=True)
    def gg_prepare_program(
        self, arm: ArmInfo, program: Program, sdk: Sdk, host: Host
    ) -> Executable | Rejection | None:
        """Compiles exactly the bytes in `program.path`."""

    @hookspec(firstresult=True)
    def gg_wrap_module(
        self, arm: ArmInfo, module: CodeModule, sdk: Sdk, host: Host
    ) -> Rejection | bool | None:
        """Builds an author's module into `module.folder`, and answers True or its diagnostic."""

    @hookspec(firstresult=True)
    def gg_generate_catalogue(
        self, arm: ArmInfo, module: CodeModule | None, sdk: Sdk, host: Host
    ) -> Sequence[ModuleDoc] | None:
        """Runs the language's documentation tool over a wrapped module, or else over the SDK."""

    @hookspec(firstresult=True)
    def gg_render_failure(
        self,
        arm: ArmInfo,
        execution: Execution,
        executable: Executable,
        program: Program,
        sdk: Sdk,
        host: Host,
    ) -> Failure | None:
        """Gives the runtime's words for a failed execution, standard error included.

        Not called for a timeout, about which no runtime has anything to say.
        """

    @hookspec
    def gg_locate_timeout(
        self, execution: Execution, executable: Executable, program: Program, sdk: Sdk, host: Host
    ) -> Sequence[Frame] | None:
        """Gives the frames of a program whose time ran out, innermost first, in its own lines.

        Optional. Without an answer, gg takes `execution.backtrace`, which DWARF has located.
        """

    @hookspec(firstresult=True)
    def gg_write_opening_program(
        self, arm: ArmInfo, calls: Sequence[Invocation], modules: Sequence[Module] = ()
    ) -> str | None:
        """Writes a whole program, as a model should, that makes these calls in order."""


class HostHooks:
    @hookspec(firstresult=True)
    def gg_replace_host(self, arm: ArmInfo, host: Host) -> Host | None:
        """Gives the host that an arm gets in place of gg's own, as to watch what it runs."""
