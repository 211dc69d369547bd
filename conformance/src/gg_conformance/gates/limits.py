"""A program stops at gg's ceilings, and the next turn works."""

from __future__ import annotations

from gg_conformance.gates.authorship import PLAIN
from gg_conformance.harness import Harness
from gg_conformance.reading import Reading
from gg_core import Agent, Limits
from gg_core.arm import ErrorType

SLEEP_SECS = 60
MIN_LIMIT_SECS, MAX_LIMIT_SECS = 0.5, 20


def busy_loop(harness: Harness) -> None:
    _expect_timeout(harness, "busy_loop")


def catching_loop(harness: Harness) -> None:
    _expect_timeout(harness, "catching_loop")


def sleep(harness: Harness) -> None:
    _expect_timeout(harness, "sleep")


def memory(harness: Harness) -> None:
    agent = harness.agent()
    seen = harness.play("memory", agent=agent)
    seen.expect_error(ErrorType.OUT_OF_MEMORY)
    _expect_recovery(harness, agent, seen)


def play_to_timeout(harness: Harness, name: str) -> tuple[Agent, Reading]:
    limit = MIN_LIMIT_SECS
    while True:
        agent = harness.agent()
        seen = harness.play(name, agent=agent, limits=Limits(timeout_secs=limit))
        seen.expect_error(ErrorType.TIMEOUT)
        # On a busy machine, a runtime can spend a short limit on starting.
        if "View: before" in seen.headings or (limit := limit * 3) > MAX_LIMIT_SECS:
            return agent, seen


def _expect_timeout(harness: Harness, name: str) -> None:
    agent, seen = play_to_timeout(harness, name)
    seen.expect(seen.turn.duration_ms < SLEEP_SECS * 1000, "it was stopped long after its limit")
    _expect_recovery(harness, agent, seen)


def _expect_recovery(harness: Harness, agent: Agent, stopped: Reading) -> None:
    stopped.expect_announced()
    seen = harness.play(
        f"plain, after {stopped.subject}", harness.fixtures.sample("plain").source, agent
    )
    seen.expect_success()
    seen.expect_view(*PLAIN)


CELLS = (busy_loop, catching_loop, sleep, memory)
