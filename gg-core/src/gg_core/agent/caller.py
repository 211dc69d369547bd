"""An agent, as an operation or a hook sees it."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable, Collection, Iterable
from pathlib import Path
from typing import Literal, Protocol, TypeAlias

from attrs import Factory, define, frozen

from gg_core.agent.context import RunContext
from gg_core.agent.effects import Effect
from gg_core.arm.messages import ArmInfo, Rejection
from gg_core.config.shape import Profile
from gg_core.docs.agent_docs import AgentDocs
from gg_core.docs.entries import CatalogueIndex, Entry
from gg_core.docs.pages import entry_page
from gg_core.host.awaiting import wait_for
from gg_core.membrane.gate import Call, Membrane
from gg_core.membrane.table import CallContext, Table
from gg_core.record.events import Called
from gg_core.record.state import State
from gg_core.schema.execution import Limits
from gg_core.schema.failures import ApiError
from gg_core.schema.types import Json
from gg_core.window.items import Band, Message
from gg_core.window.window import Window

MAX_PROGRAMS_PER_TURN = 4
MAX_PROGRAM_BYTES = 1 << 20

Origin: TypeAlias = Literal["model", "rerun", "opening", "on-use"]


@frozen
class AgentInfo:
    """Who an agent is, and what its present profile grants it."""

    id: str
    parent: str | None
    profile_name: str
    profile: Profile
    roles: frozenset[str]
    capabilities: frozenset[str]
    grant: frozenset[str]
    """The ids of the operations that the agent may call."""
    conversational: bool = False
    """Whether a person is there, so that a reply that is only text ends the agent's work."""

    def holds_module(self, module: str) -> bool:
        return any(id_.startswith(f"{module}.") for id_ in self.grant)


@frozen
class AgentChanges:
    """A plugin's answer to `gg_configure_agent`. What one plugin takes away, none can add."""

    roles: Collection[str] = ()
    capabilities: Collection[str] = ()
    without_roles: Collection[str] = ()
    without_capabilities: Collection[str] = ()
    without_operations: Collection[str] = ()


class Language(Protocol):
    """The agent's arm, with the documentation and the code modules that the agent has."""

    @property
    def info(self) -> ArmInfo: ...

    @property
    def toolchain(self) -> str | None: ...

    @property
    def docs(self) -> AgentDocs: ...

    def build(self, name: str, source: str) -> Rejection | None:
        """Compiles a code module without loading it."""

    def load(self, name: str, source: str, prose: str) -> CatalogueIndex | Rejection:
        """Lets later programs import a code module, in place of any of the same name."""

    def unload(self, name: str) -> None: ...


@define
class TurnBudget:
    """What the programs of one turn have used together."""

    composed_bytes: int = 0
    programs: int = 0


@frozen(eq=False)
class Caller(CallContext):
    """The agent that makes a call. Each program has its own, and a turn's share `budget`."""

    run: RunContext
    table: Table
    agent: AgentInfo
    window: Window
    state: State
    language: Language
    limits: Limits
    turn: int
    origin: Origin = "model"
    budget: TurnBudget = Factory(TurnBudget)
    effects: list[Effect] = Factory(list)
    """What the running program has asked for. An operation appends to it."""

    @property
    def workspace(self) -> Path:
        return self.run.workspace

    def wait_for(self, awaitable: Awaitable[Json]) -> Json:
        return wait_for(awaitable, self.stop, self.run.front_end.loop)

    def readable_folders(self) -> list[Path]:
        return self.run.hooks.gather("gg_readable_folders", caller=self)

    def respell(self, text: str) -> str:
        """Puts the operation ids that a text has in backticks into the agent's language."""
        return self.table.respell(text, self.language.info.naming)

    def page_key(self, operation: str) -> str:
        """Returns the key of an operation's documentation page."""
        module, _, name = operation.partition(".")
        return f"gg.{module}.{self.language.info.naming.spell(name)}"

    def open_pages(self, entries: Iterable[Entry]) -> None:
        """Opens each entry's page, and one level of the types that the profile selects."""
        kinds = self.agent.profile.doc_view_types
        for entry in entries:
            types = entry.types(
                result=kinds.return_, parameters=kinds.parameters, errors=kinds.errors
            )
            for each in (entry, *types):
                page = entry_page(each, self.language.docs)
                view = Message(f"Documentation: {each.key}", page, Band.DOCS, each.key)
                self.window.open(view, only_if_changed=True)

    def membrane(self, documented: Callable[[str], bool] | None = None) -> Membrane:
        """Returns a gate that checks, carries out and records this caller's calls."""
        naming = self.language.info.naming
        return Membrane(
            self.table, self.agent.grant, naming, self._perform, self._record, documented
        )

    def call(self, operation: str, /, **arguments: Json) -> Json:
        """Makes a call as a program would, and returns its result or raises its `ApiError`."""
        reply = json.loads(self.membrane().call(operation, json.dumps(arguments).encode()))
        if "error" in reply:
            raise ApiError(reply["error"]["code"], reply["error"]["message"])
        return reply["ok"]

    def _perform(self, operation: str, arguments: dict[str, Json]) -> Json:
        call = {"caller": self, "operation": operation, "arguments": arguments}
        self.run.hooks.call("gg_before_call", **call)
        result = self.table.handlers[operation](self, dict(arguments))
        self.run.hooks.call("gg_after_call", **call, result=result)
        return result

    def _record(self, call: Call) -> None:
        self.run.recorder.emit(Called(self.agent.id, self.turn, *call))
