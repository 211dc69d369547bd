"""What a worker does: launches a trial, runs its check, and says whose fault a failure was."""

from __future__ import annotations

from collections.abc import Callable, Generator
from pathlib import Path

from attrs import evolve

import gg_core
from gg_core import ApiError, InternalError, LaunchError, Stop, StoppedError, events
from gg_lab.study.bundles import unpack
from gg_lab.study.launching import launch, run_check
from gg_lab.study.messages import Attempt, Judged, Progress

_FAULTS = {"model_error": "the provider failed", "internal_error": "gg failed"}


class _StopReasons:
    """A plugin that notes why others stop an agent, as gg does one that keeps repeating itself.

    Such an agent ends as if its provider had failed, but the failure is the model's own.
    """

    def __init__(self) -> None:
        self.reasons: set[str | None] = set()

    @gg_core.hookimpl(wrapper=True)
    def gg_before_request(self) -> Generator[None, str | None, str | None]:
        self.reasons.add(reason := (yield))
        return reason


def attempt(job: Attempt, scratch: Path, tell: Callable[[Progress], bool], stop: Stop) -> Judged:
    trial = job.trial
    workspace = unpack(trial.task.workspace, scratch / "workspace")
    stops = _StopReasons()
    try:
        summary, outcomes = _play(job, workspace, scratch, tell, stop, gg_core.Plugins([stops]))
        if summary.status == "interrupted":
            return Judged("unfinished", "it was stopped")
        # A helper that its provider let down spoils the trial, though the run goes on.
        for outcome in (gg_core.Outcome(summary.status, summary.summary), *outcomes):
            if outcome.status in _FAULTS and outcome.summary not in stops.reasons:
                return Judged("fault", f"{_FAULTS[outcome.status]}: {outcome.summary}")
        if summary.status == "max_cost" and not summary.usage.cost:
            return Judged("fault", summary.summary)
        judged = run_check(trial, workspace, scratch, job.unconfined, stop)
    except StoppedError:
        return Judged("unfinished", "it was stopped")
    except LaunchError as error:
        return Judged("fault", f"gg refused to start: {error}")
    except (InternalError, ApiError) as error:
        return Judged("fault", f"gg failed: {error}")
    ending = "" if summary.finished else f"; {summary.summary}"
    return evolve(judged, reason=judged.reason + ending)


def _play(
    job: Attempt,
    workspace: Path,
    scratch: Path,
    tell: Callable[[Progress], bool],
    stop: Stop,
    plugins: gg_core.Plugins,
) -> tuple[gg_core.Summary, list[gg_core.Outcome]]:
    sent = 0

    def relay(event: events.Event) -> None:
        nonlocal sent
        if not isinstance(
            event, events.AgentStarted | events.Replied | events.Turn | events.Summary
        ):
            return
        with run.context.recorder.path.open("rb") as record:
            record.seek(sent)
            sent += len(gained := record.read())
        progress = Progress(run.id, gained)
        if isinstance(event, events.Replied):
            model = run.models[run.agents[event.agent].info.profile_name]
            scripted = isinstance(model, gg_core.Script)
            unpriced = event.usage.lacks_price(scripted=scripted)
            progress = evolve(progress, cost=event.usage.cost or 0, unpriced=unpriced)
        elif isinstance(event, events.Turn):
            progress = evolve(progress, asking=event.outcome in ("progressed", "error"))
        else:
            progress = evolve(progress, asking=isinstance(event, events.AgentStarted))
        if not tell(progress):
            stop.set("interrupted")

    run = launch(job.trial, workspace, scratch, job.unconfined, on_event=relay, plugins=plugins)
    with run, stop.waking(lambda: run.stop.set("interrupted")):
        run.prepare_to_work()
        agent = run.agent()
        try:
            agent.begin(job.trial.task.prompt)
        except StoppedError:
            agent.outcome = run.limits.stopped()
        else:
            agent.work()
    assert run.summary is not None
    return run.summary, [each.outcome for each in run.agents.values() if each.outcome]
