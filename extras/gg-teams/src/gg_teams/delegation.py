"""The `delegation` module."""

from __future__ import annotations

from attrs import frozen

from gg_core import (
    Agent,
    AgentInfo,
    ApiError,
    AtClose,
    Caller,
    Message,
    Section,
    Toolbox,
    check_size,
)
from gg_teams.settings import MACHINE, Machine, startable
from gg_teams.team import Member, Team

IN_MACHINE = "machine"
"""The role of an agent whose state in a machine has next states."""
STATE_PREFIX = "state:"
MAX_TEXT_BYTES = 65_536

_RESULTS = Section("results", int)
"""For each subagent, the last round whose result its parent has received."""

toolbox = Toolbox("delegation", "Work with other agents, or become another.", by_default=False)


@frozen
class SubagentResult:
    """What came of a subagent.

    Attributes:
        id: The subagent.
        status: "finished", "approved", "changes_requested", "running", or else why it stopped.
        summary: What it ended with, or why it stopped.
        items: The changes that a reviewer asked for.
        unread: Whether it ended before a message reached it. Send another to wake it.
    """

    id: str
    status: str
    summary: str
    items: list[str]
    unread: bool


@frozen
class _Succession(AtClose):
    """A change of profile when the turn closes. A turn has at most one."""


@frozen
class _Receipt(AtClose):
    """Marks a subagent's result as received, once the program that got it has succeeded."""

    member: str
    round: int


@toolbox.operation("subagents")
def spawn_subagent(caller: Caller, profile: str, task: str) -> str:
    """Starts an agent that works beside you, in the same workspace, with a window of its own.

    It is stopped when you end.

    Args:
        profile: One that the system prompt says you may start.
        task: All that it needs to know, since it sees nothing of your window.

    Returns:
        Its id.

    Raises:
        denied: You may not start that profile.
        limit-exceeded: The run has too many agents, or they nest too deeply.
    """
    agent = caller.agent
    _check_profile(agent, profile)
    check_text("task", task)
    team = Team.of(caller)
    member = Member(team.reserve(agent.id, profile), agent.id, profile, task)
    team.add(member)
    return member.id


@toolbox.operation("subagents")
def wait_for_subagents(
    caller: Caller, ids: list[str] | None = None, timeout_secs: float | None = None
) -> list[SubagentResult]:
    """Waits for your subagents and forks to end. One that fails is a result, not an error.

    Args:
        ids: Whom to wait for. By default, all whose results you have not had.
        timeout_secs: Return after this long, even if some are still running.

    Raises:
        not-found: An id is not one of your subagents. A fork is not until this turn has closed.
    """
    agent = caller.agent
    team = Team.of(caller)
    with team.changed:
        children = {member.id: member for member in team.children(agent.id)}
    if ids is None:
        had = dict(caller.state.items(_RESULTS))
        had |= {each.member: each.round for each in caller.effects if isinstance(each, _Receipt)}
        ids = [id_ for id_, member in children.items() if had.get(id_) != member.rounds]
    if unknown := [id_ for id_ in ids if id_ not in children]:
        raise ApiError("not-found", f'you have started no agent "{unknown[0]}"')
    members = [children[id_] for id_ in ids]
    team.wait(caller, lambda: all(member.outcome for member in members), timeout_secs)
    results = []
    for member in members:
        if outcome := member.outcome:
            caller.effects.append(_receipt(team.run.agents[agent.id], member.id, member.rounds))
            status = outcome.verdict or outcome.status
            results.append(
                SubagentResult(member.id, status, outcome.summary, [*outcome.items], member.unread)
            )
        else:
            results.append(SubagentResult(member.id, "running", "", [], False))
    return results


@toolbox.operation("subagents")
def send_message(caller: Caller, agent: str, text: str) -> None:
    """Puts a message in another agent's window.

    A subagent of yours that has ended goes back to work, and you can wait for it again.

    Args:
        agent: An agent's id, or "parent".
        text: The message.

    Raises:
        not-found: There is no such agent.
        conflict: The agent has ended, and is not yours.
        limit-exceeded: It has too many messages that it has not yet read.
    """
    sender = caller.agent
    check_text("text", text)
    recipient = sender.parent if agent == "parent" and sender.parent else agent
    Team.of(caller).send(sender.id, recipient, text)


@toolbox.operation("fork")
def fork(caller: Caller, task: str) -> str:
    """Starts a copy of you, with your window, when this turn closes.

    The copy is your subagent. It has none of your loaded code. A program that fails or ends the
    session starts no copy.

    Args:
        task: What the copy is to do.

    Returns:
        The copy's id.

    Raises:
        limit-exceeded: The run has too many agents, or they nest too deeply.
    """
    agent = caller.agent
    check_text("task", task)
    team = Team.of(caller)
    member = Member(team.reserve(agent.id, "fork"), agent.id, agent.profile_name, task)

    def start(ended: bool) -> None:
        if not ended:
            member.agent = team.run.fork(team.run.agents[agent.id], member.id, member.stop)
            member.agent.follow_up(
                f"You are now {member.id}, a copy of the agent above, which goes on by itself. "
                f"Do only this, and then end your session:\n\n{task}"
            )
            team.add(member)

    # Ahead of any succession, so that the copy is of the agent that asked for it.
    later = [effect for effect in caller.effects if isinstance(effect, _Succession)]
    caller.effects.insert(
        caller.effects.index(later[0]) if later else len(caller.effects), AtClose(start)
    )
    return member.id


@toolbox.operation("exec")
def exec(caller: Caller, profile: str, note: str = "") -> None:
    """Continues your window under another profile, when this turn closes.

    The profile sets the language, the model and the calls. Loaded code does not carry over.

    Args:
        profile: One that the system prompt says you may start.
        note: What the successor should know.

    Raises:
        denied: You may not start that profile.
        conflict: This program has asked for a successor already.
    """
    agent = caller.agent
    _check_profile(agent, profile)
    state = [role for role in agent.roles if role.startswith(STATE_PREFIX)]
    _ask_for_successor(
        caller, profile, state, f"You now continue under the profile {profile}", note
    )


@toolbox.operation(role=IN_MACHINE)
def transition_state(caller: Caller, state: str, note: str = "") -> None:
    """Moves to another state, and continues your window under its profile, when this turn closes.

    Args:
        state: One of the next states that the system prompt lists.
        note: What the successor should know.

    Raises:
        invalid-argument: That state does not follow this one.
        conflict: This program has asked for a successor already.
    """
    agent = caller.agent
    machine = MACHINE.of(caller.run.config)
    assert machine, "only an agent in a machine holds this call"
    allowed = machine.states[state_of(agent, machine)].next
    if state not in allowed:
        raise ApiError("invalid-argument", f'"{state}" is not next; choose {", ".join(allowed)}')
    profile = machine.states[state].profile
    _ask_for_successor(
        caller, profile, [STATE_PREFIX + state], f"You are now in the state {state}", note
    )


def _receipt(agent: Agent, member: str, round_: int) -> _Receipt:
    def keep(_ended: bool) -> None:
        agent.state.put(_RESULTS[member], round_)
        agent.checkpoint()

    return _Receipt(keep, member, round_)


def state_of(agent: AgentInfo, machine: Machine) -> str:
    """Returns the agent's state. It is kept as a role, since the record restores roles."""
    states = (r.removeprefix(STATE_PREFIX) for r in agent.roles if r.startswith(STATE_PREFIX))
    return next((state for state in states if state in machine.states), machine.initial)


def _ask_for_successor(
    caller: Caller, profile: str, roles: list[str], news: str, note: str
) -> None:
    agent = Team.of(caller).run.agents[caller.agent.id]
    if note:
        check_text("note", note)
    if any(isinstance(effect, _Succession) for effect in caller.effects):
        raise ApiError("conflict", "this program has asked for a successor already")

    def become(ended: bool) -> None:
        if agent.info is not caller.agent:
            dropped = (
                "An earlier program of this turn had chosen the successor, so yours was dropped."
            )
            agent.window.append(Message("Notice", dropped))
            agent.checkpoint()
        elif not ended:
            agent.become(profile, roles)
            text = f"{news}, writing {agent.language.info.title}. No code module is loaded."
            agent.window.append(Message("Notice", f"{text}\n\n{note}".strip()))
            agent.checkpoint()

    caller.effects.append(_Succession(become))


def _check_profile(agent: AgentInfo, profile: str) -> None:
    if profile not in startable(agent.profile):
        allowed = ", ".join(startable(agent.profile)) or "none"
        raise ApiError("denied", f'you may not start "{profile}"; you may start: {allowed}')


def check_text(name: str, text: str) -> None:
    if not text.strip():
        raise ApiError("invalid-argument", f"`{name}` is empty")
    check_size(f"`{name}`", text, MAX_TEXT_BYTES)
