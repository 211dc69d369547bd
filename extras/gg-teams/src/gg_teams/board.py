"""The `board` module: issues that a run's agents share."""

from __future__ import annotations

from typing import Literal, TypeAlias

from attrs import asdict, evolve, frozen

from gg_core import ApiError, Caller, Toolbox
from gg_teams.delegation import check_text
from gg_teams.team import Team

MAX_ISSUES = 1000

Status: TypeAlias = Literal["open", "in-progress", "done", "cancelled"]
_CLOSED = ("done", "cancelled")

toolbox = Toolbox("board", "Share issues with the run's other agents.", by_default=False)


@frozen
class Issue:
    """A piece of work on the board.

    Attributes:
        id: Its number.
        title: What must be done.
        body: The details, or the result.
        status: How far it is.
        blocked_by: The issues that must be done or cancelled first.
        assignee: The agent that has it in progress, or that closed it.
    """

    id: int
    title: str
    body: str
    status: Status
    blocked_by: list[int]
    assignee: str | None


@toolbox.operation("board")
def create_issue(
    caller: Caller, title: str, body: str = "", blocked_by: list[int] | None = None
) -> int:
    """Puts an open issue on the board.

    Args:
        title: What must be done.
        body: The details.
        blocked_by: The issues that must be closed first.

    Returns:
        The issue's id.

    Raises:
        not-found: A blocker does not exist.
    """
    team = Team.of(caller)
    with team.changed:
        if len(team.issues) >= MAX_ISSUES:
            raise ApiError("limit-exceeded", f"the board holds at most {MAX_ISSUES} issues")
        for blocker in blocked_by or ():
            _issue(team, blocker)
        return _save(
            team, Issue(len(team.issues) + 1, title, body, "open", blocked_by or [], None)
        ).id


@toolbox.operation("board")
def update_issue(
    caller: Caller,
    id: int,
    status: Status | None = None,
    title: str | None = None,
    body: str | None = None,
    blocked_by: list[int] | None = None,
) -> Issue:
    """Changes an issue. Putting it in progress claims it, and only one agent can.

    Args:
        id: The issue.
        status: Its new status.
        title: Its new title.
        body: Its new body.
        blocked_by: Its new blockers, in place of the old ones.

    Raises:
        not-found: The issue or a blocker does not exist.
        conflict: It is blocked, another agent has claimed it, or it would block itself.
    """
    team, me = Team.of(caller), caller.agent.id
    with team.changed:
        old = _issue(team, id)
        assignee = None if status == "open" else me
        issue = evolve(
            old,
            status=status or old.status,
            title=old.title if title is None else title,
            body=old.body if body is None else body,
            blocked_by=old.blocked_by if blocked_by is None else blocked_by,
            assignee=assignee if status else old.assignee,
        )
        if status == "in-progress" and old.status != "open" and old.assignee != me:
            raise ApiError("conflict", f"issue {id} is {old.status}, with {old.assignee}")
        blocking = [str(b) for b in issue.blocked_by if _issue(team, b).status not in _CLOSED]
        if blocking and status in ("in-progress", "done"):
            raise ApiError("conflict", f"issue {id} is blocked by {', '.join(blocking)}")
        reached: set[int] = set()
        frontier = set(issue.blocked_by)
        while frontier := frontier - reached:
            reached |= frontier
            frontier = {blocker for each in frontier for blocker in _issue(team, each).blocked_by}
        if id in reached:
            raise ApiError("conflict", f"issue {id} would block itself")
        return _save(team, issue)


@toolbox.operation("board")
def list_issues(caller: Caller, status: Status | None = None) -> list[Issue]:
    """Lists the board's issues, oldest first.

    Args:
        status: Only those with this status.
    """
    team = Team.of(caller)
    with team.changed:
        return [Issue(**each) for each in team.issues.values() if status in (None, each["status"])]


@toolbox.operation("board")
def wait_for_issue(caller: Caller, id: int, timeout_secs: float | None = None) -> Issue:
    """Waits until an issue is done or cancelled.

    Args:
        id: The issue.
        timeout_secs: Return the issue as it is after this long.

    Raises:
        not-found: The issue does not exist.
        conflict: The wait can never end, since no other agent is working.
    """
    team = Team.of(caller)
    team.wait(
        caller, lambda: _issue(team, id).status in _CLOSED, timeout_secs, awaited=f"issue {id}"
    )
    return _issue(team, id)


def _issue(team: Team, id_: int) -> Issue:
    if id_ not in team.issues:
        raise ApiError("not-found", f"there is no issue {id_}")
    return Issue(**team.issues[id_])


def _save(team: Team, issue: Issue) -> Issue:
    check_text("title", issue.title)
    if issue.body.strip():
        check_text("body", issue.body)
    team.issues[issue.id] = asdict(issue)
    team.note(issue=team.issues[issue.id])
    return issue
