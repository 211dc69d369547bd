"""Conceals secrets in text that arrives in pieces."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable

from attrs import evolve

from gg_core.record.events import AgentEnded, Called, Chunk, Event, Replied

MAX_HELD_CHARS = 1 << 16

# A model has seen no secret with a space in it, but a command may print one.
_WHOLE_WORDS, _WHOLE_LINES = re.compile(r"(?s).*\s"), re.compile(r"(?s).*\n")
# The lines of a private key can be recognised only together with its first.
_UNFINISHED_KEY = re.compile(r"(?s)-----BEGIN(?!.*-----END)")


class ChunkJoiner:
    """Holds back the end of each agent's last piece, which may be the start of a secret."""

    def __init__(self, show: Callable[[Chunk], object], conceal: Callable[[str], str]) -> None:
        self._show, self._conceal = show, conceal
        self._held: dict[str, Chunk] = {}
        self._lock = threading.RLock()

    def __call__(self, chunk: Chunk) -> None:
        with self._lock:
            held = self._held.get(chunk.agent)
            if held and chunk.kind not in (held.kind, "restart"):
                self._flush(chunk.agent)
            text = (held.text if held and held.kind == chunk.kind else "") + chunk.text
            whole = (_WHOLE_LINES if chunk.kind == "output" else _WHOLE_WORDS).match(text)
            end = whole.end() if whole else 0
            if key := _UNFINISHED_KEY.search(text, 0, end):
                end = key.start()
            end = len(text) if len(text) > MAX_HELD_CHARS else end
            self._held[chunk.agent] = evolve(chunk, text=text[end:])
            if end or chunk.kind == "restart":
                self._show(evolve(chunk, text=self._conceal(text[:end])))

    def before(self, observer: Callable[[Event], object] | None) -> Callable[[Event], None]:
        """Returns an observer that first lets out what an ended reply or call had held back."""

        def observe(event: Event) -> None:
            if isinstance(event, Replied | Called):
                self._flush(event.agent)
            elif isinstance(event, AgentEnded):
                self._held.pop(event.agent, None)  # It may be half of a secret.
            if observer:
                observer(event)

        return observe

    def _flush(self, agent: str) -> None:
        with self._lock:
            if (held := self._held.pop(agent, None)) and held.text:
                self._show(evolve(held, text=self._conceal(held.text)))
