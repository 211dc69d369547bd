"""Chooses what the opening turn shows, from a profile's `openingTurn`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import frozen

from gg_core import (
    Caller,
    Problem,
    RunContext,
    Setting,
    Table,
    hookimpl,
    unknown_name,
    unknown_operation,
)
from gg_core.arm import Invocation, Operation

TREE_SELECTOR = "workspace tree"
MAX_TREE_DEPTH = 10


@frozen
class OpeningTree:
    include: bool = True
    depth: int = 2


@frozen
class OpeningTurn:
    modules: tuple[str, ...] = ()
    functions: tuple[str, ...] = ()
    tree: OpeningTree = OpeningTree(include=False)


SETTING = Setting("opening_turn", OpeningTurn, "agent")
DEFAULT = OpeningTurn(
    ("files", "shell"),
    ("docs.search", "views.open_docs_view", "views.open_text", "views.open_file", "files.search"),
    OpeningTree(),
)


@hookimpl
def gg_register_settings() -> list[Setting[OpeningTurn]]:
    return [SETTING]


@hookimpl
def gg_check_config(run: RunContext, table: Table) -> Iterator[Problem]:
    for name, profile in run.config.agents.items():
        for at, what in _mistakes(SETTING.of(profile) or OpeningTurn(), table):
            yield f"agents.{name}.openingTurn.{at}", what


@hookimpl
def gg_opening_calls(caller: Caller) -> Iterator[Invocation]:
    """Yields the opening calls, and silently leaves out any whose plugin is not loaded."""
    wanted, operations = SETTING.of(caller.agent.profile) or DEFAULT, caller.table.operations

    def call(id_: str, **arguments: object) -> Invocation:
        return Invocation(operations[id_], arguments)

    drawable = wanted.tree.include and {"files.tree", "views.open_text"} <= operations.keys()
    if drawable and _holds(caller, "the tree", [operations["files.tree"]]):
        tree = call("files.tree", depth=wanted.tree.depth)
        yield call("views.open_text", label=TREE_SELECTOR, body=tree)
    by_id = {module.id: module.operations for module in caller.table.modules}
    listed = [id_ for id_ in dict.fromkeys(wanted.modules) if id_ in by_id]
    listed = [id_ for id_ in listed if _holds(caller, id_, by_id[id_])]
    if listed and "docs.search" in operations:
        yield call("docs.search", modules=listed, kind="function")
    for id_ in dict.fromkeys(wanted.functions if "views.open_docs_view" in operations else ()):
        if id_ in operations and _holds(caller, id_, [operations[id_]]):
            yield call("views.open_docs_view", target=caller.page_key(id_))


def _holds(caller: Caller, entry: str, operations: Sequence[Operation]) -> bool:
    """Says whether the agent holds any of an entry's operations, and warns if it does not."""
    agent = caller.agent
    if any(operation.id in agent.grant for operation in operations):
        return True
    why = "this agent holds none of its functions"
    capabilities = {operation.capability for operation in operations}
    if len(capabilities) == 1 and (capability := capabilities.pop()):
        if capability not in agent.capabilities:
            why = f"this agent lacks the capability {capability}"
        elif len(operations) == 1:
            why = f"{operations[0].id} is not in this agent's operations"
    left_out = f"the opening turn of {agent.profile_name} leaves out {entry}: {why}"
    caller.run.recorder.log("warn", left_out)
    return False


def _mistakes(opening: OpeningTurn, table: Table) -> Iterator[Problem]:
    for index, id_ in enumerate(opening.modules):
        if id_ not in table.bound:
            yield f"modules[{index}]", unknown_name(id_, "module", list(table.bound))
    for index, id_ in enumerate(opening.functions):
        at = f"functions[{index}]"
        if id_ in table.bound:
            yield at, f'"{id_}" is a module, which belongs in openingTurn.modules'
        elif id_ not in table.operations:
            yield at, unknown_operation(id_, table)
        elif table.operations[id_].role:
            yield at, f'"{id_}" is held by role, so an opening turn cannot promise it'
    if not 1 <= opening.tree.depth <= MAX_TREE_DEPTH:
        yield "tree.depth", f"must be from 1 to {MAX_TREE_DEPTH}, not {opening.tree.depth}"
