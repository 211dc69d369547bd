"""The ending calls."""

from __future__ import annotations

from gg_core import ApiError, Caller, Ending, Toolbox

WORKER, REVIEWER = "worker", "reviewer"
BRIEF = "End your session."

toolbox = Toolbox("session", BRIEF, builtin=True, ends_session=True)


@toolbox.operation(role=WORKER)
def finish(caller: Caller, summary: str) -> None:
    """Ends your session when this program ends, unless it then fails.

    Args:
        summary: Your answer, or what you did, for whoever gave you the task.
    """
    end(caller, Ending(summary))


@toolbox.operation(role=REVIEWER)
def approve(caller: Caller) -> None:
    """Approves the work, and ends your session when this program ends, unless it then fails."""
    end(caller, Ending("Approved.", "approved"))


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
    end(caller, Ending(summary, "changes_requested", tuple(items)))


def end(caller: Caller, ending: Ending) -> None:
    caller.effects[:] = [*(e for e in caller.effects if not isinstance(e, Ending)), ending]
