"""Spares the client libraries the part of a long conversation that they have already encoded.

A library maps, checks and copies every message of every request, at 20 to 100 times the cost of
writing the JSON. So it is given the start of the window and the last few turns, and the turns
between are put back into its request as the bytes that it wrote for them earlier.
"""

from __future__ import annotations

import json
import threading
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any

import httpx2
from attrs import frozen
from pydantic_ai.messages import ModelMessage

from gg_core import Item, Message
from gg_core.plugins.providers.common.conversation import Conversation

MIN_ITEMS = 200
"""The smallest window that is spliced. A shorter one is cheap enough to encode whole."""
UNSETTLED_TURNS = 3
"""How many of the last turns are always encoded again, since cache marks move among them."""
MAX_CONVERSATIONS = 32

_HISTORY_FIELDS = ("messages", "input", "contents")


@frozen
class _Turn:
    """A reply and what follows it, as they were sent."""

    items: list[Item]
    """The turn's items, followed by the next turn's reply, which closed this one."""
    call_ids: Sequence[str]
    encoded: bytes


@frozen
class _Settled:
    encoding_key: object
    """Whatever the encoding depends on apart from the items, such as the workarounds."""
    head: list[Item]
    """The start of the window, which the library is always given."""
    head_turns: int
    """How many turns the head has: up to the first with reasoning, which affects later ones."""
    turns: list[_Turn]


class Splice:
    """One request: the messages for the library, and the turns that are left out of them."""

    def __init__(
        self,
        items: list[Item],
        known: _Settled | None,
        encoding_key: object,
        new: Callable[[], Conversation],
    ) -> None:
        self.settled: _Settled | None = None
        self.needed = len(items) >= MIN_ITEMS
        self._encoding_key, self._new = encoding_key, new
        usable = known and known.encoding_key == encoding_key and self.needed
        if known and usable and (kept := _unchanged_turns(known, items)):
            for turns in (kept, kept[:-UNSETTLED_TURNS]):
                self._render(items, len(known.head), turns)
                enough = len(self._turns) - self._head_turns >= UNSETTLED_TURNS
                if enough and self._head_turns == known.head_turns:
                    return
        self._render(items, 0, [])

    def _render(self, items: list[Item], head: int, kept: list[_Turn]) -> None:
        self._kept = kept
        self._items = items[:head] + items[head + sum(len(turn.items) - 1 for turn in kept) :]
        conversation = self._new()
        conversation.reserve(each for turn in kept for each in turn.call_ids)
        self.messages: list[ModelMessage] = conversation.render(self._items)
        self._turns = conversation.turns
        self._head_turns = next((n for n, turn in enumerate(self._turns, 1) if turn.reasoned), 0)

    def complete(self, content: bytes) -> bytes:
        """Returns the library's request with the missing turns in it, and notes the new ones."""
        body = json.loads(content)
        name = next(name for name in _HISTORY_FIELDS if name in body)
        entries = body.pop(name)
        replies = [False, *map(_is_reply, entries)]
        starts = [n for n in range(len(entries)) if replies[n + 1] and not replies[n]]
        encoded = [_encode(entry) for entry in entries]
        # Otherwise the library has joined or added messages, and they match no items.
        if len(starts) == len(self._turns) > self._head_turns:
            self._settle(starts, encoded)
        if not self._kept:
            return content
        gap = starts[self._head_turns]
        encoded[gap:gap] = [turn.encoded for turn in self._kept]
        return b"".join((_encode(body)[:-1], f',"{name}":['.encode(), b",".join(encoded), b"]}"))

    def _settle(self, starts: list[int], encoded: list[bytes]) -> None:
        rendered, turns = self._turns, list(self._kept)
        for n in range(self._head_turns, len(rendered) - UNSETTLED_TURNS):
            items = self._items[rendered[n].position : rendered[n + 1].position + 1]
            sent = b",".join(encoded[starts[n] : starts[n + 1]])
            turns.append(_Turn(items, rendered[n].call_ids, sent))
        head = self._items[: rendered[self._head_turns].position]
        self.settled = _Settled(self._encoding_key, head, self._head_turns, turns)


class Splices:
    """The settled turns of a model's latest conversations, each by its first message."""

    def __init__(self) -> None:
        self._settled: dict[Message, _Settled] = {}
        self._lock = threading.Lock()

    def begin(
        self, items: list[Item], encoding_key: object, new: Callable[[], Conversation]
    ) -> Splice:
        first = items[0] if items else None
        known = self._settled.get(first) if isinstance(first, Message) else None
        return Splice(items, known, encoding_key, new)

    def keep(self, splice: Splice) -> None:
        head = splice.settled.head if splice.settled else []
        if splice.settled and head and isinstance(first := head[0], Message):
            with self._lock:
                self._settled.pop(first, None)
                self._settled[first] = splice.settled
                if len(self._settled) > MAX_CONVERSATIONS:
                    del self._settled[next(iter(self._settled))]


CURRENT: ContextVar[Splice | None] = ContextVar("splice", default=None)
"""The splice of the request that this task is making."""


def completed(content: bytes) -> bytes:
    """Returns the body of this task's request, with the turns that were left out of it."""
    splice = CURRENT.get()
    return splice.complete(content) if splice and splice.needed else content


class SplicingClient(httpx2.AsyncClient):
    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        if (content := completed(request.content)) is not request.content:
            headers = request.headers.copy()
            del headers["content-length"]
            request = httpx2.Request(
                request.method,
                request.url,
                headers=headers,
                content=content,
                extensions=request.extensions,
            )
        return await super().send(request, **options)


def _unchanged_turns(known: _Settled, items: list[Item]) -> list[_Turn]:
    """Returns the settled turns up to the first that the window no longer has as it was."""
    if not _sent_alike(items[: len(known.head)], known.head):
        return []
    position = len(known.head)
    for count, turn in enumerate(known.turns):
        if not _sent_alike(items[position : position + len(turn.items)], turn.items):
            return known.turns[:count]
        position += len(turn.items) - 1
    return list(known.turns)


def _sent_alike(now: list[Item], before: list[Item]) -> bool:
    """Says whether two lists of items are sent alike, as a view is after it is superseded."""

    def sent(item: Item) -> object:
        return (item.text, item.picture) if isinstance(item, Message) else item

    return now == before or list(map(sent, now)) == list(map(sent, before))


def _is_reply(entry: dict[str, Any]) -> bool:
    by_model = entry.get("role") in ("assistant", "model")
    return by_model or entry.get("type") in ("reasoning", "function_call")


def _encode(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
