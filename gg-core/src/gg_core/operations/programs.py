"""The `programs` module: the library of the programs that an agent has run."""

from __future__ import annotations

import itertools

from attrs import frozen

from gg_core.host.trimming import cut_line
from gg_core.operations.caller import MAX_PROGRAM_BYTES, MAX_PROGRAMS_PER_TURN, Caller
from gg_core.operations.effects import HandOver
from gg_core.operations.state import State
from gg_core.operations.toolbox import Toolbox
from gg_core.operations.views import check_size
from gg_core.schema.failures import ApiError, Failure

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


def issue_id(state: State) -> str:
    return f"p{state.next_number('programs')}"


def keep(state: State, id_: str, turn: int, source: str, failure: Failure | None) -> None:
    error = cut_line(failure.text, 300) if failure else ""
    state.put("programs", id_, {"turn": turn, "source": source, "ok": not failure, "error": error})


@toolbox.operation(CAPABILITY)
def history(caller: Caller, limit: int = 100) -> list[PastProgram]:
    """Lists the programs that ran before this one, oldest first.

    Args:
        limit: How many of the latest to list.
    """
    latest = itertools.islice(caller.state.items("programs", newest_first=True), max(limit, 0))
    return [
        PastProgram(id_, p["turn"], p["ok"], p["error"], p["source"].rstrip("\n").count("\n") + 1)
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
        _, program = next(caller.state.items("programs", newest_first=True), (None, None))
    else:
        program = caller.state.get("programs", id)
    if program is None:
        wanted = "no program has run yet" if id is None else f'no program has the id "{id}"'
        raise ApiError("not-found", wanted)
    return str(program["source"])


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
