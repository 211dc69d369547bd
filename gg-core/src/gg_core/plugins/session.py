"""The `session` module: the ending calls."""

from __future__ import annotations

from gg_core import ApiError, Caller, Ending, Toolbox, hookimpl

WORKER, REVIEWER = "worker", "reviewer"

toolbox = Toolbox("session", "End your session.", builtin=True, ends_session=True)


@hookimpl
def gg_register_operations() -> list[Toolbox]:
    return [toolbox]


@toolbox.operation(role=WORKER)
def finish(caller: Caller, summary: str) -> None:
    """Ends your session when this program ends, unless it then fails.

    Args:
        summary: Your answer, or what you did, for whoever gave you the task.
    """
    _end(caller, Ending(summary))


@toolbox.operation(role=REVIEWER)
def approve(caller: Caller) -> None:
    """Approves the work, and ends your session when this program ends, unless it then fails."""
    _end(caller, Ending("Approved.", "approved"))


@toolbox.operation(role=REVIEWER)
def request_changes(caller: Caller, items: list[str]) -> None:
    """Sends the work back, and ends your session when this program ends, unless it then fails.

    Args:
        items: One entry for each change that is needed.

    Raises:
        invalid-argument: There is no item.
    """
    if not items:
        raise ApiError("invalid-argument", "name at least one change")
    summary = "\n".join(["Changes requested:", *(f"- {item}" for item in items)])
    _end(caller, Ending(summary, "changes_requested", tuple(items)))


def _end(caller: Caller, ending: Ending) -> None:
    caller.effects[:] = [*(e for e in caller.effects if not isinstance(e, Ending)), ending]
