"""Passes a reply on while it is being written."""

from __future__ import annotations

import json
import re
from collections.abc import Callable

from pydantic_ai.messages import (
    ModelResponse,
    ModelResponseStreamEvent,
    PartDeltaEvent,
    PartStartEvent,
    TextPart,
    TextPartDelta,
    ThinkingPart,
    ThinkingPartDelta,
    ToolCallPart,
    ToolCallPartDelta,
)

from gg_core import TOOL_ARGUMENT, TOOL_NAME, Stop, events
from gg_core.plugins.providers.common.replies import encodable

_PROGRAM_START = re.compile(rf'[{{,]\s*"{TOOL_ARGUMENT}"\s*:\s*"')
_HIGH_SURROGATE = r"\\u[dD][89abAB][0-9a-fA-F]{2}"
# The escape of a high surrogate waits for what follows, which is usually its other half.
_WHOLE_CHARACTERS = re.compile(
    rf'(?:[^"\\]+|\\["\\/bfnrt]|{_HIGH_SURROGATE}(?:\\u[0-9a-fA-F]{{4}}|(?=[^\\]|\\[^u]))'
    rf"|(?!{_HIGH_SURROGATE})\\u[0-9a-fA-F]{{4}})*+"
)
_BETWEEN_PARTS = {"reasoning": "\n\n", "text": "\n\n", "program": "\n"}


class ProgramDecoder:
    """Turns the pieces of a call's JSON arguments into the pieces of its program."""

    def __init__(self) -> None:
        self._held = ""
        self._started = self._ended = False

    def feed(self, piece: str) -> str:
        if self._ended:
            return ""
        self._held += piece
        if not self._started:
            if not (start := _PROGRAM_START.search(self._held)):
                return ""
            self._started, self._held = True, self._held[start.end() :]
        whole = _WHOLE_CHARACTERS.match(self._held)
        assert whole is not None
        self._held = self._held[whole.end() :]
        self._ended = self._held.startswith('"')
        return str(json.loads(f'"{whole[0]}"', strict=False))


class Relay:
    """Gives a request's `on_chunk` the pieces of each attempt at the request."""

    def __init__(self, on_chunk: Callable[[events.ChunkKind, str], object], stop: Stop) -> None:
        self._on_chunk, self._stop = on_chunk, stop
        self._programs: dict[int, ProgramDecoder] = {}
        self._last: tuple[events.ChunkKind, int] | None = None

    def restart(self) -> None:
        """Withdraws what has been passed on, since the request will be sent again."""
        self._programs, self._last = {}, None
        self._on_chunk("restart", "")

    def take_whole(self, response: ModelResponse) -> None:
        for index, part in enumerate(response.parts):
            self.take(PartStartEvent(index=index, part=part))

    def take(self, event: ModelResponseStreamEvent) -> None:
        if not isinstance(event, PartStartEvent | PartDeltaEvent):
            return
        match event.part if isinstance(event, PartStartEvent) else event.delta:
            case TextPart(content=text) | TextPartDelta(content_delta=text):
                self._pass_on("text", event.index, text)
            case ThinkingPart(content=thought) | ThinkingPartDelta(content_delta=thought):
                self._pass_on("reasoning", event.index, thought or "")
            case ToolCallPart(tool_name=tool, args=arguments) if tool == TOOL_NAME:
                self._programs[event.index] = ProgramDecoder()
                self._decode(event.index, arguments)
            case ToolCallPartDelta(args_delta=arguments) if event.index in self._programs:
                self._decode(event.index, arguments)

    def _decode(self, part: int, arguments: object) -> None:
        if arguments:
            piece = arguments if isinstance(arguments, str) else json.dumps(arguments)
            self._pass_on("program", part, self._programs[part].feed(piece))

    def _pass_on(self, kind: events.ChunkKind, part: int, text: str) -> None:
        if not text or self._stop.reason is not None:
            return
        if self._last and self._last[0] == kind and self._last[1] != part:
            text = _BETWEEN_PARTS[kind] + text
        self._last = kind, part
        self._on_chunk(kind, encodable(text))
