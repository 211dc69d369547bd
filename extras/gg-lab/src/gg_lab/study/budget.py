"""The cost ceiling that all of a study's trials share."""

from __future__ import annotations

import threading

# Windows grow, so the next reply usually costs somewhat more than the dearest so far.
MARGIN = 1.25


class Budget:
    """Lets a request go out only if the ceiling has room for it and for those in flight.

    A reply's cost is known only afterwards, so each request holds a share of the ceiling that is
    judged from the dearest reply so far. Until one has been seen, requests go out one at a time.
    """

    def __init__(self, ceiling: float | None, spent: float = 0, dearest: float = 0) -> None:
        self.ceiling, self.spent = ceiling, spent
        self.exhausted = False
        self._highest_cost = dearest
        self._in_flight: set[object] = set()
        self._changed = threading.Condition()

    def admit(self, trial: object) -> bool:
        """Says whether a trial may send a request. It waits while that depends on others."""
        with self._changed:
            self._in_flight.discard(trial)
            self._changed.notify_all()
            while self.ceiling is not None and not self.exhausted:
                others, share = len(self._in_flight), self._highest_cost * MARGIN
                fits = self.spent + (others + 1) * share <= self.ceiling
                if fits and (self._highest_cost > 0 or not others):
                    self._in_flight.add(trial)
                    break
                if others:
                    self._changed.wait()
                else:
                    self.exhausted = True
                    self._changed.notify_all()
            return not self.exhausted

    def settle(self, trial: object, cost: float = 0) -> None:
        with self._changed:
            self._in_flight.discard(trial)
            self.spent += cost
            self._highest_cost = max(self._highest_cost, cost)
            self._changed.notify_all()

    def has_room(self) -> bool:
        """Says whether the ceiling leaves room to start another trial."""
        with self._changed:
            if self.ceiling is not None and self.spent + self._highest_cost * MARGIN > self.ceiling:
                self.exhausted = True
                self._changed.notify_all()
            return not self.exhausted
