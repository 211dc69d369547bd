"""The mode in which each submission of a reply is one call of a tool."""

from __future__ import annotations

import functools
import json
import time
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from gg_core import (
    AgentInfo,
    ApiError,
    Attempt,
    Caller,
    LaunchError,
    Progress,
    PromptParts,
    Reply,
    Result,
    Submission,
    Table,
    Tool,
)
from gg_core.arm import ErrorType, Failure, Invocation, render_template
from gg_tools.language import NAMING, NoLanguage
from gg_tools.offering import READ_FILE, Offer, for_programs_only, offers_of
from gg_tools.reading import show_read
from gg_tools.results import result_text
from gg_tools.wording import reworded

NOT_ENDED = "Your session has not ended, because another call of that reply failed."


class ToolMode:
    language = NoLanguage()
    no_call = (
        "Nothing was done, because your reply called no tool. Every reply must, including the one "
        "that ends your session."
    )
    nothing_shown = ""

    def __init__(self, agent: AgentInfo, table: Table) -> None:
        self._table, self._grant = table, agent.grant

    @functools.cached_property
    def _offers(self) -> Mapping[str, Offer]:
        """The tools by name. They wait for first use, since a launch makes modes that it drops."""
        return offers_of(self._table, self._grant)

    @property
    def tools(self) -> list[Tool]:
        return [offer.tool for offer in self._offers.values()]

    def system_prompt(self, caller: Caller, parts: PromptParts) -> str:
        offered = {offer.operation.module for offer in self._offers.values()}
        modules = {
            module.id: reworded(f"{module.brief} {module.detail}")
            for module in caller.table.spelled(NAMING)
            if module.id in offered
        }
        return render_template(__package__, "system.md.jinja", modules=modules, parts=parts)

    def open_window(self, caller: Caller) -> None:
        """Makes those of the opening program's calls that are tools here, such as the tree."""
        names = {offer.operation.id: name for name, offer in self._offers.items()}
        # As a writer of programs, so that no plugin warns of documentation that is not needed.
        grant = caller.agent.grant.union(for_programs_only(caller.table))
        asking = evolve(caller, agent=evolve(caller.agent, grant=grant))
        wanted = caller.run.hooks.gather("gg_opening_calls", caller=asking)
        calls = [call for call in _innermost(wanted) if call.operation.id in names]
        submissions = tuple(
            Submission(f"call_opening_{n}", None, names[c.operation.id], json.dumps(c.arguments))
            for n, c in enumerate(calls, 1)
        )
        if submissions:
            caller.window.append(Reply(submissions=submissions))
            results = self.act(evolve(caller, origin="opening"), submissions, Progress())
            for submission, result in zip(submissions, list(results), strict=True):
                caller.window.append(Result(submission.id, result))
            caller.window.flush()

    def warm_up(self) -> None:
        """Does nothing, since there is no toolchain to wait for."""

    def act(
        self, caller: Caller, submissions: Sequence[Submission], progress: Progress
    ) -> Iterator[str]:
        """Makes the calls. One that fails stops no other, and the turn fails only if all do."""
        if any(submission.program for submission in submissions):
            raise LaunchError('this agent calls tools, and runs no program; set mode = "programs"')
        failed = 0
        for number, submission in enumerate(submissions):
            caller.stop.check()
            own, started = evolve(caller, effects=[]), time.perf_counter()
            try:
                result = self._call(own, submission, f"read {caller.turn}.{number}")
                progress.take(own.effects)
            except ApiError as error:
                failed, result = failed + 1, f"Failed ({error.code}): {error.message}"
            elapsed = (time.perf_counter() - started) * 1000
            progress.attempts.append(Attempt(None, duration_ms=elapsed))
            yield result
        if failed == len(submissions):
            progress.failure = Failure(ErrorType.API_ERROR, "Every call of that reply failed.")
        elif failed and progress.ending:
            progress.ending = None
            progress.notices.append(NOT_ENDED)

    def _call(self, caller: Caller, submission: Submission, occasion: str) -> str:
        # An unknown tool goes to the membrane too, so that the record has one call for each.
        offer = self._offers.get(submission.tool or "")
        operation = offer.operation.id if offer else "unknown"
        payload = ((submission.arguments or "").strip() or "{}").encode(errors="surrogatepass")
        reply = json.loads(caller.membrane().call(operation, payload))
        # Plugins do here what must follow a model's action, such as looking for new secrets.
        caller.run.hooks.call(
            "gg_after_program", caller=caller, id=None, source="", failure=None, refusals=()
        )
        if error := reply.get("error"):
            unknown = "that is none of your tools, or the call was cut off"
            raise ApiError(error["code"], error["message"] if offer else unknown)
        if operation == READ_FILE:
            return show_read(caller, reply["ok"], occasion)
        return result_text(reply["ok"], caller.run.conceal)


def _innermost(calls: Sequence[Invocation]) -> Iterator[Invocation]:
    """Yields the calls that produce results, without those that only show them."""
    for call in calls:
        inner = [each for each in call.arguments.values() if isinstance(each, Invocation)]
        yield from _innermost(inner) if inner else [call]
