"""The hooks of a plugin that is not an arm.

An implementation names only the arguments that it needs, and answers with a value or None. With
subagents, it may be called from several threads at once.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gg_core.agent.caller import AgentChanges, AgentInfo, Caller
from gg_core.agent.context import RunContext
from gg_core.agent.effects import Ending
from gg_core.agent.hooks import Hooks
from gg_core.agent.model import Model
from gg_core.agent.prompt import MessageHeading, PromptSection
from gg_core.agent.run import Run
from gg_core.agent.turn import Mode
from gg_core.arm.hookspecs import hookspec
from gg_core.config.shape import Config, Problem, Profile, Setting
from gg_core.membrane.table import BoundModule, Table
from gg_core.membrane.toolbox import Toolbox
from gg_core.schema.failures import Failure, Refusal
from gg_core.schema.table import Invocation
from gg_core.schema.types import Json
from gg_core.window.items import Message

if TYPE_CHECKING:
    import click


class LaunchHooks:
    """Called in this order as a run starts and ends."""

    @hookspec
    def gg_register_commands(self) -> Iterable[click.Command] | None:
        """Gives subcommands of `gg`."""

    @hookspec
    def gg_register_settings(self) -> Iterable[Setting[Any]] | None:
        """Names the configuration keys that the plugin reads."""

    @hookspec(firstresult=True)
    def gg_describe_launch(self, plugins: Hooks, config: Config) -> Mapping[str, Json] | None:
        """Gives the `versions` and the `settings` of the record's first line."""

    @hookspec
    def gg_register_operations(self, run: RunContext) -> Iterable[Toolbox | BoundModule] | None:
        """Gives modules of operations."""

    @hookspec
    def gg_check_config(self, run: RunContext, table: Table) -> Iterable[Problem] | None:
        """Gives the mistakes in the plugin's keys. Any mistake refuses the launch."""

    @hookspec(firstresult=True)
    def gg_choose_first_profile(self, run: RunContext) -> str | None:
        """Names the profile that the first agent takes in place of `main`."""

    @hookspec
    def gg_start_run(self, run: Run) -> object | None:
        """Gives an object that starts agents of its own. `RunContext.instance` finds it again."""

    @hookspec(firstresult=True)
    def gg_connect_model(self, run: RunContext, name: str, profile: Profile) -> Model | None:
        """Gives the model that a profile names, if this plugin knows its prefix."""

    @hookspec
    def gg_prepare_work(self, run: RunContext, operations: frozenset[str]) -> None:
        """Called before a model is first asked. A `LaunchError` refuses what would fail midway."""

    @hookspec(firstresult=True)
    def gg_list_changed_files(self, run: RunContext) -> Mapping[str, str] | None:
        """Gives each path that the run changed, with `added`, `modified` or `deleted`."""


class AgentHooks:
    """Called as an agent takes a profile and starts its window."""

    @hookspec
    def gg_configure_agent(
        self, run: RunContext, agent: AgentInfo, table: Table
    ) -> AgentChanges | None:
        """Gives changes to what the agent's profile grants. It may be asked more than once."""

    @hookspec(firstresult=True)
    def gg_choose_mode(self, run: RunContext, agent: AgentInfo, table: Table) -> Mode | None:
        """Gives a way for the agent's replies to act, in place of programs."""

    @hookspec
    def gg_start_agent(self, caller: Caller) -> None:
        """Called when an agent has been made, before its window is filled or restored."""

    @hookspec
    def gg_continue_agent(self, caller: Caller, resumed: bool) -> None:
        """Called when a resume, a fork or a new profile has given an agent a filled window."""

    @hookspec
    def gg_prompt_sections(self, caller: Caller) -> Iterable[PromptSection | MessageHeading] | None:
        """Gives parts of the system prompt."""

    @hookspec
    def gg_task_sections(self, caller: Caller) -> Iterable[str] | None:
        """Gives paragraphs that follow the task in its message."""

    @hookspec
    def gg_opening_calls(self, caller: Caller) -> Iterable[Invocation] | None:
        """Gives calls for the opening turn's program to make."""

    @hookspec
    def gg_readable_folders(self, caller: Caller) -> Iterable[Path] | None:
        """Gives folders that the agent may read. Its programs see the workspace if that is one."""


class TurnHooks:
    """Called during a turn."""

    @hookspec(firstresult=True)
    def gg_before_request(self, caller: Caller) -> str | None:
        """Gives a reason to stop the agent, in place of asking its model again."""

    @hookspec(firstresult=True)
    def gg_before_program(self, caller: Caller, source: str) -> str | None:
        """Gives the id with which the program is acknowledged."""

    @hookspec
    def gg_program_folders(self, caller: Caller) -> Iterable[tuple[Path, str]] | None:
        """Gives folders for the program to see read-only, each with its path in the sandbox."""

    @hookspec
    def gg_before_call(self, caller: Caller, operation: str, arguments: Mapping[str, Json]) -> None:
        """Called before a granted call runs. Raising `ApiError` refuses the call."""

    @hookspec
    def gg_after_call(
        self, caller: Caller, operation: str, arguments: Mapping[str, Json], result: object
    ) -> None:
        """Called when a call has succeeded, with what its function returned."""

    @hookspec
    def gg_after_program(
        self,
        caller: Caller,
        id: str | None,
        source: str,
        failure: Failure | None,
        refusals: Sequence[Refusal],
    ) -> Iterable[str] | None:
        """Gives notices about a program that has ended, or was rejected."""

    @hookspec
    def gg_check_ending(self, caller: Caller, ending: Ending) -> str | None:
        """Gives an objection, which the agent reads instead of ending."""

    @hookspec
    def gg_close_turn(self, caller: Caller, room: int | None) -> Iterable[Message] | None:
        """Gives messages that follow the turn's views. `room` is the window's size in tokens."""

    @hookspec(firstresult=True)
    def gg_describe_archive(self, caller: Caller) -> str | None:
        """Gives the sentence that tells the model how to find what has left its window."""

    @hookspec(firstresult=True)
    def gg_conceal(self, run: RunContext, text: str) -> str | None:
        """Gives a text as a model or the record may have it. Wrap this hook to conceal more."""
