"""`--check`: a command that must succeed before the run's first agent may finish."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from gg_core import (
    ApiError,
    Caller,
    LaunchError,
    Problem,
    PromptSection,
    RunContext,
    Setting,
    Table,
    hookimpl,
)
from gg_core.host import proven_bubblewrap

COMMAND = Setting("check", str, option="A command that must succeed before the agent finishes.")
TIMEOUT = Setting("check_timeout_secs", float)
DEFAULT_TIMEOUT_SECS = 600

_RUN = "shell.run"


@hookimpl
def gg_register_settings() -> list[Setting[Any]]:
    return [COMMAND, TIMEOUT]


@hookimpl
def gg_check_config(run: RunContext, table: Table) -> Iterator[Problem]:
    if (command := COMMAND.of(run.config)) is None:
        return
    if not command.strip():
        yield "check", "is empty"
    if _RUN not in table.operations:
        yield "check", "needs the built-in plugin shell"
    if (seconds := TIMEOUT.of(run.config)) is not None and seconds <= 0:
        yield "checkTimeoutSecs", f"must be greater than zero, not {seconds:g}"


@hookimpl
def gg_prepare_work(run: RunContext) -> None:
    if COMMAND.of(run.config) and not run.options.unconfined:
        proven_bubblewrap()


@hookimpl
def gg_prompt_sections(caller: Caller) -> Iterator[PromptSection]:
    if (command := COMMAND.of(caller.run.config)) and caller.agent.parent is None:
        yield PromptSection(f"An ending call counts only if this command then succeeds: {command}")


@hookimpl
def gg_check_ending(caller: Caller) -> str | None:
    """Runs the check. It is the user's command, so the agent need not hold the shell."""
    command = COMMAND.of(caller.run.config)
    if not command or caller.agent.parent is not None:
        return None
    seconds = TIMEOUT.of(caller.run.config) or DEFAULT_TIMEOUT_SECS
    checker = evolve(caller, agent=evolve(caller.agent, grant=caller.agent.grant | {_RUN}))
    try:
        done = checker.call(_RUN, command=command, timeout_secs=seconds)
    except ApiError as error:
        raise LaunchError(f"the check cannot be run: {error.message}") from None
    if not (done["exit_code"] or done["timed_out"]):
        return None
    how = f"took over {seconds:g} s" if done["timed_out"] else f"exited with {done['exit_code']}"
    output = "\n".join(filter(None, (done["stdout"].strip(), done["stderr"].strip())))
    return f"Your session has not ended, because the check {how}.\n$ {command}\n{output}".strip()
