"""Runs an agent's programs: those that it submits, and those that they ask for in turn."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable

from attrs import Factory, define, evolve, frozen

from gg_core.agent.caller import Caller, Origin
from gg_core.agent.effects import Effect, HandOver, OnUse
from gg_core.agent.language import AgentLanguage
from gg_core.agent.turn import Progress
from gg_core.record.events import CodeExecution, Undocumented
from gg_core.schema.execution import Attempt


@frozen
class Ran:
    id: str | None
    attempt: Attempt
    effects: list[Effect]
    undocumented: Undocumented
    first_refusal: str | None
    notices: list[str]

    @property
    def acknowledgement(self) -> str:
        return self.id or "ok"


def run_program(
    caller: Caller,
    language: AgentLanguage,
    source: str,
    origin: Origin,
    documented: Callable[[str], bool] | None = None,
) -> Ran:
    caller = evolve(caller, origin=origin, effects=[])
    hooks, runtime, opening = caller.run.hooks, language.runtime, origin == "opening"
    id_: str | None = hooks.call("gg_before_program", caller=caller, source=source)
    membrane = caller.membrane(documented)
    with (
        contextlib.nullcontext(runtime.prepared_once(source))
        if opening
        else runtime.prepared(source, language.modules)
    ) as prepared:
        attempt = runtime.run(
            prepared,
            limits=evolve(caller.limits, timeout_secs=math.inf) if opening else caller.limits,
            stop=caller.stop,
            gate=membrane,
            workspace=caller.workspace if caller.workspace in caller.readable_folders() else None,
            temporary=caller.run.temporary,
            folders=hooks.gather("gg_program_folders", caller=caller),
        )
    failure, undocumented = attempt.failure, Undocumented.of(membrane.undocumented)
    ended = {"id": id_, "source": source, "failure": failure, "refusals": attempt.refusals}
    notices = hooks.gather("gg_after_program", caller=caller, **ended)
    if not opening:
        caller.run.recorder.emit(
            CodeExecution(
                caller.agent.id,
                caller.turn,
                origin,
                source,
                id_,
                error=failure.type.family if failure else None,
                error_type=failure.type.value if failure else None,
                line=failure.line if failure else None,
                logs=attempt.logs,
                undocumented_calls=undocumented,
                compile_ms=attempt.compile_ms,
                duration_ms=attempt.duration_ms,
            )
        )
    effects = [effect for effect in caller.effects if not failure or isinstance(effect, OnUse)]
    return Ran(id_, attempt, effects, undocumented, membrane.first_refusal, notices)


@define
class TurnPrograms:
    """The programs of one turn."""

    caller: Caller
    language: AgentLanguage
    progress: Progress
    pages: frozenset[str | None]
    """The keys of the documentation that the model held when it wrote its reply."""
    _scripts_run: set[str] = Factory(set)

    def run(self, source: str, origin: Origin = "model") -> Ran:
        """Runs a program, then the scripts that it set off, then any program it handed over."""
        self.caller.budget.programs += 1
        progress = self.progress
        ran = self._run(source, origin, lambda id_: self.caller.page_key(id_) in self.pages)
        progress.failure = ran.attempt.failure
        progress.notices += ran.notices
        progress.take(ran.effects)
        self._run_scripts(ran.effects)
        successor = next((each for each in ran.effects if isinstance(each, HandOver)), None)
        if successor and not progress.ending:
            self.run(successor.source, "rerun")
        return ran

    def _run_scripts(self, effects: list[Effect]) -> None:
        for script in effects:
            if not isinstance(script, OnUse) or script.owner in self._scripts_run:
                continue
            self._scripts_run.add(script.owner)
            ran = self._run(script.source, "on-use", None)
            if failure := ran.attempt.failure:
                text = (
                    f"The on-use script of {script.owner} failed. "
                    f"The lines below are that script's, not your program's.\n{failure.text}"
                )
                self.progress.notices.append(text)
                self.caller.run.recorder.log("warn", text)
            self._run_scripts(ran.effects)

    def _run(self, source: str, origin: Origin, documented: Callable[[str], bool] | None) -> Ran:
        ran = run_program(self.caller, self.language, source, origin, documented)
        self.progress.attempts.append(ran.attempt)
        self.progress.undocumented += ran.undocumented
        return ran
