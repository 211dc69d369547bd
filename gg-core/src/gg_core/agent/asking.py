"""Asks a model for its next reply, with a window that fits."""

from __future__ import annotations

from gg_core.agent.caller import Caller
from gg_core.agent.compaction import make_room
from gg_core.agent.model import Model, ModelError, Request, Response, Tool, WindowOverflowError
from gg_core.config.shape import Profile
from gg_core.record.events import Checkpoint, Chunk
from gg_core.window.items import estimate_tokens

USABLE_SHARE = 0.85
"""The share of a model's window that gg fills. The rest is for the reply and for gg's error."""
ASSUMED_WINDOW = 128_000
MAX_OVERFLOWS = 4
MAX_TOKENS_PER_ESTIMATE = 4
"""The most real tokens for each estimated one. A server that reports more is mistaken."""


class Asker:
    """Sends one agent's requests, and learns from each reply how much its model can take."""

    def __init__(self, model: Model, profile: Profile, system: str, tools: list[Tool]) -> None:
        self.model = model
        self._profile, self._system, self._tools = profile, system, tools
        self._size = profile.context_window
        self._fixed = estimate_tokens(system + "".join(map(repr, tools)))
        self._tokens_per_estimate = 1.0
        self._room_after_overflow: int | None = None

    @property
    def room(self) -> int:
        """The estimated tokens that the window may hold."""
        size = self._size or self.model.context_window or ASSUMED_WINDOW
        reserved = min(self._profile.max_output_tokens or 0, size / 2)
        usable = min(size * USABLE_SHARE, size - reserved)
        room = int(usable / self._tokens_per_estimate) - self._fixed
        return min(room, self._room_after_overflow or room)

    def ask(self, caller: Caller) -> Response:
        window, agent, overflows = caller.window, caller.agent, 0
        show = caller.run.front_end.on_chunk
        if reason := caller.run.hooks.call("gg_before_request", caller=caller):
            raise ModelError(reason)
        while True:
            caller.stop.check()
            if window.tokens > self.room:
                make_room(caller, self.room)
                full = f"the window of {agent.id} was full, and was compacted"
                caller.run.recorder.log("info", full)
            record_changes(caller)
            request = Request(
                self._system,
                window.items.values(),
                self._tools,
                tool_required=not agent.conversational,
                on_chunk=(lambda kind, text: show(Chunk(agent.id, kind, text))) if show else None,
            )
            try:
                response = self.model.respond(request, caller.stop)
            except WindowOverflowError as overflow:
                overflows += 1
                if overflows > MAX_OVERFLOWS:
                    raise
                self._size = overflow.window or self._size
                self._room_after_overflow = window.tokens * 3 // 4
            else:
                ratio = response.usage.input_tokens / (window.tokens + self._fixed)
                if ratio <= MAX_TOKENS_PER_ESTIMATE:
                    self._tokens_per_estimate = max(ratio, 1)
                return response


def record_changes(caller: Caller) -> None:
    """Records the changes that were made to a window and its state outside a turn."""
    window, state = caller.window.drain(), caller.state.drain()
    if window or state:
        caller.run.recorder.emit(Checkpoint(caller.agent.id, window, state))
