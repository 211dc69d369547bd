"""A run: what its agents share, from the launch to the record's closing line."""

from __future__ import annotations

import contextlib
import os
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, Self

from attrs import evolve

from gg_core.agent import configuring
from gg_core.agent.config import MAIN, Options, Profile
from gg_core.agent.events import Event, Log, Outcome, RunStarted, Summary, Turn
from gg_core.agent.launch import Tool, build_table, checked_workspace
from gg_core.agent.loop import Agent
from gg_core.agent.model import Model, ModelSettings
from gg_core.agent.plugins import Plugins, installed_plugins
from gg_core.agent.record import FORMAT, Record, new_run_id, read_record, runs_folder
from gg_core.agent.script import Script, read_script, script_files
from gg_core.agent.tally import Tally
from gg_core.agent.workshop import Workshop
from gg_core.host.cache import digest
from gg_core.host.confinement import proven_bubblewrap
from gg_core.host.scratch import scratch_folder
from gg_core.operations.workspace.changes import Snapshot, changes, snapshot
from gg_core.schema.failures import InternalError, LaunchError, StoppedError
from gg_core.schema.stop import INTERRUPTED, Stop
from gg_core.schema.types import Json

OUT_OF_TIME = "out of time"


class Run:
    """A context manager. Making one checks everything that can refuse the launch.

    Args:
        workspace: The folder that the agents work in.
        options: What would be said on the command line.
        config: A configuration as a dictionary, in place of any file.
        tools: Typed, documented functions, or `Toolbox`es of them.
        models: `Model` objects by profile, in place of the configured ones.
        observers: Called with each event, one at a time, from any thread.
        plugins: In place of the installed ones.
        resuming: The record to continue.
        recorded: False for work that plays no turn, such as reading documentation.
    """

    def __init__(
        self,
        workspace: str | Path = ".",
        options: Options | None = None,
        *,
        config: Mapping[str, Json] | None = None,
        tools: Sequence[Tool] = (),
        models: Mapping[str, Model] | None = None,
        observers: Sequence[Callable[[Event], object]] = (),
        plugins: Plugins | None = None,
        resuming: Path | None = None,
        recorded: bool = True,
    ) -> None:
        self.workspace = checked_workspace(workspace) if recorded else Path(workspace).resolve()
        self.options = (options or Options()).anchored()
        self.plugins = plugins or installed_plugins()
        self.id = resuming.stem if resuming else new_run_id()
        self.record_path = resuming or runs_folder() / f"{self.id}.jsonl"
        self.stop, self.tally = Stop(), Tally()
        self.agents: dict[str, Agent] = {}
        self.first_profile = MAIN
        """The profile that the first agent takes. A plugin may change it at the launch."""
        self.closing = contextlib.ExitStack()
        """What a plugin adds here is undone before the record closes."""
        self.summary: Summary | None = None
        self._observers = list(observers)
        self._models = dict(models or {})
        self._workshops: dict[str, Workshop] = {}
        self._lock = threading.RLock()
        self.emitting = threading.RLock()
        """While a thread holds this, no other adds to the record."""
        self._record: Record | None = None
        self._header: RunStarted | Literal[False] = False
        self._fault: InternalError | None = None
        self._before: Snapshot | None = None
        self._started = time.perf_counter()
        self._resources = contextlib.ExitStack()
        try:
            self._launch(config, tools, resuming is not None, recorded)
        except BaseException:
            with self._resources:
                self.closing.close()
            raise

    def _launch(
        self,
        config: Mapping[str, Json] | None,
        tools: Sequence[Tool],
        resuming: bool,
        recorded: bool,
    ) -> None:
        self.config, self.problems, path = configuring.load(config, self.options, self.plugins)
        """A plugin adds to `problems` the mistakes that it finds, as (locus, what) pairs."""
        if resuming:
            self._open_record().drop_torn_line()
            for event in self.history():
                self.tally.count(event)
        self.table = build_table(self.plugins.gather("gg_register_operations", run=self), tools)
        for skipped in self.plugins.skipped:
            self.log("warn", skipped)
        if self.options.language:
            self.plugins.arm(self.options.language)
        self.problems += configuring.mistakes(self.config, self.table, self.plugins)
        configuring.refuse(self.problems, path)
        self._scratch = self._resources.enter_context(scratch_folder())
        self._header = recorded and RunStarted(
            FORMAT,
            self.id,
            time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            str(self.workspace),
            evolve(self.options, config=str(path) if path else None).without_secrets(),
            digest(path) if path else None,
            os.getcwd(),
        )

    def profile(self, name: str) -> Profile:
        """One that names no language has that of its script's files, or the main profile's."""
        if name not in self.config.agents:
            known = ", ".join(self.config.agents)
            raise LaunchError(f'there is no profile "{name}"; the profiles are {known}')
        profile = self.config.agents[name]
        if profile.language:
            return profile
        if profile.script:
            endings = {file.suffix.lower() for file in script_files(Path(profile.script))}
            arms = [i for i, arm in self.plugins.arms.items() if endings & {*arm.info.extensions}]
            if len(arms) == 1:
                return evolve(profile, language=arms[0])
        return profile if name == MAIN else evolve(profile, language=self.profile(MAIN).language)

    def capabilities(self, profile: Profile) -> frozenset[str]:
        if profile.capabilities is None:
            return self.table.capabilities(default_only=True)
        return frozenset(profile.capabilities)

    def workshop(self, language: str | None) -> Workshop:
        arm = self.plugins.arm(language)
        with self._lock:
            if arm.info.id not in self._workshops:
                made = Workshop(arm, self.table, self._scratch, self.stop, self.options.unconfined)
                self._resources.callback(made.close)
                made.require_toolchain()
                self._workshops[arm.info.id] = made
            return self._workshops[arm.info.id]

    def model(self, name: str) -> Model:
        """A profile's model. One that names none has the main profile's."""
        with self._lock:
            if name not in self._models:
                self._models[name] = self._connect(name, self.profile(name))
            return self._models[name]

    def model_name(self, profile: str) -> str | None:
        return self._models[profile].name if profile in self._models else None

    def agent(
        self,
        profile: str | None = None,
        *,
        id_: str | None = None,
        parent: str | None = None,
        roles: Collection[str] = (),
        stop: Stop | None = None,
    ) -> Agent:
        """A new agent with an empty window. A `stop` of its own must be set when the run's is."""
        profile = profile or self.first_profile
        with self._lock:
            number = len({*self.agents, *self.tally.profiles})
            id_ = id_ or (f"{profile}-{number}" if number else MAIN)
            agent = self.agents[id_] = Agent(self, id_, parent, stop or self.stop)
        self._resources.callback(agent.state.close)
        agent.take_profile(profile, roles)
        for id_ in agent.profile.operations or ():
            if id_ not in agent.grant and (capability := self.table.operations[id_].capability):
                self.log("warn", f"{profile} allows {id_}, but lacks the capability {capability}")
        return agent

    def prepare_to_work(self) -> None:
        """Refuses now what would otherwise fail midway, and starts the run's clock."""
        for name, profile in self.config.agents.items():
            if name != MAIN or self.first_profile == MAIN:
                self.model(name)
                self.workshop(self.profile(name).language)
                held = self.table.grant(self.capabilities(profile), profile.operations, ())
                if "shell.run" in held and not self.options.unconfined:
                    proven_bubblewrap()
        self._before = snapshot(self.workspace)
        if seconds := self.config.limits.max_run_secs:
            timer = threading.Timer(
                min(seconds, threading.TIMEOUT_MAX), self.stop.set, [OUT_OF_TIME]
            )
            timer.daemon = True
            timer.start()
            self._resources.callback(timer.cancel)

    def history(self) -> Iterator[Event]:
        """The events in the record so far."""
        return read_record(self.record_path) if self._record else iter(())

    def emit(self, event: Event) -> None:
        with self.emitting:
            # The record begins with the first event of substance, so a refusal leaves none.
            if not isinstance(event, Log) and (header := self._header):
                self._header = False
                self._open_record()
                self.emit(header)
            if self._record and self.summary is None:
                self._record.append(event)
            first = not self.tally.undocumented.calls
            self.tally.count(event)
            for observer in self._observers:
                observer(event)
            if first and isinstance(event, Turn) and event.undocumented_calls.calls:
                self.log(
                    "warn",
                    f"the model called {', '.join(event.undocumented_calls.operations)} without "
                    "having opened the documentation, so it is writing signatures from memory",
                )

    def log(self, level: Literal["debug", "info", "warn", "error"], text: str) -> None:
        self.emit(Log(level, text))

    def fail(self, error: InternalError) -> Outcome:
        """Raises the fault latch, which stops every agent."""
        with self._lock:
            self._fault = self._fault or error
        self.stop.set("gg failed")
        return self.stopped()

    def stopped(self) -> Outcome:
        """The outcome of an agent that was stopped from outside."""
        if self._fault:
            return Outcome("internal_error", str(self._fault))
        if self.stop.reason == OUT_OF_TIME:
            seconds = self.config.limits.max_run_secs
            return Outcome("max_time", f"the run reached its ceiling of {seconds:g} s")
        return Outcome("interrupted", "the run was interrupted")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        first = next(iter(self.agents.values()), None)
        outcome = (first and first.outcome) or Outcome("closed", "the run was closed")
        if isinstance(error, LaunchError):
            outcome = Outcome("refused", str(error))
        elif isinstance(error, InternalError):
            outcome = self.fail(error)
        elif isinstance(error, Exception) and not isinstance(error, StoppedError | BrokenPipeError):
            outcome = Outcome("internal_error", repr(error))
        elif self._fault or (error and not (first and first.outcome)):
            outcome = self.stopped()
        self.stop.set(INTERRUPTED)
        with self._resources:
            self.closing.close()
            self._summarise(outcome)

    def _summarise(self, outcome: Outcome) -> None:
        tally, before = self.tally, self._before
        changed = changes(before, snapshot(self.workspace)) if before is not None else []
        summary = Summary(
            self.id,
            outcome.status,
            outcome.summary,
            tally.turns,
            tally.usage,
            dict(tally.errors),
            tally.undocumented,
            round(tally.earlier_ms + (time.perf_counter() - self._started) * 1000, 3),
            {change.path: change.kind for change in changed},
        )
        with self.emitting:
            if self._record and not self._header:
                self.emit(summary)
            self.summary = summary

    def _open_record(self) -> Record:
        if self._record is None:
            self._record = Record(self.record_path)
            self._resources.callback(self._record.close)
            for profile in self.config.agents.values():
                self._record.conceal(os.environ.get(profile.api_key_env or "", ""))
            for entry in self.config.shell.env:
                name, _, value = entry.partition("=")
                self._record.conceal_variable(name, value)
        return self._record

    def _used(self, name: str) -> int:
        """How many of the replies in a profile's script the run has had."""
        replies = self.tally.replies
        if name != MAIN:
            return sum(count for (profile, _), count in replies.items() if profile == name)
        sharing = {n for n, each in self.config.agents.items() if not (each.script or each.model)}
        return sum(replies[each, self.options.script] for each in {MAIN, *sharing})

    def _connect(self, name: str, profile: Profile) -> Model:
        if profile.script:
            extensions = self.plugins.arm(profile.language).info.extensions
            return Script(read_script(Path(profile.script), extensions), used=self._used(name))
        if profile.model:
            from gg_core.agent.providers import connect

            return connect(
                ModelSettings(
                    profile.model,
                    profile.base_url,
                    profile.api_key_env,
                    profile.context_window,
                    profile.max_output_tokens,
                    profile.reasoning,
                    profile.pictures,
                )
            )
        if name == MAIN:
            raise LaunchError(
                "no model is named: pass --model PROVIDER:NAME, or --model NAME --base-url URL, "
                "or --script DIR"
            )
        return self.model(MAIN)
