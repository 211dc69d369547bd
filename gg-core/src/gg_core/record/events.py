"""What happens in a run. Each event is one line of the record, and is passed to observers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import ClassVar, Literal, TypeAlias

from attrs import field, frozen

from gg_core.config.shape import Options
from gg_core.record.state import Assignment
from gg_core.schema.types import Json
from gg_core.schema.usage import Usage
from gg_core.window.items import Message, Picture, Reply
from gg_core.window.window import Change, added_messages

Status: TypeAlias = Literal[
    "finished",
    "max_turns",
    "max_errors",
    "max_time",
    "max_cost",
    "interrupted",
    "script_ended",
    "model_error",
    "internal_error",
    "refused",
    "closed",
]
ChunkKind: TypeAlias = Literal["reasoning", "text", "program", "output", "restart"]


@frozen
class Undocumented:
    """Calls whose documentation was not in the window when the model wrote them."""

    calls: int = 0
    operations: Mapping[str, int] = field(factory=dict)

    @staticmethod
    def of(counts: Mapping[str, int]) -> Undocumented:
        return Undocumented(sum(counts.values()), dict(counts))

    def __add__(self, other: Undocumented) -> Undocumented:
        return Undocumented.of(Counter(self.operations) + Counter(other.operations))


@frozen
class Outcome:
    """How an agent ended."""

    status: Status
    summary: str
    """The ending call's text, or else why the agent stopped."""
    verdict: Literal["approved", "changes_requested"] | None = None
    items: tuple[str, ...] = ()
    output: Json = None

    @property
    def finished(self) -> bool:
        return self.status == "finished"


@frozen
class RunStarted:
    """The first line, and the first line of each resumption."""

    TYPE: ClassVar = "run"
    format: int
    id: str
    started: str
    workspace: str
    options: Options
    config_digest: str | None = None
    folder: str | None = None
    """Where gg was started."""
    conversation: bool | None = None
    versions: Mapping[str, str] | None = None
    settings: Json = None


@frozen
class AgentStarted:
    """An agent took a profile: it began, was forked or resumed, or continued under another."""

    TYPE: ClassVar = "agent"
    agent: str
    profile: str
    language: str
    model: str | None = None
    parent: str | None = None
    roles: tuple[str, ...] = ()
    system: str = ""
    task: str | None = None
    toolchain: str | None = None


@frozen
class Checkpoint:
    """Changes to a window outside a turn: its opening, a message, an automatic compaction."""

    TYPE: ClassVar = "window"
    agent: str
    window: tuple[Change, ...] = ()
    state: tuple[Assignment, ...] = ()


@frozen
class Replied:
    TYPE: ClassVar = "reply"
    agent: str
    turn: int
    window: tuple[Change, ...]
    usage: Usage = Usage()
    model_ms: float = 0

    @property
    def reply(self) -> Reply:
        return next(change.reply for change in self.window if change.reply)


@frozen
class Called:
    """A call and its result, with long texts cut. With a `code`, `result` is the error."""

    TYPE: ClassVar = "call"
    agent: str
    turn: int
    operation: str
    arguments: str
    result: str
    code: str | None = None
    duration_ms: float = 0


@frozen
class CodeExecution:
    TYPE: ClassVar = "code_execution"
    agent: str
    turn: int
    origin: str
    source: str
    id: str | None = None
    error: str | None = None
    error_type: str | None = None
    line: int | None = None
    logs: str = ""
    undocumented_calls: Undocumented = Undocumented()
    compile_ms: float = 0
    duration_ms: float = 0


@frozen
class Turn:
    """A completed turn. Only this line makes the turn's effects on the agent count."""

    TYPE: ClassVar = "turn"
    agent: str
    turn: int
    outcome: Literal["progressed", "finished", "error", "fatal"]
    error: str | None = None
    error_type: str | None = None
    summary: str | None = None
    text: str = ""
    logs: str = ""
    undocumented_calls: Undocumented = Undocumented()
    compile_ms: float = 0
    duration_ms: float = 0
    usage: Usage = Usage()
    bands: Mapping[str, int] = field(factory=dict)
    """The window's estimated tokens after the turn."""
    window: tuple[Change, ...] = ()
    state: tuple[Assignment, ...] = ()
    output: Json = None

    @property
    def messages(self) -> tuple[Message, ...]:
        """What the turn added to the window, in order."""
        return added_messages(self.window)


@frozen
class Posted:
    """A message joined an agent's queue."""

    TYPE: ClassVar = "message"
    agent: str
    sender: str
    text: str
    picture: Picture | None = None


@frozen
class Log:
    """A line for the operator."""

    TYPE: ClassVar = "log"
    level: Literal["debug", "info", "warn", "error"]
    text: str


@frozen
class PluginNote:
    """Something that a plugin wants kept, such as state that a run's agents share."""

    TYPE: ClassVar = "note"
    plugin: str
    data: Json = None


@frozen
class AgentEnded:
    TYPE: ClassVar = "agent_end"
    agent: str
    outcome: Outcome


@frozen
class Summary:
    """The closing line. Its totals cover the whole run, earlier parts included."""

    TYPE: ClassVar = "summary"
    id: str
    status: Status
    summary: str
    turns: int = 0
    usage: Usage = Usage()
    errors: Mapping[str, int] = field(factory=dict)
    """Failed turns, by error type."""
    undocumented_calls: Undocumented = Undocumented()
    duration_ms: float = 0
    changed_files: Mapping[str, str] = field(factory=dict)
    """Each path that the run, earlier parts included, added, modified or deleted."""
    output: Json = None
    """The typed result, if the run asked for one."""

    @property
    def finished(self) -> bool:
        return self.status == "finished"


@frozen
class Chunk:
    """A piece of a reply, or of a command's output, as it arrives. The record does not keep it.

    `restart` says that the reply so far is void, since the request is being sent again.
    """

    agent: str
    kind: ChunkKind
    text: str


Event: TypeAlias = (
    RunStarted
    | AgentStarted
    | Checkpoint
    | Replied
    | Called
    | CodeExecution
    | Turn
    | Posted
    | Log
    | PluginNote
    | AgentEnded
    | Summary
)
