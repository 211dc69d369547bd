"""What the loop needs from a model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

from attrs import frozen

from gg_core.record.events import ChunkKind
from gg_core.schema.stop import Stop
from gg_core.schema.types import Json
from gg_core.schema.usage import Usage
from gg_core.window.items import Item, Reply

TOOL_NAME = "submit_program"
TOOL_ARGUMENT = "program"


@frozen
class Tool:
    """A tool as a provider is told of it."""

    name: str
    description: str
    parameters: Mapping[str, Json]
    """A JSON Schema."""


SUBMIT_PROGRAM = Tool(
    TOOL_NAME,
    "Compiles and runs one whole program.",
    {
        "type": "object",
        "properties": {
            TOOL_ARGUMENT: {
                "type": "string",
                "description": "The program's complete source, with no Markdown fence.",
            }
        },
        "required": [TOOL_ARGUMENT],
        "additionalProperties": False,
    },
)


@frozen
class Request:
    system: str
    items: Iterable[Item]
    """The window, in order. Each reply is followed by one result for each of its submissions."""
    tools: Sequence[Tool] = (SUBMIT_PROGRAM,)
    tool_required: bool = True
    """False in a conversation, where a reply may be only text."""
    on_chunk: Callable[[ChunkKind, str], object] | None = None
    """A model that streams calls this with each piece of its reply."""


@frozen
class Response:
    reply: Reply
    usage: Usage = Usage()
    truncated: bool = False
    """The output limit cut the reply off, so nothing in it runs."""


class ModelError(Exception):
    """The model gave no reply, after any retries. The text names the cause and holds no key."""


class WindowOverflowError(ModelError):
    """The provider says that the request is larger than the model's window."""

    def __init__(self, text: str, window: int | None = None) -> None:
        super().__init__(text)
        self.window = window


class Model(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def context_window(self) -> int | None:
        """The tokens that a request may take, if that is known."""

    def respond(self, request: Request, stop: Stop) -> Response:
        """Waits for the reply. Raises `ModelError`, or `StoppedError` at once on `stop`."""
