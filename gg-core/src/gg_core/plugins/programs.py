"""The `programs` module: the library of the programs that an agent has run."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from attrs import frozen

from gg_core import (
    MAX_PROGRAM_BYTES,
    MAX_PROGRAMS_PER_TURN,
    ApiError,
    Caller,
    HandOver,
    PromptSection,
    Section,
    Toolbox,
    check_size,
    hookimpl,
)
from gg_core.arm import Failure
from gg_core.host import cut_line

CAPABILITY = "program-library"

toolbox = Toolbox("programs", "Fetch an earlier program, patch it and run it again.", builtin=True)


@frozen
class PastProgram:
    """A program that has run.

    Attributes:
        id: What its acknowledgement said.
        turn: The turn that ran it. The opening turn is 0.
        ok: Whether it ran to its end.
        error: The start of its error, or nothing.
        lines: The length of its source.
    """

    id: str
    turn: int
    ok: bool
    error: str
    lines: int


@frozen
class _Kept:
    turn: int
    source: str
    ok: bool
    error: str


_PROGRAMS = Section("programs", _Kept)


@hookimpl
def gg_register_operations() -> list[Toolbox]:
    return [toolbox]


@hookimpl
def gg_prompt_sections(caller: Caller) -> list[PromptSection]:
    if CAPABILITY not in caller.agent.capabilities:
        return []
    return [PromptSection("The result of each submission is the id of its program.")]


@hookimpl
def gg_before_program(caller: Caller) -> str | None:
    if caller.origin == "on-use" or CAPABILITY not in caller.agent.capabilities:
        return None
    return f"p{caller.state.next_number(_PROGRAMS)}"


@hookimpl
def gg_after_program(
    caller: Caller, id: str | None, source: str, failure: Failure | None
) -> Iterator[str]:
    if id is not None:
        error = cut_line(failure.text, 300) if failure else ""
        caller.state.put(_PROGRAMS[id], _Kept(caller.turn, source, not failure, error))
        if caller.origin == "rerun":
            yield f"The program that you handed over {'failed' if failure else 'ran'}, as {id}."


@toolbox.operation(CAPABILITY)
def history(caller: Caller, limit: int = 100) -> list[PastProgram]:
    """Lists the programs that ran before this one, oldest first.

    Args:
        limit: How many of the latest to list.
    """
    latest = itertools.islice(caller.state.items(_PROGRAMS, newest_first=True), max(limit, 0))
    return [
        PastProgram(id_, p.turn, p.ok, p.error, p.source.rstrip("\n").count("\n") + 1)
        for id_, p in latest
    ][::-1]


@toolbox.operation(CAPABILITY)
def get(caller: Caller, id: str | None = None) -> str:
    """Gives an earlier program's source, exactly as it was submitted.

    Args:
        id: The id that acknowledged it. The latest program by default.

    Raises:
        not-found: No program has that id.
    """
    if id is None:
        _, program = next(caller.state.items(_PROGRAMS, newest_first=True), (None, None))
    else:
        program = caller.state.get(_PROGRAMS[id])
    if program is None:
        wanted = "no program has run yet" if id is None else f'no program has the id "{id}"'
        raise ApiError("not-found", wanted)
    return program.source


@toolbox.operation(CAPABILITY)
def rerun(caller: Caller, source: str) -> None:
    """Hands over a whole program, to run in this turn when this one has ended.

    Patching the text from `programs.get` is cheaper than writing a long program again. Nothing
    runs if this program fails or ends the session.

    Args:
        source: The program.

    Raises:
        conflict: This program has handed one over already.
        limit-exceeded: It would be the turn's fifth program.
    """
    check_size("the program", source, MAX_PROGRAM_BYTES)
    if any(isinstance(effect, HandOver) for effect in caller.effects):
        raise ApiError("conflict", "this program has handed over a program already")
    if caller.budget.programs >= MAX_PROGRAMS_PER_TURN:
        raise ApiError("limit-exceeded", f"a turn runs at most {MAX_PROGRAMS_PER_TURN} programs")
    caller.effects.append(HandOver(source))
