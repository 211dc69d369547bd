"""A window as the messages of a request.

Each item is rendered from itself and what precedes it, so a longer window only adds to the request.
"""

from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from attrs import define, field, frozen
from pydantic_ai.messages import (
    BinaryContent,
    CachePoint,
    ModelMessage,
    ModelRequest,
    ModelRequestPart,
    ModelResponse,
    ModelResponsePart,
    TextPart,
    ThinkingPart,
    ToolCallPart,
    ToolReturnPart,
    UserContent,
    UserPromptPart,
)

from gg_core import TOOL_ARGUMENT, TOOL_NAME, Item, Message, Picture, Reply, Result, Submission
from gg_core.plugins.providers.common.replies import (
    PORTABLE_NAME,
    Part,
    encodable,
    fingerprint,
    native_of,
)
from gg_core.plugins.providers.common.settings import Switch
from gg_core.plugins.providers.common.workarounds import Workarounds

PICTURE_WITHHELD = "The picture ({media_type}) is not shown: this model cannot read it."
# Fills the assistant's place between a result and a view, where roles must alternate.
FILLER = "Reading on."
# Anthropic looks 20 blocks back for a cached prefix, and a view with a picture takes two.
PARTS_WITHIN_LOOKBACK = 9


@frozen
class RenderedReply:
    """A reply that became a message of its own."""

    position: int
    """The reply's index among the window's items."""
    call_ids: list[str]
    reasoned: bool


@define
class Conversation:
    origin: str
    workarounds: Workarounds
    reads: Callable[[Picture], bool]
    turns: list[RenderedReply] = field(init=False, factory=list)
    _messages: list[ModelMessage] = field(init=False, factory=list)
    _results: list[ToolReturnPart] = field(init=False, factory=list)
    _shown: list[list[UserContent]] = field(init=False, factory=list)
    _calls: dict[str, list[ToolCallPart]] = field(init=False, factory=dict)
    _tools: dict[str, str] = field(init=False, factory=dict)
    _ids: set[str] = field(init=False, factory=set)

    def reserve(self, call_ids: Iterable[str]) -> None:
        """Keeps the ids of calls that the request has, but that are not rendered here."""
        self._ids.update(call_ids)

    def render(self, items: Sequence[Item]) -> list[ModelMessage]:
        for position, item in enumerate(items):
            match item:
                case Message():
                    self._show(item)
                case Reply():
                    self._reply(item, position)
                case Result():
                    self._answer(item)
        self._close_request()
        return self._messages

    def _show(self, message: Message) -> None:
        text, picture = encodable(message.text), message.picture
        if picture is None:
            self._shown.append([text])
        elif self.reads(picture) and hash(picture) not in self.workarounds.withheld:
            data = base64.b64decode(picture.base64)
            self._shown.append([text, BinaryContent(data, media_type=picture.media_type)])
        else:
            self._shown.append(
                [f"{text}\n{PICTURE_WITHHELD.format(media_type=picture.media_type)}"]
            )

    def _answer(self, result: Result) -> None:
        text = encodable(result.text)
        if waiting := self._calls.get(result.submission):
            call = waiting.pop(0)
            self._results.append(ToolReturnPart(call.tool_name, text, call.tool_call_id))
        else:
            tool = self._tools.get(result.submission, TOOL_NAME)
            self._shown.append([f"Result of {tool}\n----\n{text}"])

    def _reply(self, reply: Reply, position: int) -> None:
        self._calls = {}
        self._tools = {each.id: each.tool or TOOL_NAME for each in reply.submissions}
        stale = Switch.DROP_REASONING in self.workarounds or (
            self.workarounds.stale and fingerprint(reply) in self.workarounds.stale
        )
        native = None if stale else native_of(reply, self.origin)
        if native is None and Switch.NARRATED_CALLS in self.workarounds:
            self._narrate(reply)
            return
        unsigned = [Part("text", encodable(reply.text)), *(Part("call") for _ in reply.submissions)]
        parts = self._parts(native.parts if native else unsigned, reply, own=native is not None)
        if not parts:
            return
        self._close_request()
        call_ids = [part.tool_call_id for part in parts if isinstance(part, ToolCallPart)]
        reasoned = any(isinstance(part, ThinkingPart) for part in parts)
        self.turns.append(RenderedReply(position, call_ids, reasoned))
        provider, details = (native.provider, native.details) if native else (None, None)
        self._messages.append(
            ModelResponse(parts, provider_name=provider, provider_details=details)
        )

    def _narrate(self, reply: Reply) -> None:
        if reply.text.strip():
            self._shown.append([f"Your reply\n----\n{encodable(reply.text)}"])
        for submission in reply.submissions:
            written = encodable(submission.program or submission.arguments or "")
            self._shown.append([f"Your call of {self._tools[submission.id]}\n----\n{written}"])

    def _parts(self, stored: list[Part], reply: Reply, own: bool) -> list[ModelResponsePart]:
        submissions = iter(reply.submissions)
        parts: list[ModelResponsePart] = []
        for part in stored:
            source: dict[str, Any] = {
                "id": part.id,
                "provider_name": part.provider,
                "provider_details": part.details,
            }
            if part.kind == "reasoning":
                parts.append(ThinkingPart(part.text, signature=part.signature, **source))
            elif part.kind == "call":
                submission = next(submissions)
                arguments, call_id = _arguments(part, submission), self._id(submission.id, own)
                call = ToolCallPart(submission.tool or part.tool, arguments, call_id, **source)
                self._calls.setdefault(submission.id, []).append(call)
                parts.append(call)
            elif part.text.strip() or (part.details and parts):
                parts.append(TextPart(part.text, **source))
        # Providers refuse reasoning that leads to nothing, as they do an empty message.
        while parts and isinstance(parts[-1], ThinkingPart):
            parts.pop()
        padded = Switch.BLANK_REASONING in self.workarounds
        if parts and padded and not any(p.part_kind == "thinking" for p in parts):
            parts.insert(0, ThinkingPart(" ", id="reasoning_content", provider_name="openai"))
        return parts

    def _id(self, wanted: str, own: bool) -> str:
        """Returns an id that this provider takes, and that no earlier call in the request has."""
        chosen = wanted
        short = Switch.SHORT_CALL_IDS in self.workarounds
        fits = (own or PORTABLE_NAME.fullmatch(wanted)) and not short
        while not fits or chosen in self._ids:
            chosen, fits = hashlib.sha256(encodable(chosen).encode()).hexdigest()[:9], True
        self._ids.add(chosen)
        return chosen

    def _close_request(self) -> None:
        parts: list[ModelRequestPart] = [*self._results]
        shown, self._shown, self._results = self._shown, [], []
        if Switch.ALTERNATING_ROLES in self.workarounds and shown:
            if parts:
                self._messages += [ModelRequest(parts), ModelResponse([TextPart(FILLER)])]
                parts = []
            shown = [_joined(shown)]
        for content in shown:
            first = content[0]
            plain = len(content) == 1 and isinstance(first, str)
            parts.append(UserPromptPart(str(first) if plain else content))
        if parts:
            self._messages.append(ModelRequest(parts))


def mark_cached_end(messages: list[ModelMessage], *, on_results: bool) -> None:
    """Marks where the last request ended, if this turn added too much for the cache to find it."""
    if len(messages) < 3 or sum(len(m.parts) for m in messages[-2:]) <= PARTS_WITHIN_LOOKBACK:
        return
    if isinstance(end := messages[-3].parts[-1], UserPromptPart):
        content = [end.content] if isinstance(end.content, str) else end.content
        end.content = [*content, CachePoint()]
    elif on_results and isinstance(request := messages[-3], ModelRequest):
        request.parts = [*request.parts, UserPromptPart([CachePoint()])]


def _arguments(part: Part, submission: Submission) -> dict[str, Any]:
    if submission.program is not None:
        return {TOOL_ARGUMENT: encodable(submission.program)}
    try:
        arguments = json.loads(submission.arguments or part.text)
        json.dumps(arguments, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        return {}  # No request can carry them. The call's result says what was wrong.
    return arguments if isinstance(arguments, dict) else {}


def _joined(messages: list[list[UserContent]]) -> list[UserContent]:
    joined: list[UserContent] = []
    for piece in (piece for message in messages for piece in message):
        if joined and isinstance(last := joined[-1], str) and isinstance(piece, str):
            joined[-1] = f"{last}\n\n{piece}"
        else:
            joined.append(piece)
    return joined
