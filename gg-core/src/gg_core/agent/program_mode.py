"""gg's own mode, in which each submission of a reply is one whole program."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator, Sequence

from gg_core.agent.caller import MAX_PROGRAM_BYTES, MAX_PROGRAMS_PER_TURN, Caller
from gg_core.agent.language import AgentLanguage
from gg_core.agent.model import SUBMIT_PROGRAM, TOOL_ARGUMENT, TOOL_NAME
from gg_core.agent.opening import play_opening_turn
from gg_core.agent.programs import TurnPrograms
from gg_core.agent.prompt import PromptParts
from gg_core.agent.turn import Progress
from gg_core.arm.templates import render_template
from gg_core.membrane.values import well_formed
from gg_core.schema.failures import ErrorType, Failure
from gg_core.window.items import Band, Submission


class ProgramMode:
    tools = (SUBMIT_PROGRAM,)
    no_call = (
        f"Nothing ran, because your reply did not call `{TOOL_NAME}`. Every reply must, "
        "including the one that ends your session."
    )
    nothing_shown = (
        "The program ran and opened no new view. You are shown views only, never printed output."
    )

    def __init__(self, language: AgentLanguage) -> None:
        self.language = language

    def system_prompt(self, caller: Caller, parts: PromptParts) -> str:
        index = self.language.docs.sdk.catalogue
        held = filter(caller.agent.holds_module, caller.table.bound)
        return render_template(
            __package__,
            "system.md.jinja",
            tool=TOOL_NAME,
            arm=self.language.info,
            limits=caller.limits,
            modules=[index.by_key[f"gg.{id_}"].module for id_ in held],
            parts=parts,
        )

    def open_window(self, caller: Caller) -> None:
        if not play_opening_turn(caller, self.language):
            self.warm_up()

    def warm_up(self) -> None:
        def warm() -> None:
            with contextlib.suppress(Exception):  # A real turn will meet any failure again.
                self.language.runtime.warm()

        threading.Thread(target=warm, name="gg-warm", daemon=True).start()

    def act(
        self, caller: Caller, submissions: Sequence[Submission], progress: Progress
    ) -> Iterator[str]:
        pages = frozenset(view.selector for view in caller.window.live(Band.DOCS))
        programs = TurnPrograms(caller, self.language, progress, pages)
        for source in (submission.program for submission in submissions):
            if progress.failure or progress.ending:
                return
            if caller.budget.programs >= MAX_PROGRAMS_PER_TURN:
                yield f"not run: a turn runs at most {MAX_PROGRAMS_PER_TURN} programs"
            elif problem := _unfit(source):
                progress.failure = Failure(ErrorType.NO_PROGRAM, problem)
            else:
                yield programs.run(source or "").acknowledgement


def _unfit(source: str | None) -> str:
    if source is None:
        return f"Nothing ran: the only tool is `{TOOL_NAME}`, with one string, `{TOOL_ARGUMENT}`."
    if well_formed(source) != source:
        return "Nothing ran, because the program's text has half a surrogate pair in it."
    if (size := len(source.encode())) > MAX_PROGRAM_BYTES:
        return f"Nothing ran: the program is {size} bytes, over the {MAX_PROGRAM_BYTES} allowed."
    return ""
