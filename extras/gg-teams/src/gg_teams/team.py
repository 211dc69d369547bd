"""A run's subagents: their threads, their results, and the waits between them."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from attrs import Factory, asdict, define

from gg_core import (
    Agent,
    ApiError,
    Caller,
    InternalError,
    LaunchError,
    Outcome,
    Run,
    Stop,
    StoppedError,
    events,
    restore_agent,
)
from gg_teams.settings import LIMITS, Limits

PLUGIN = "gg-teams"
MAX_UNREAD = 100
# What ends every agent at once. A subagent that these ended goes on when the run is resumed.
_SHARED_CEILINGS = ("max_turns", "max_cost", "max_time")


@define
class Member:
    id: str
    parent: str
    profile: str
    task: str
    outcome: Outcome | None = None
    rounds: int = 1
    """How many times the subagent has been set to work. Each gives its parent one result."""
    mail: Sequence[tuple[str, str]] = ()
    """The messages that were sent to the subagent before it had a window."""
    unread: bool = False
    """Whether the subagent ended with a message in its queue."""
    stop: Stop = Factory(Stop)
    thread: threading.Thread | None = None
    agent: Agent | None = None


class Team:
    """A run's subagents and board. `changed` guards them, and the record notes each change."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.limits = LIMITS.of(run.context.config) or Limits()
        self.changed = threading.Condition()
        self.members: dict[str, Member] = {}
        self.issues: dict[int, dict[str, Any]] = {}
        self._started = 0
        self._waits: dict[str, Callable[[], object]] = {}
        self._listening = ExitStack()
        for event in run.context.recorder.history():
            if isinstance(event, events.PluginNote) and event.plugin == PLUGIN:
                self._restore(event.data)
        run.context.closing.callback(self._close)

    @staticmethod
    def of(caller: Caller) -> Team:
        return caller.run.instance(Team)

    def note(self, **data: Any) -> None:
        self.run.context.recorder.emit(events.PluginNote(PLUGIN, data))
        self.changed.notify_all()

    def reserve(self, parent: str, stem: str) -> str:
        """Returns an id for a new agent, if the limits allow one."""
        with self.changed:
            depth = 1
            while parent in self.members:
                parent, depth = self.members[parent].parent, depth + 1
            if depth > self.limits.max_depth:
                raise ApiError("limit-exceeded", f"agents may nest {self.limits.max_depth} deep")
            if self._started >= self.limits.max_agents:
                raise ApiError("limit-exceeded", f"a run may start {self.limits.max_agents} agents")
            self._started += 1
            return f"{stem}-{self._started}"

    def add(self, member: Member) -> None:
        with self.changed:
            self.members[member.id] = member
            self._start(member)

    def restart_children(self, parent: str) -> None:
        """Starts again the children that were still working when the run was stopped."""
        with self.changed:
            for member in self.children(parent):
                if member.outcome is None and member.thread is None:
                    self._start(member)

    def stop_with(self, stop: Stop) -> None:
        """Stops the working subagents when this signal is set. It replaces the previous one."""
        self._listening.close()
        self._listening.enter_context(stop.waking(self._stop_members))

    def children(self, parent: str) -> list[Member]:
        return [member for member in self.members.values() if member.parent == parent]

    def send(self, sender: str, recipient: str, text: str) -> None:
        with self.changed:
            member = self.members.get(recipient)
            if member is None and recipient not in self.run.agents:
                raise ApiError("not-found", f'there is no agent "{recipient}"')
            if member and member.outcome and member.parent != sender:
                raise ApiError(
                    "conflict", f"{recipient} has ended, and only its parent can wake it"
                )
            agent = member.agent if member else self.run.agents[recipient]
            queued = (len(agent.inbox) if agent else 0) + len(member.mail if member else ())
            # The limit must not keep a parent from waking the agent that would empty the queue.
            if queued >= MAX_UNREAD and not (member and member.outcome):
                raise ApiError("limit-exceeded", f"{recipient} has {queued} unread messages")
            if agent:
                agent.inbox.post(sender, text)
            elif member:
                member.mail = (*member.mail, (sender, text))
                self._note_member(member)
            if member and member.outcome:
                member.outcome, member.rounds = None, member.rounds + 1
                self._start(member)

    def wait(
        self,
        caller: Caller,
        ready: Callable[[], object],
        seconds: float | None,
        *,
        awaited: str = "",
    ) -> None:
        """Blocks until `ready`, or for `seconds`. With `awaited`, it fails if it cannot end.

        Every deadlock has such a wait in it, since waits for children form a tree.
        """
        deadline = None if seconds is None else time.monotonic() + seconds
        with caller.stop.waking(self._wake), self.changed:
            if deadline is None:
                self._waits[caller.agent.id] = ready
                self.changed.notify_all()
            try:
                while not ready():
                    caller.stop.check()
                    if awaited and self._deadlocked():
                        cause = "every other agent has ended or is waiting too"
                        raise ApiError("conflict", f"the wait for {awaited} can never end: {cause}")
                    if deadline is not None and time.monotonic() >= deadline:
                        return
                    self.changed.wait(deadline and min(deadline - time.monotonic(), 3600))
            finally:
                self._waits.pop(caller.agent.id, None)

    def _deadlocked(self) -> bool:
        first = [each.id for each in list(self.run.agents.values()) if each.info.parent is None]
        working = first + [member.id for member in self.members.values() if not member.outcome]
        return all(id_ in self._waits and not self._waits[id_]() for id_ in working)

    def _stop_members(self) -> None:
        with self.changed:
            working = [member for member in self.members.values() if not member.outcome]
            if working and not self.run.stop.reason:
                names = ", ".join(member.id for member in working)
                self.run.context.recorder.log("info", f"stopped the subagents {names}")
                for member in working:
                    member.stop.set("the person stopped it")

    def _wake(self) -> None:
        with self.changed:
            self.changed.notify_all()

    def _start(self, member: Member) -> None:
        self._note_member(member)
        member.thread = threading.Thread(target=self._work, args=[member], daemon=True)
        member.thread.start()

    def _work(self, member: Member) -> None:
        stop = member.stop
        with self.run.stop.waking(lambda: stop.set("the run stopped")):
            outcome = self._outcome(member)
            with self.changed:
                self._end(member, outcome)

    def _outcome(self, member: Member) -> Outcome:
        try:
            agent = member.agent or self._agent_for(member)
            if agent.outcome and agent.inbox:
                agent.outcome = None
            return agent.work()
        except StoppedError:
            return self.run.limits.stopped()
        except LaunchError as error:
            return Outcome("refused", str(error))
        except Exception as error:
            fault = error if isinstance(error, InternalError) else InternalError(repr(error))
            return self.run.limits.fail(fault)

    def _agent_for(self, member: Member) -> Agent:
        if member.id in self.run.context.recorder.totals.profiles:
            agent = restore_agent(self.run, member.id, member.stop)
        else:
            agent = self.run.agent(
                member.profile, id_=member.id, parent=member.parent, stop=member.stop
            )
            agent.begin(member.task)
        with self.changed:
            member.agent = agent
            if member.mail:
                for sender, text in member.mail:
                    agent.inbox.post(sender, text)
                member.mail = ()
                self._note_member(member)
        return agent

    def _end(self, member: Member, outcome: Outcome) -> None:
        member.outcome = outcome
        member.unread = bool(member.mail or (member.agent and member.agent.inbox))
        paused = outcome.status in _SHARED_CEILINGS or self.run.stop.reason
        if outcome.finished or not paused:
            self._note_member(member)
        for issue in self.issues.values():
            if not paused and (issue["status"], issue["assignee"]) == ("in-progress", member.id):
                issue.update(status="open", assignee=None)
                self.note(issue=issue)
        for child in self.children(member.id):
            if not child.outcome and not paused:
                child.stop.set("its parent ended")
        if member.stop.reason:
            # Its stop signal is spent, so waking it means restoring it from the record.
            member.agent, member.stop = None, Stop()
        self.changed.notify_all()

    def _note_member(self, member: Member) -> None:
        names = ("id", "parent", "profile", "task", "rounds", "mail", "unread")
        fields = {name: getattr(member, name) for name in names}
        self.note(member=fields, outcome=member.outcome and asdict(member.outcome))

    def _restore(self, data: dict[str, Any]) -> None:
        if "issue" in data:
            self.issues[data["issue"]["id"]] = data["issue"]
            return
        member = Member(**data["member"], outcome=data["outcome"] and Outcome(**data["outcome"]))
        self.members[member.id] = member
        self._started = max(self._started, int(member.id.rpartition("-")[2]))

    def _close(self) -> None:
        first = next(iter(self.run.agents.values()), None)
        while threads := [
            m.thread for m in list(self.members.values()) if m.thread and m.thread.is_alive()
        ]:
            # One that is installing a toolchain cannot be hurried, and dies with the process.
            threads[0].join(2)
            if threads[0].is_alive():
                break
        with self.changed:
            for member in self.members.values():
                unfinished = member.thread and not (member.outcome and member.outcome.finished)
                if unfinished and first and first.outcome and first.outcome.finished:
                    member.outcome = member.outcome or self.run.limits.stopped()
                    self._note_member(member)
