"""The `session` module: the calls with which an agent ends."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from gg_core import (
    AgentChanges,
    AgentInfo,
    BoundModule,
    Caller,
    PromptSection,
    RunContext,
    Setting,
    Toolbox,
    hookimpl,
)
from gg_core.arm import Json
from gg_core.plugins.session import operations, typed

OUTPUT_SCHEMA = Setting(
    "output_schema", str, option="A JSON Schema file for the run's result.", is_path=True
)


@hookimpl
def gg_register_settings() -> list[Setting[str]]:
    return [OUTPUT_SCHEMA]


@hookimpl
def gg_register_operations(run: RunContext) -> list[Toolbox | BoundModule]:
    if run.output is not None:
        return [typed.module_for_class(run.output)]
    if written := OUTPUT_SCHEMA.of(run.config):
        return [typed.module_for_schema(run.config.path(written))]
    return [operations.toolbox]


@hookimpl
def gg_configure_agent(agent: AgentInfo) -> AgentChanges | None:
    """Only the first agent gives the run's result. A subagent hands back a summary."""
    if typed.HAND_BACK not in agent.grant:
        return None
    return AgentChanges(without_operations=[typed.FINISH if agent.parent else typed.HAND_BACK])


@hookimpl
def gg_prompt_sections(caller: Caller) -> Iterator[PromptSection]:
    if caller.agent.conversational:
        yield PromptSection(
            "A person is talking to you, and their messages are headed `Task` or `Message: user`. "
            "Here a reply may also be only text, with no call. That hands the word to them, as an "
            "ending call does, so use it to ask a question or to answer when you need no call."
        )


@hookimpl
def gg_after_call(caller: Caller, operation: str, arguments: Mapping[str, Json]) -> None:
    if operation == typed.FINISH and "output" in arguments:
        typed.keep_output(caller, arguments["output"])
