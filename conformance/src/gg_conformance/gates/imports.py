"""No name of the SDK or of a code module resolves until the program imports it."""

from __future__ import annotations

from gg_conformance.harness import Harness
from gg_core.arm import ErrorType


def sdk(harness: Harness) -> None:
    _expect_needed(harness, "plain", with_module=False)
    _expect_needed(harness, "plain", with_module=True)


def module(harness: Harness) -> None:
    _expect_needed(harness, "uses_module", with_module=True)


def _expect_needed(harness: Harness, name: str, *, with_module: bool) -> None:
    sample, agent = harness.fixtures.sample(name), harness.agent(with_module=with_module)
    # The whole program goes first: it shows that the import is all that the other lacks, and it
    # would leave the name behind on an arm that remembered imports.
    harness.play(name, agent=agent).expect_success()
    seen = harness.play(f"{name}, without its import", sample.replacing("IMPORT", ""), agent)
    seen.expect_error(ErrorType.COMPILE_ERROR, ErrorType.UNKNOWN_NAME)
    seen.expect(seen.places(), "the error must name a line of the program")


CELLS = (sdk, module)
