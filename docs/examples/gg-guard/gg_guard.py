"""Keeps an agent from running chosen commands, and lets it leave questions for a person."""

import fnmatch

import gg_core
from gg_core import ApiError, Caller, PromptSection, hookimpl

FORBIDDEN = gg_core.Setting("forbidden_commands", tuple[str, ...])
QUESTIONS = gg_core.Section("guard", str)


def leave_question(caller: Caller, text: str) -> int:
    """Leaves a question for the person who will review the run, and gives its number."""
    number = caller.state.next_number(QUESTIONS)
    caller.state.put(QUESTIONS[number], text)
    caller.run.recorder.log("info", f"question {number}: {text}")
    return number


@hookimpl
def gg_register_settings():
    return [FORBIDDEN]


@hookimpl
def gg_register_operations():
    return [gg_core.Toolbox("guard", "Leave questions for a person.", [leave_question])]


@hookimpl
def gg_prompt_sections(caller):
    if patterns := FORBIDDEN.of(caller.run.config):
        yield PromptSection(f"Do not run commands that match: {', '.join(patterns)}")


@hookimpl
def gg_before_call(caller, operation, arguments):
    if operation in ("shell.run", "shell.start"):
        for pattern in FORBIDDEN.of(caller.run.config) or ():
            if fnmatch.fnmatch(arguments["command"], pattern):
                raise ApiError("denied", f"it matches {pattern}; use `guard.leave_question`")
