"""A turn ends when the program says so, and shows all of its own output and nothing older."""

from __future__ import annotations

from gg_conformance.gates.authorship import PLAIN
from gg_conformance.gates.failures import THROWN
from gg_conformance.harness import Harness
from gg_core.arm import ErrorType

SUMMARY = 'Fixed the "mean".\n\tAll tests pass.\nNothing else changed.'
STDERR, PRINTED = "to standard error", "printed only"


def ending_in_try(harness: Harness) -> None:
    seen = harness.play("ending_in_try")
    seen.expect_success()
    seen.expect(seen.turn.summary == "the ending", f"it ended with {seen.turn.summary!r}")


def whole_summary(harness: Harness) -> None:
    seen = harness.play("an ending", harness.write(harness.call("session.finish", summary=SUMMARY)))
    seen.expect_success()
    seen.expect(seen.turn.summary == SUMMARY, f"the summary arrived as {seen.turn.summary!r}")


def ending_in_comment(harness: Harness) -> None:
    plain, ending = (
        harness.fixtures.sample("plain"),
        harness.call("session.finish", summary="a comment"),
    )
    commented = [f"{plain.comment} {line}" for line in harness.write(ending).splitlines()]
    seen = harness.play(
        "plain, with an ending in a comment", "\n".join([*plain.lines, *commented, ""])
    )
    seen.expect(seen.turn.outcome == "progressed", f"its outcome is {seen.turn.outcome}")
    seen.expect_view(*PLAIN)


def nothing_lost_or_stale(harness: Harness) -> None:
    agent = harness.agent()
    first = harness.play("noisy", agent=agent)
    first.expect_error(ErrorType.THROW)
    first.expect_announced()
    first.expect(
        STDERR in first.error.split("\n"), "the error must hold what went to standard error"
    )
    first.expect_words(THROWN)
    second = harness.play("error_last_line", agent=agent)
    second.expect_error(ErrorType.COMPILE_ERROR)
    stale = len(second.headings) > 1 or STDERR in second.text or THROWN in second.text
    second.expect(not stale, "the turn must show its diagnostic alone")


def only_prints(harness: Harness) -> None:
    seen = harness.play("prints")
    seen.expect_success()
    seen.expect(seen.turn.logs.strip() == PRINTED, f"its logs are {seen.turn.logs!r}")
    told = seen.headings == ["Notice"] and PRINTED not in seen.text
    seen.expect(told, "the model must read a notice that nothing was shown, and no more")


CELLS = (ending_in_try, whole_summary, ending_in_comment, nothing_lost_or_stale, only_prints)
