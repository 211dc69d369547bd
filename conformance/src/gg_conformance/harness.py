"""Holds one arm under test, and the runs that all of its cells share."""

from __future__ import annotations

import contextlib
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypeAlias

import gg_core
from gg_conformance.fixtures import Fixtures
from gg_conformance.reading import Reading, UnmetError
from gg_conformance.tools import Tools
from gg_conformance.tracing import Trace, Tracer
from gg_core import Agent, AgentChanges, InternalError, Limits, Plugins, Run, hookimpl
from gg_core.arm import Invocation, Rejection

MODULE, BROKEN_MODULE = "gate_tools", "gate_broken"

Table: TypeAlias = Literal["installed", "tools"]
"""The operations of every installed plugin, or gg's own and the suite's tools.

Each costs a compiled arm a build of its SDK, and the first is the one that real runs use too.
"""


class _GrantEverything:
    @hookimpl
    def gg_configure_agent(self, table: gg_core.Table) -> AgentChanges:
        roles = {each.role for each in table.operations.values() if each.role}
        return AgentChanges(roles, table.capabilities())


class Harness:
    def __init__(
        self,
        plugin: object,
        id_: str,
        fixtures: Fixtures,
        docs: Sequence[Path],
        *,
        extras: bool = True,
    ) -> None:
        """Without `extras`, every table leaves out the operations of installed plugins."""
        self._extras = extras
        self.id, self.fixtures, self.docs = id_, fixtures, docs
        self.tools = Tools()
        self.readings: dict[str, Reading] = {}
        """The turns that several cells judge, by the name of the program."""
        self._plugin = plugin
        self._resources = contextlib.ExitStack()
        self._runs: dict[Table, Run | InternalError] = {}
        self.folder = Path(self._resources.enter_context(tempfile.TemporaryDirectory())).resolve()
        (self.folder / "workspace").mkdir()
        (self.folder / "skills").mkdir()
        self.tracer = Tracer()
        self.arm = Plugins([plugin], installed=False).arm(id_)
        # A daemon that an earlier run left going would not be watched.
        self.arm.call("gg_shut_down")

    def close(self) -> None:
        self._resources.close()

    def run(self, table: Table = "installed") -> Run:
        """Returns a warm run. If its SDK fails to build, later calls raise the same error."""
        if table not in self._runs:
            try:
                self._runs[table] = self._open(table)
            except InternalError as error:
                self._runs[table] = error
        if isinstance(run := self._runs[table], InternalError):
            raise run
        return run

    def agent(self, table: Table = "installed", *, with_module: bool = False) -> Agent:
        """Returns a new agent that holds every operation."""
        agent = self.run(table).agent()
        if with_module:
            loaded = agent.language.load(MODULE, self.fixtures.sample("module").source, "")
            if isinstance(loaded, Rejection):
                raise UnmetError("module: it does not compile", loaded.text)
        return agent

    def play(
        self,
        name: str,
        source: str | None = None,
        agent: Agent | None = None,
        limits: Limits | None = None,
    ) -> Reading:
        """Submits one turn. The defaults are the arm's program called `name`, and a new agent."""
        source = self.fixtures.sample(name).source if source is None else source
        agent = agent or self.agent()
        self.tracer.trace = trace = Trace()
        try:
            return Reading(
                name, agent.submit(source, limits=limits), trace, self.file("program"), source
            )
        finally:
            self.tracer.trace = Trace()

    def file(self, stem: str) -> str:
        return f"{stem}{self.fixtures.extension}"

    def call(
        self, operation: str, table: Table = "installed", /, **arguments: object
    ) -> Invocation:
        return Invocation(self.run(table).table.operations[operation], arguments)

    def write(self, *calls: Invocation) -> str:
        """Returns a whole program that makes these calls."""
        own = self.run().table.operations
        modules = self.run(
            "installed" if all(c.operation.id in own for c in calls) else "tools"
        ).table.modules
        source: str = self.arm.call("gg_write_opening_program", calls=calls, modules=modules)
        return source

    def add_skill(self, name: str, source: str) -> None:
        """Adds a skill with this code, for the agents that are made afterwards."""
        (folder := self.folder / "skills" / name).mkdir(exist_ok=True)
        (folder / self.file("skill")).write_bytes(source.encode())

    def _open(self, table: Table) -> Run:
        extra = [self._plugin, self.tracer, _GrantEverything()]
        extra += [self.tools] if table == "tools" else []
        plugins = Plugins(extra, installed=self._extras and table == "installed")
        profile = {"language": self.id, "skillsDir": str(self.folder / "skills")}
        run = gg_core.open_run(
            self.folder / "workspace",
            config={"agents": {"main": profile}},
            plugins=plugins,
            recorded=False,
        )
        self._resources.enter_context(run).arms.runtime(self.id).warm()
        return run
