"""A run's totals, which cover its whole record."""

from __future__ import annotations

from collections import Counter

from gg_core.record.events import (
    AgentStarted,
    Event,
    Replied,
    RunStarted,
    Summary,
    Turn,
    Undocumented,
)
from gg_core.schema.usage import Usage


class RunTotals:
    def __init__(self) -> None:
        self.turns = 0
        self.usage = Usage()
        self.errors: Counter[str] = Counter()
        self.undocumented = Undocumented()
        self.earlier_ms = 0.0
        self.replies: Counter[tuple[str, str | None]] = Counter()
        """The replies for each profile and `script` option: how far each script has been read."""
        self.profiles: dict[str, str] = {}
        """The profile that each agent took last."""
        self._script: str | None = None

    def count(self, event: Event) -> None:
        match event:
            case RunStarted():
                self._script = event.options.script
            case AgentStarted():
                self.profiles[event.agent] = event.profile
            case Replied():
                self.usage += event.usage
                self.replies[self.profiles[event.agent], self._script] += 1
            case Turn():
                self.turns += 1
                self.undocumented += event.undocumented_calls
                if event.error_type:
                    self.errors[event.error_type] += 1
            case Summary():
                self.earlier_ms = event.duration_ms
