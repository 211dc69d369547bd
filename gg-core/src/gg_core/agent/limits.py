"""The ceilings that a run's agents share, and the reasons for which they are all stopped."""

from __future__ import annotations

import threading

from gg_core.config.shape import Ceilings
from gg_core.record.events import Outcome
from gg_core.schema.failures import InternalError
from gg_core.schema.stop import Stop
from gg_core.schema.usage import Usage

OUT_OF_TIME = "out of time"


class RunLimits:
    """Counts turns, cost and time from the run's latest start or resumption."""

    def __init__(self, ceilings: Ceilings, stop: Stop) -> None:
        self.fault: InternalError | None = None
        self._ceilings, self._stop = ceilings, stop
        self._lock = threading.Lock()
        self._turns, self._spent, self._unpriced = 0, 0.0, False
        seconds = min(ceilings.max_run_secs or 0, threading.TIMEOUT_MAX)
        self._timer = threading.Timer(seconds, stop.set, [OUT_OF_TIME])
        self._timer.daemon = True

    def start_clock(self) -> None:
        if self._ceilings.max_run_secs and self._timer.ident is None:
            self._timer.start()

    def stop_clock(self) -> None:
        self._timer.cancel()

    def restart_turns(self) -> None:
        """Gives a new message from the user the whole allowance of turns."""
        self._turns = 0

    def claim_turn(self) -> Outcome | None:
        """Counts a turn, or returns the ceiling that forbids it."""
        turns, cost = self._ceilings.max_turns, self._ceilings.max_cost
        with self._lock:
            if self._turns >= turns:
                return Outcome("max_turns", f"the run reached its ceiling of {turns} turns")
            if cost is not None and self._unpriced:
                unknown = "the model's price is not known, so the cost ceiling cannot be kept"
                return Outcome("max_cost", unknown)
            if cost is not None and self._spent >= cost:
                return Outcome("max_cost", f"the run reached its cost ceiling of ${cost:g}")
            self._turns += 1
        return None

    def spend(self, usage: Usage, *, scripted: bool) -> None:
        with self._lock:
            self._spent += usage.cost or 0
            self._unpriced |= usage.lacks_price(scripted=scripted)

    def fail(self, error: InternalError) -> Outcome:
        """Stops every agent for a fault of gg's. The first fault is the one that is reported."""
        with self._lock:
            self.fault = self.fault or error
        self._stop.set("gg failed")
        return self.stopped()

    def stopped(self) -> Outcome:
        """Returns the outcome of an agent that was stopped from outside."""
        if self.fault:
            return Outcome("internal_error", str(self.fault))
        if self._stop.reason == OUT_OF_TIME:
            seconds = self._ceilings.max_run_secs
            return Outcome("max_time", f"the run reached its ceiling of {seconds:g} s")
        return Outcome("interrupted", "the run was interrupted")
