"""The plugin's hooks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from gg_core import (
    AgentChanges,
    AgentInfo,
    Caller,
    Problem,
    PromptSection,
    Run,
    RunContext,
    Setting,
    Toolbox,
    hookimpl,
)
from gg_teams import board, delegation, settings
from gg_teams.team import Team


@hookimpl
def gg_register_settings() -> Sequence[Setting[Any]]:
    return settings.LIMITS, settings.MACHINE, settings.SUBAGENTS


@hookimpl
def gg_register_operations() -> list[Toolbox]:
    return [delegation.toolbox, board.toolbox]


@hookimpl
def gg_check_config(run: RunContext) -> Iterator[Problem]:
    return settings.mistakes(run.config)


@hookimpl
def gg_choose_first_profile(run: RunContext) -> str | None:
    machine = settings.MACHINE.of(run.config)
    return machine.states[machine.initial].profile if machine else None


@hookimpl
def gg_start_run(run: Run) -> Team:
    return Team(run)


@hookimpl
def gg_configure_agent(run: RunContext, agent: AgentInfo) -> AgentChanges:
    in_team = settings.startable(agent.profile) or agent.parent
    capabilities = ["subagents"] if in_team and agent.profile.capabilities is None else []
    machine = settings.MACHINE.of(run.config)
    if machine and not agent.parent and machine.states[delegation.state_of(agent, machine)].next:
        return AgentChanges([delegation.IN_MACHINE], capabilities)
    return AgentChanges((), capabilities, without_roles=[delegation.IN_MACHINE] if machine else ())


@hookimpl
def gg_start_agent(caller: Caller) -> None:
    Team.of(caller).restart_children(caller.agent.id)


@hookimpl
def gg_before_request(caller: Caller) -> None:
    if caller.agent.conversational:
        Team.of(caller).stop_with(caller.stop)


@hookimpl
def gg_prompt_sections(caller: Caller) -> Iterator[PromptSection]:
    agent, team = caller.agent, Team.of(caller)
    if agent.parent or agent.capabilities & {"subagents", "board"}:
        started = f", started by {agent.parent}" if agent.parent else ""
        yield PromptSection(
            f"You are the agent {agent.id}{started}. "
            "A message from another agent is headed `Message:` and its id."
        )
    profiles = settings.startable(agent.profile)
    if profiles and agent.capabilities & {"subagents", "exec"}:
        lines = (_described(team.run, name) for name in profiles)
        yield PromptSection("\n".join(["You may start these profiles:", *lines]))
    if (machine := settings.MACHINE.of(caller.run.config)) and agent.parent is None:
        state = delegation.state_of(agent, machine)
        following = ", ".join(machine.states[state].next) or "none"
        yield PromptSection(
            f"You stand in the state {state} of a state machine. The states that you can move to, "
            f"through the delegation module, are: {following}."
        )
    with team.changed:
        earlier = [f"{each.id} ({each.task[:80]!r})" for each in team.children(agent.id)]
    if earlier:
        names = ", ".join(earlier)
        yield PromptSection(f"You have started these already, and can wait for them: {names}.")


def _described(run: Run, name: str) -> str:
    profile = run.profiles[name]
    title = run.profiles.mode(run.profiles.configure(name, None, name)).language.info.title
    brief = profile.instructions.strip().partition("\n")[0]
    return f"- {name}: a {profile.role} that writes {title}. {brief}".strip()
