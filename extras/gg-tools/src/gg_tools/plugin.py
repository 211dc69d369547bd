"""The hooks. Every launch of gg imports this module, so the mode is imported only when chosen."""

from __future__ import annotations

from typing import Literal, cast

from gg_core import (
    MAIN,
    AgentChanges,
    AgentInfo,
    Mode,
    Profile,
    RunContext,
    Script,
    Setting,
    Table,
    hookimpl,
)

PROGRAM_LIBRARY = "program-library"
MODE = Setting(
    "mode",
    cast("type[str]", Literal["programs", "tools"]),
    "agent",
    option="How replies act: programs, or tools for native tool calls.",
)


@hookimpl
def gg_register_settings() -> list[Setting[str]]:
    return [MODE]


@hookimpl
def gg_configure_agent(run: RunContext, agent: AgentInfo, table: Table) -> AgentChanges | None:
    if not _calls_tools(run, agent.profile_name):
        return None
    from gg_tools.offering import for_programs_only

    return AgentChanges(
        without_capabilities=[PROGRAM_LIBRARY], without_operations=for_programs_only(table)
    )


@hookimpl
def gg_choose_mode(run: RunContext, agent: AgentInfo, table: Table) -> Mode | None:
    if not _calls_tools(run, agent.profile_name):
        return None
    from gg_tools.mode import ToolMode

    return ToolMode(agent, table)


@hookimpl
def gg_connect_model(run: RunContext, name: str, profile: Profile) -> Script | None:
    if not (profile.script and _calls_tools(run, name)):
        return None
    from gg_tools.scripts import connect_script

    return connect_script(run, name, profile.script)


def _calls_tools(run: RunContext, name: str) -> bool:
    """Says whether a profile calls tools. With no mode, language or script, `main` decides."""
    profile = run.config.agents[name]
    if not (MODE.of(profile) or profile.language or profile.script):
        profile = run.config.agents[MAIN]
    return MODE.of(profile) == "tools"
