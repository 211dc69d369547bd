"""One turn: from a reply to what the window gains by it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, Protocol

from attrs import Factory, define

from gg_core.agent.caller import Caller, Language
from gg_core.agent.compaction import compact
from gg_core.agent.effects import AtClose, Compaction, Effect, Ending
from gg_core.agent.model import Response, Tool
from gg_core.agent.prompt import PromptParts
from gg_core.record.events import Replied, Turn, Undocumented
from gg_core.schema.execution import Attempt
from gg_core.schema.failures import ErrorType, Failure, InternalError
from gg_core.window.items import Message, Result, Submission

CUT_OFF = "Nothing ran, because your reply was cut off at the output limit. Write less."
FAULT = "gg itself failed here, through no fault of the program"


@define
class Progress:
    """What a turn's submissions have done so far. The agent's mode fills it in."""

    attempts: list[Attempt] = Factory(list)
    undocumented: Undocumented = Undocumented()
    notices: list[str] = Factory(list)
    at_close: list[AtClose] = Factory(list)
    compaction: Compaction | None = None
    ending: Ending | None = None
    failure: Failure | None = None
    fault: InternalError | None = None

    def take(self, effects: Iterable[Effect]) -> None:
        """Keeps the effects that apply when the turn closes."""
        for effect in effects:
            match effect:
                case Ending():
                    self.ending = effect
                case Compaction():
                    self.compaction = effect
                case AtClose():
                    self.at_close.append(effect)

    @property
    def outcome(self) -> Literal["progressed", "finished", "error", "fatal"]:
        if self.fault or self.failure:
            return "fatal" if self.fault else "error"
        return "finished" if self.ending else "progressed"


class Mode(Protocol):
    """How one agent's replies act. gg's own mode runs each submission as a program."""

    no_call: str
    """The notice for a reply that calls no tool."""
    nothing_shown: str
    """The notice for a turn that adds nothing else to the window. It may be empty."""

    @property
    def language(self) -> Language: ...

    @property
    def tools(self) -> Sequence[Tool]: ...

    def system_prompt(self, caller: Caller, parts: PromptParts) -> str: ...

    def open_window(self, caller: Caller) -> None:
        """Plays the opening turn, if there is one."""

    def warm_up(self) -> None:
        """Starts, without waiting for it, whatever a first turn would have to wait for."""

    def act(
        self, caller: Caller, submissions: Sequence[Submission], progress: Progress
    ) -> Iterator[str]:
        """Carries out submissions in order, and yields the result of each that it gets to."""


def _act_on(
    caller: Caller, mode: Mode, response: Response, model_ms: float
) -> tuple[Progress, int]:
    """Puts a reply and its results in the window. Also returns the reply's id there."""
    reply, window, progress = response.reply, caller.window, Progress()
    reply_id = window.append(reply)
    replied = Replied(caller.agent.id, caller.turn, window.drain(), response.usage, model_ms)
    caller.run.recorder.emit(replied)
    results: list[str] = []
    if response.truncated:
        progress.failure = Failure(ErrorType.NO_PROGRAM, CUT_OFF)
    elif reply.submissions:
        try:
            for result in mode.act(caller, reply.submissions, progress):
                results.append(result)
        except InternalError as error:
            progress.fault = error
            results.append(FAULT)
    elif caller.agent.conversational and reply.text.strip():
        progress.ending = Ending(reply.text)
    else:
        progress.failure = Failure(ErrorType.NO_PROGRAM, mode.no_call)
    results += ["not run"] * (len(reply.submissions) - len(results))
    for submission, result in zip(reply.submissions, results, strict=True):
        window.append(Result(submission.id, result))
    return progress, reply_id


def play_turn(
    caller: Caller,
    mode: Mode,
    response: Response,
    *,
    deliver: Callable[[], int],
    room: int | None,
    model_ms: float,
) -> tuple[Turn, Progress]:
    """Plays and records a turn. `deliver` puts queued messages in the window and counts them."""
    progress, reply_id = _act_on(caller, mode, response, model_ms)
    window, failure, objections = caller.window, progress.failure, []
    if progress.ending and response.reply.submissions and not progress.fault:
        objections = caller.run.hooks.call("gg_check_ending", caller=caller, ending=progress.ending)
        progress.notices += objections
        progress.ending = None if objections else progress.ending
    if progress.compaction:
        compact(caller, progress.compaction.summary, before=reply_id)
    shown = window.flush() + (0 if progress.ending else deliver())
    silent = progress.outcome == "progressed" and not (shown or progress.compaction or objections)
    for notice in filter(None, (mode.nothing_shown if silent else "", *progress.notices)):
        window.append(Message("Notice", notice))
    for message in caller.run.hooks.gather("gg_close_turn", caller=caller, room=room):
        window.append(message)
    if failure:
        window.append(Message(failure.heading, failure.text))
    turn = Turn(
        caller.agent.id,
        caller.turn,
        progress.outcome,
        error=failure.type.family if failure else None,
        error_type=failure.type.value if failure else None,
        summary=progress.ending.summary if progress.ending else None,
        text=response.reply.text,
        logs="".join(attempt.logs for attempt in progress.attempts),
        undocumented_calls=progress.undocumented,
        compile_ms=round(sum(attempt.compile_ms for attempt in progress.attempts), 3),
        duration_ms=round(sum(attempt.duration_ms for attempt in progress.attempts), 3),
        usage=response.usage,
        bands=window.tokens_by_band(),
        window=window.drain(),
        state=caller.state.drain(),
        output=progress.ending.output if progress.ending else None,
    )
    caller.run.recorder.emit(turn)
    return turn, progress
