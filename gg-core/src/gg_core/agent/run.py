"""A run: its agents, and what they share from the launch to the record's closing line."""

from __future__ import annotations

import threading
import time
from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from gg_core.agent.arms import Arms
from gg_core.agent.context import RunContext
from gg_core.agent.limits import RunLimits
from gg_core.agent.loop import Agent, RunParts
from gg_core.agent.model import Model
from gg_core.agent.profiles import Models, Profiles
from gg_core.config.shape import MAIN
from gg_core.membrane.table import Table
from gg_core.record.events import Outcome, Summary
from gg_core.schema.failures import InternalError, LaunchError, StoppedError
from gg_core.schema.stop import INTERRUPTED, Stop


class Run:
    """A context manager, which `open_run` makes. It closes `resources` when it ends."""

    def __init__(
        self,
        context: RunContext,
        table: Table,
        scratch: Path,
        model: Model | None,
        resources: ExitStack,
    ) -> None:
        self.context, self.id, self.stop, self.table = context, context.id, context.stop, table
        self.arms = Arms(context, table, scratch)
        self.profiles = Profiles(context, table, self.arms)
        self.models = Models(context, self.profiles, model)
        self.limits = RunLimits(context.config.limits, context.stop)
        self.agents: dict[str, Agent] = {}
        self.summary: Summary | None = None
        """Set when the run has closed."""
        self._parts = RunParts(context, self.profiles, self.models, self.limits)
        self._lock = threading.RLock()
        self._started = time.perf_counter()
        self._resources = resources
        resources.callback(self.arms.close)
        resources.callback(self.limits.stop_clock)

    def agent(
        self,
        profile: str | None = None,
        *,
        id_: str | None = None,
        parent: str | None = None,
        roles: Collection[str] = (),
        stop: Stop | None = None,
    ) -> Agent:
        """Makes an agent with an empty window. A `stop` of its own must follow the run's."""
        profile, recorder = profile or self.profiles.first, self.context.recorder
        with self._lock:
            number = len({*self.agents, *recorder.totals.profiles})
            id_ = id_ or (f"{profile}-{number}" if number else MAIN)
            info = self.profiles.configure(id_, parent, profile, roles)
            agent = self.agents[id_] = Agent(self._parts, info, stop or self.stop)
        self._resources.callback(agent.state.close)
        for allowed in info.profile.operations or ():
            capability = self.table.operations[allowed].capability
            if capability and capability not in info.capabilities:
                lacking = f"{profile} allows {allowed}, but lacks the capability {capability}"
                recorder.log("warn", lacking)
        self.context.hooks.call("gg_start_agent", caller=agent.caller)
        return agent

    def fork(self, agent: Agent, id_: str | None = None, stop: Stop | None = None) -> Agent:
        """Makes a child with a copy of an agent's window and state."""
        child = self.agent(agent.info.profile_name, id_=id_, parent=agent.id, stop=stop)
        child.window.copy_from(agent.window)
        child.state.copy_from(agent.state)
        child.turns = agent.turns
        self.context.hooks.call("gg_continue_agent", caller=child.caller, resumed=False)
        child.announce(system=child.system)
        child.checkpoint()
        return child

    def prepare_to_work(self) -> None:
        """Refuses now what would otherwise fail midway, and starts the run's clock."""
        operations: frozenset[str] = frozenset()
        for name in self.context.config.agents:
            if name != MAIN or self.profiles.first == MAIN:
                _ = self.models[name]
                self.profiles.mode(info := self.profiles.configure(name, None, name))
                operations |= info.grant
        self.context.hooks.call("gg_prepare_work", run=self.context, operations=operations)
        self.limits.start_clock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        outcome = self._outcome(error)
        self.stop.set(INTERRUPTED)
        with self._resources:
            self.context.closing.close()
            totals = self.context.recorder.totals
            self.summary = Summary(
                self.id,
                outcome.status,
                outcome.summary,
                totals.turns,
                totals.usage,
                dict(totals.errors),
                totals.undocumented,
                round(totals.earlier_ms + (time.perf_counter() - self._started) * 1000, 3),
                self.context.hooks.call("gg_list_changed_files", run=self.context) or {},
                outcome.output,
            )
            self.context.recorder.close(self.summary)

    def _outcome(self, error: BaseException | None) -> Outcome:
        own = next((agent.outcome for agent in list(self.agents.values())), None)
        if isinstance(error, LaunchError):
            return Outcome("refused", str(error))
        if isinstance(error, InternalError):
            return self.limits.fail(error)
        if isinstance(error, Exception) and not isinstance(error, StoppedError | BrokenPipeError):
            return Outcome("internal_error", repr(error))
        if self.limits.fault or (error and not own):
            return self.limits.stopped()
        return own or Outcome("closed", "the run was closed")
