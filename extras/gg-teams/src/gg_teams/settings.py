"""The plugin's part of the configuration."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from attrs import frozen

from gg_core import Config, Problem, Profile, Setting


@frozen
class Limits:
    max_depth: int = 3
    max_agents: int = 32
    """The subagents and forks that one run may start."""


@frozen
class State:
    profile: str
    next: tuple[str, ...] = ()


@frozen
class Machine:
    initial: str
    states: Mapping[str, State]


LIMITS = Setting("teams", Limits)
MACHINE = Setting("machine", Machine)
SUBAGENTS = Setting("subagents", tuple[str, ...], "agent")


def startable(profile: Profile) -> tuple[str, ...]:
    """Returns the profiles that an agent may spawn, or continue under."""
    return SUBAGENTS.of(profile) or ()


def mistakes(config: Config) -> Iterator[Problem]:
    limits = LIMITS.of(config) or Limits()
    for key, value in (("maxDepth", limits.max_depth), ("maxAgents", limits.max_agents)):
        if value < 1:
            yield f"teams.{key}", f"must be greater than zero, not {value}"
    for name, profile in config.agents.items():
        for index, other in enumerate(startable(profile)):
            if other not in config.agents:
                yield f"agents.{name}.subagents[{index}]", f'there is no profile "{other}"'
    machine = MACHINE.of(config)
    if machine is None:
        return
    if machine.initial not in machine.states:
        yield "machine.initial", f'there is no state "{machine.initial}"'
    for name, state in machine.states.items():
        if state.profile not in config.agents:
            yield f"machine.states.{name}.profile", f'there is no profile "{state.profile}"'
        for index, other in enumerate(state.next):
            if other not in machine.states:
                yield f"machine.states.{name}.next[{index}]", f'there is no state "{other}"'
