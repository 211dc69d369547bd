"""The agent: ask the model, play the turn, and go on until something ends it."""

from __future__ import annotations

import time
from collections.abc import Collection

from attrs import define, evolve, frozen

from gg_core.agent.asking import Asker, record_changes
from gg_core.agent.caller import AgentInfo, Caller, Language
from gg_core.agent.compaction import OPENING_END
from gg_core.agent.context import RunContext
from gg_core.agent.inbox import Inbox
from gg_core.agent.limits import RunLimits
from gg_core.agent.model import ModelError, Response
from gg_core.agent.profiles import Models, Profiles
from gg_core.agent.prompt import prompt_parts, task_message
from gg_core.agent.script import Script, ScriptEndedError
from gg_core.agent.turn import Mode, play_turn
from gg_core.record.events import AgentEnded, AgentStarted, Outcome, Turn
from gg_core.record.state import State
from gg_core.schema.execution import Limits
from gg_core.schema.failures import InternalError, StoppedError
from gg_core.schema.stop import Stop
from gg_core.window.items import Band, Message, Reply, Submission
from gg_core.window.window import Window


@frozen
class RunParts:
    """The parts of a run that its agents use."""

    context: RunContext
    profiles: Profiles
    models: Models
    limits: RunLimits


@define
class _UnderProfile:
    """What an agent has for as long as it keeps one profile."""

    info: AgentInfo
    mode: Mode
    system: str | None = None
    asker: Asker | None = None
    announced: bool = False


class Agent:
    """An agent, which `Run.agent` makes.

    One thread at a time drives it, and any thread may post to its inbox.
    """

    def __init__(self, parts: RunParts, info: AgentInfo, stop: Stop) -> None:
        self._parts = parts
        self._now = _UnderProfile(info, parts.profiles.mode(info))
        self.id, self.stop = info.id, stop
        self.run, self.table = parts.context, parts.profiles.table
        self.window, self.state = Window(self.run.conceal), State()
        self.inbox = Inbox(self.id, self.run.recorder)
        self.turns = 0
        self.outcome: Outcome | None = None

    @property
    def info(self) -> AgentInfo:
        return self._now.info

    @property
    def language(self) -> Language:
        return self._now.mode.language

    @property
    def caller(self) -> Caller:
        """The agent as operations and hooks see it."""
        ceilings = self.run.config.limits
        limits = Limits(ceilings.timeout_secs, ceilings.max_memory_bytes)
        return Caller(
            stop=self.stop,
            run=self.run,
            table=self.table,
            agent=self.info,
            window=self.window,
            state=self.state,
            language=self.language,
            limits=limits,
            turn=self.turns,
        )

    @property
    def system(self) -> str:
        if self._now.system is None:
            text = self._now.mode.system_prompt(self.caller, prompt_parts(self.caller))
            self._now.system = self.run.conceal(text)
        return self._now.system

    def begin(self, task: str | None) -> None:
        """Seeds a fresh window with the task, if there is one, and the opening turn."""
        if task is not None:
            self.window.append(task_message(self.caller, task))
        self.announce(task, self.system)
        self._now.mode.open_window(self.caller)
        self.state.put(OPENING_END, max(self.window.items, default=-1))
        self.checkpoint()

    def work(self) -> Outcome:
        """Plays turns until the agent ends, for whatever reason. gg's own faults stop the run."""
        limits, errors = self._parts.limits, 0
        try:
            while self.outcome is None:
                if ceiling := limits.claim_turn():
                    self.outcome = ceiling
                    break
                errors = errors + 1 if self._ask_and_play().outcome == "error" else 0
                if errors >= self.run.config.limits.max_consecutive_errors:
                    self.outcome = Outcome("max_errors", f"{errors} turns in a row failed")
        except ScriptEndedError as error:
            self.outcome = Outcome("script_ended", str(error))
        except ModelError as error:
            self.outcome = Outcome("model_error", str(error))
        except StoppedError:
            self.outcome = limits.stopped()
        except InternalError as error:
            self.outcome = limits.fail(error)
        self.run.recorder.emit(AgentEnded(self.id, self.outcome))
        return self.outcome

    def submit(
        self, *programs: str, stop: Stop | None = None, limits: Limits | None = None
    ) -> Turn:
        """Plays one turn with no model, as if a reply had submitted these programs."""
        self.announce()
        ids = (f"call_{self.turns + 1}_{number}" for number in range(len(programs)))
        reply = Reply(submissions=tuple(map(Submission, ids, programs)))
        caller = self.caller
        caller = evolve(caller, stop=stop or caller.stop, limits=limits or caller.limits)
        return self._play(caller, Response(reply))

    def follow_up(self, text: str) -> None:
        """Adds to the task, and lets an agent that had ended go on."""
        self.outcome = None
        self.window.append(Message("Task", text, Band.TASK))
        self.checkpoint()

    def become(self, profile: str, roles: Collection[str] = ()) -> None:
        """Continues this window under another profile. Call it between turns."""
        profiles, before = self._parts.profiles, self.language.info
        info = profiles.configure(self.id, self.info.parent, profile, roles)
        self._now = _UnderProfile(info, profiles.mode(info))
        self.run.hooks.call("gg_continue_agent", caller=self.caller, resumed=False)
        # A page that describes another language or a withheld call would mislead.
        same, language = self.language.info.id == before.id, self.language
        self.window.close(
            lambda band, key: band is Band.DOCS and not (same and language.docs.find(key))
        )
        self.announce(system=self.system)
        self.checkpoint()

    def checkpoint(self) -> None:
        """Records the changes that were made outside a turn."""
        record_changes(self.caller)

    def warm_up(self) -> None:
        """Readies the arm while the model thinks or the user types."""
        self._now.mode.warm_up()

    def announce(self, task: str | None = None, system: str = "") -> None:
        """Records, once for each profile that the agent takes, who it is."""
        if self._now.announced:
            return
        self._now.announced = True
        started = AgentStarted(
            agent=self.id,
            profile=self.info.profile_name,
            language=self.language.info.id,
            model=self._parts.models.name_of(self.info.profile_name),
            parent=self.info.parent,
            roles=tuple(sorted(self.info.roles)),
            system=system,
            task=task,
            toolchain=self.language.toolchain,
        )
        self.run.recorder.emit(started)

    def _ask_and_play(self) -> Turn:
        now = self._now
        if now.asker is None:
            model = self._parts.models[now.info.profile_name]
            now.asker = Asker(model, now.info.profile, self.system, list(now.mode.tools))
        self.announce(system=self.system)
        self.inbox.deliver(self.caller)
        started = time.perf_counter()
        response = now.asker.ask(self.caller)
        self._parts.limits.spend(response.usage, scripted=isinstance(now.asker.model, Script))
        return self._play(self.caller, response, round((time.perf_counter() - started) * 1000, 3))

    def _play(self, caller: Caller, response: Response, model_ms: float = 0) -> Turn:
        self.turns += 1
        caller, asker = evolve(caller, turn=self.turns), self._now.asker
        turn, progress = play_turn(
            caller,
            self._now.mode,
            response,
            deliver=lambda: self.inbox.deliver(caller),
            room=asker.room if asker else None,
            model_ms=model_ms,
        )
        if progress.fault:
            raise progress.fault
        if ending := progress.ending:
            self.outcome = Outcome(
                "finished", ending.summary, ending.verdict, ending.items, ending.output
            )
        for effect in progress.at_close:
            effect.apply(ending is not None)
        return turn
