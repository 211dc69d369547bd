"""Turns a configuration's profiles into what an agent works with: a grant, a mode and a model."""

from __future__ import annotations

import threading
from collections.abc import Collection
from pathlib import Path

from attrs import evolve

from gg_core.agent.arms import Arms
from gg_core.agent.caller import AgentChanges, AgentInfo
from gg_core.agent.context import RunContext
from gg_core.agent.language import AgentLanguage
from gg_core.agent.model import Model
from gg_core.agent.program_mode import ProgramMode
from gg_core.agent.turn import Mode
from gg_core.config.shape import MAIN, Profile
from gg_core.membrane.table import Table
from gg_core.schema.failures import LaunchError


class Profiles:
    def __init__(self, run: RunContext, table: Table, arms: Arms) -> None:
        self.table = table
        self.first: str = run.hooks.call("gg_choose_first_profile", run=run) or MAIN
        """The profile that the run's first agent takes."""
        self._run, self._arms = run, arms
        self._profiles = dict(run.config.agents)

    def __getitem__(self, name: str) -> Profile:
        """Returns the profile. If it names no language, its script's files or `main` decide."""
        if name not in self._profiles:
            known = ", ".join(self._profiles)
            raise LaunchError(f'there is no profile "{name}"; the profiles are {known}')
        profile = self._profiles[name]
        if profile.script and not profile.language:
            endings = {file.suffix.lower() for file in Path(profile.script).glob("[!.]*")}
            arms = self._run.hooks.arms.values()
            fitting = [arm.info.id for arm in arms if endings & {*arm.info.extensions}]
            profile = evolve(profile, language=fitting[0] if len(fitting) == 1 else None)
        if profile.language or name == MAIN:
            return profile
        return evolve(profile, language=self[MAIN].language)

    def __setitem__(self, name: str, profile: Profile) -> None:
        self._profiles[name] = profile

    def configure(
        self, id_: str, parent: str | None, name: str, roles: Collection[str] = ()
    ) -> AgentInfo:
        """Returns what an agent holds under a profile, with every plugin's changes."""
        profile, table = self[name], self.table
        default = table.capabilities(default_only=True)
        capabilities = default if profile.capabilities is None else frozenset(profile.capabilities)
        held = frozenset({profile.role, *roles})
        grant = table.grant(capabilities, profile.operations, held)
        agent = AgentInfo(id_, parent, name, profile, held, capabilities, grant)
        changes: list[AgentChanges] = self._run.hooks.call(
            "gg_configure_agent", run=self._run, agent=agent, table=table
        )
        held = held.union(*(each.roles for each in changes))
        held = held.difference(*(each.without_roles for each in changes))
        capabilities = capabilities.union(*(each.capabilities for each in changes))
        capabilities = capabilities.difference(*(each.without_capabilities for each in changes))
        grant = table.grant(capabilities, profile.operations, held)
        grant = grant.difference(*(each.without_operations for each in changes))
        conversational = self._run.front_end.conversation and parent is None
        return AgentInfo(id_, parent, name, profile, held, capabilities, grant, conversational)

    def mode(self, agent: AgentInfo) -> Mode:
        """Returns a new mode for one agent. Raises `LaunchError` if its arm cannot run."""
        run = self._run
        mode: Mode | None = run.hooks.call("gg_choose_mode", run=run, agent=agent, table=self.table)
        return mode or ProgramMode(AgentLanguage(self._arms, agent))


class Models:
    """Each profile's model, which is connected on its first use."""

    def __init__(self, run: RunContext, profiles: Profiles, main: Model | None) -> None:
        self._run, self._profiles = run, profiles
        self._models = {MAIN: main} if main else {}
        self._lock = threading.RLock()

    def __getitem__(self, name: str) -> Model:
        """Returns a profile's model. A profile that names none has the main profile's."""
        with self._lock:
            if name not in self._models:
                self._models[name] = self._connect(name, self._profiles[name])
            return self._models[name]

    def replace(self, name: str, profile: Profile) -> None:
        self._models[name] = self._connect(name, profile)

    def name_of(self, profile: str) -> str | None:
        """Returns the name of a profile's model, if it has been connected."""
        return self._models[profile].name if profile in self._models else None

    def _connect(self, name: str, profile: Profile) -> Model:
        if named := profile.model or profile.script:
            run = self._run
            model: Model | None = run.hooks.call(
                "gg_connect_model", run=run, name=name, profile=profile
            )
            if model is None:
                raise LaunchError(f'no plugin provides the model "{named}"')
            return model
        if name == MAIN:
            raise LaunchError(
                "no model is named: pass --model PROVIDER:NAME, or --model NAME --base-url URL, "
                "or --script DIR"
            )
        return self[MAIN]
