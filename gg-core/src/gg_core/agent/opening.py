"""The opening turn: a program that the arm writes, and that gg really runs."""

from __future__ import annotations

from gg_core.agent.caller import Caller
from gg_core.agent.language import AgentLanguage
from gg_core.agent.programs import run_program
from gg_core.schema.failures import ErrorType, InternalError, LaunchError
from gg_core.window.items import Reply, Result, Submission

SUBMISSION_ID = "call_opening"


def play_opening_turn(caller: Caller, language: AgentLanguage) -> bool:
    """Seeds a fresh window, and says whether there was anything to seed it with."""
    calls = caller.run.hooks.gather("gg_opening_calls", caller=caller)
    if not calls:
        caller.run.recorder.log("debug", f"the opening turn of {caller.agent.id} is empty")
        return False
    runtime = language.runtime
    source = runtime.arm.call("gg_write_opening_program", calls=calls, modules=runtime.sdk.modules)
    caller.window.append(Reply(submissions=(Submission(SUBMISSION_ID, source),)))
    ran = run_program(caller, language, source, "opening")
    caller.window.append(Result(SUBMISSION_ID, ran.acknowledgement))
    failure = ran.attempt.failure
    if failure and failure.type is ErrorType.OUT_OF_MEMORY:
        arm = language.info.id
        raise LaunchError(f"limits.maxMemoryBytes is too small for the {arm} arm to start")
    if failure or ran.first_refusal or not caller.window.flush():
        cause = failure.text if failure else ran.first_refusal or "no view opened"
        raise InternalError(f"gg's own opening program failed:\n{cause}\n\n{source}")
    return True
