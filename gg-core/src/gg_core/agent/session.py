"""The session API, through which every front end drives a run's first agent."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from gg_core.agent.attachments import Attachment
from gg_core.agent.inbox import USER
from gg_core.agent.loop import Agent
from gg_core.agent.resume import restore_agent
from gg_core.agent.run import Run
from gg_core.config.shape import MAIN
from gg_core.membrane.records import converter
from gg_core.record.events import Outcome, Summary
from gg_core.schema.failures import InternalError, LaunchError, StoppedError
from gg_core.schema.stop import Stop

MAX_TASK_CHARS = 1 << 20


def check_message(text: str) -> None:
    if not text.strip():
        raise LaunchError("the task is empty")
    if len(text) > MAX_TASK_CHARS:
        raise LaunchError(f"the task is over the limit of {MAX_TASK_CHARS:,} characters")


class Session:
    """A run's first agent and its messages. One thread drives it, and any may `send` to it."""

    def __init__(self, run: Run, *, resuming: bool = False) -> None:
        self.run = run
        self._begun, self._prepared = resuming, False
        self._agent: Agent | None = None
        self._working: Agent | None = None
        self._waiting: deque[tuple[str, Sequence[Attachment]]] = deque()
        self._unshown: list[Attachment] = []
        self._lock = threading.Lock()

    @property
    def agent(self) -> Agent:
        """The first agent. After an interruption it is rebuilt from the record."""
        if self._agent is None:
            self._agent = restore_agent(self.run, MAIN) if self._begun else self.run.agent(id_=MAIN)
        return self._agent

    @property
    def has_messages(self) -> bool:
        """Whether something was sent that `work` has not yet taken up."""
        return bool(self._waiting)

    def send(self, text: str, attachments: Sequence[Attachment] = ()) -> None:
        """Gives the agent a message: at the next `work`, or when the present turn closes."""
        check_message(text)
        with self._lock:
            if self._working is None:
                self._waiting.append((text, attachments))
                return
            self._working.inbox.post(USER, text)
            for view in (each.view(self.run.context.temporary) for each in attachments):
                self._working.inbox.post(USER, view.text, view.picture)

    def work(self, stop: Stop | None = None) -> Outcome:
        """Plays turns until the agent ends. `stop` ends them early, but leaves the run open."""
        run, stop = self.run, stop or Stop()
        if not self._prepared:
            run.prepare_to_work()
            self._prepared = True
        run.limits.restart_turns()
        agent, completed = self.agent, False
        agent.stop = stop
        try:
            with run.stop.waking(lambda: stop.set("the run stopped")):
                self._take_messages(agent)
                while not self._may_rest(agent, outcome := agent.work()):
                    agent.outcome = None
            completed = not stop.reason
        except StoppedError:
            outcome = agent.outcome = run.limits.stopped()
        finally:
            self._working, agent.stop = None, run.stop
            if not completed:  # The agent may be within a turn, or not yet in the record.
                self._agent, self._begun = None, MAIN in run.context.recorder.totals.profiles
        return outcome

    def switch(self, **options: Any) -> None:
        """Changes the agent's `language`, or its `model`, `base_url` and `api_key_env`."""
        run, agent = self.run, self.agent
        name, language = agent.info.profile_name, options.get("language")
        if "model" in options:
            options = {"base_url": None, "api_key_env": None, "script": None, **options}
            run.models.replace(name, evolve(run.profiles[name], **options))
        if language:
            run.arms.runtime(language)  # A refusal must come before anything has changed.
        run.profiles[name] = evolve(run.profiles[name], **options)
        run.context.recorder.change_options(**options)
        if self._begun:
            agent.become(name, agent.info.roles)
        else:
            self._agent = None

    def summary(self) -> Summary:
        """Returns the closed run's summary, with its output as the class that was asked for."""
        summary, output_type = self.run.summary, self.run.context.output
        assert summary is not None, "the run is still open"
        if summary.status == "internal_error":
            raise InternalError(summary.summary)
        if output_type is None or summary.output is None:
            return summary
        return evolve(summary, output=converter().structure(summary.output, output_type))

    def _take_messages(self, agent: Agent) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._working = agent
                    break
                text, attachments = self._waiting.popleft()
            self._unshown += attachments  # They outlast an interruption of the opening turn.
            if self._begun:
                agent.inbox.deliver(agent.caller)  # What was said earlier must come first.
                agent.follow_up(text)
            else:
                self._begun = True
                agent.begin(text)
            while self._unshown:
                agent.window.open(self._unshown.pop(0).view(self.run.context.temporary))
            agent.window.flush()
            agent.checkpoint()
        if agent.outcome is None:
            agent.warm_up()

    def _may_rest(self, agent: Agent, outcome: Outcome) -> bool:
        """Says whether the work is over. It is not if a message from the user is still unread."""
        with self._lock:
            if outcome.finished and agent.inbox.has_from(USER):
                return False
            self._working = None
            return True
