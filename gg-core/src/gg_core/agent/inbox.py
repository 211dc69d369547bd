"""The messages that wait for an agent's turn to close."""

from __future__ import annotations

import itertools
from collections import deque

from gg_core.agent.caller import Caller
from gg_core.record.events import Posted
from gg_core.record.recorder import Recorder
from gg_core.record.state import Section, State
from gg_core.window.items import Band, Message, Picture

USER = "user"
"""The sender of what the person says while the agent works."""

# The count is kept under the agent's id, since a fork copies the state but not the queue.
_DELIVERED = Section("delivered", int)


class Inbox:
    """One agent's queue of messages. Any thread may post to it."""

    def __init__(self, agent: str, recorder: Recorder) -> None:
        self._agent, self._recorder = agent, recorder
        self._queue: deque[Posted] = deque()

    def __len__(self) -> int:
        return len(self._queue)

    def has_from(self, sender: str) -> bool:
        return any(posted.sender == sender for posted in self._queue.copy())

    def post(self, sender: str, text: str, picture: Picture | None = None) -> None:
        with self._recorder.lock:
            self._recorder.emit(posted := Posted(self._agent, sender, text, picture))
            self._queue.append(posted)

    def restore(self, state: State) -> None:
        """Queues the messages in the record that the restored window has not had."""
        with self._recorder.lock:
            events = self._recorder.history()
            posted = (e for e in events if isinstance(e, Posted) and e.agent == self._agent)
            had = state.get(_DELIVERED[self._agent])
            self._queue = deque(itertools.islice(posted, had, None))

    def deliver(self, caller: Caller) -> int:
        """Moves the messages to the window, and counts them.

        A message from the user or from the agent's parent becomes part of the task.
        """
        count, key = len(self), _DELIVERED[self._agent]
        for posted in (self._queue.popleft() for _ in range(count)):
            band = Band.TASK if posted.sender in (caller.agent.parent, USER) else Band.HISTORY
            heading = f"Message: {posted.sender}"
            caller.window.append(Message(heading, posted.text, band, picture=posted.picture))
        if count:
            caller.state.put(key, (caller.state.get(key) or 0) + count)
        return count
