"""What a worker does: launches a trial, runs its check, and says whose fault a failure was."""

from __future__ import annotations

import copy
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from attrs import evolve

import gg_core
from gg_core import ApiError, InternalError, LaunchError, Run, Stop, StoppedError, events
from gg_core.arm import trim
from gg_lab.study.bundles import unpack
from gg_lab.study.messages import Attempt, Judged, Progress, Rehearsal, Rehearsed
from gg_lab.study.plan import Setup, Trial

_FAULTS = {"model_error": "the provider failed", "internal_error": "gg failed"}


def attempt(job: Attempt, scratch: Path, tell: Callable[[Progress], bool], stop: Stop) -> Judged:
    trial = job.trial
    workspace = unpack(trial.task.workspace, scratch / "workspace")
    try:
        summary, outcomes = _play(job, workspace, scratch, tell, stop)
        if summary.status == "interrupted":
            return Judged("unfinished", "it was stopped")
        # A helper that its provider let down spoils the trial, though the run goes on.
        for outcome in (gg_core.Outcome(summary.status, summary.summary), *outcomes):
            if outcome.status in _FAULTS:
                return Judged("fault", f"{_FAULTS[outcome.status]}: {outcome.summary}")
        if summary.status == "max_cost" and not summary.usage.cost:
            return Judged("fault", summary.summary)
        judged = _check(trial, workspace, scratch, job.unconfined, stop)
    except StoppedError:
        return Judged("unfinished", "it was stopped")
    except LaunchError as error:
        return Judged("fault", f"gg refused to start: {error}")
    except (InternalError, ApiError) as error:
        return Judged("fault", f"gg failed: {error}")
    ending = "" if summary.finished else f"; {summary.summary}"
    return evolve(judged, reason=judged.reason + ending)


def rehearse(job: Rehearsal, scratch: Path, stop: Stop) -> Rehearsed:
    problems = []
    for trial in {each.setup.fingerprint: each for each in job.trials}.values():
        stop.check()
        setup = trial.setup
        folder = _fresh(scratch)
        try:
            with _launch(setup, _fresh(scratch), folder, job.unconfined, recorded=False) as run:
                run.prepare_to_work()
        except LaunchError as error:
            cause = re.sub(rf"{re.escape(str(folder))}/\w+", f"for {trial.task.name}", str(error))
            problems.append(f"models.{setup.model}: {cause}")
    if not problems:
        for trial in {each.task.name: each for each in job.trials}.values():
            problems += _dishonesty(trial, scratch, job.unconfined, stop)
    return Rehearsed(tuple(problems))


def _dishonesty(trial: Trial, scratch: Path, unconfined: bool, stop: Stop) -> Iterator[str]:
    task = trial.task
    untouched = unpack(task.workspace, _fresh(scratch))
    judged = _check(trial, untouched, scratch, unconfined, stop)
    if judged.verdict == "passed":
        yield f"{task.name}: the check passes on the starting workspace"
    # No work of an agent's puts a program on the check's PATH.
    if judged.reason.endswith(" 127") and judged.check_output.endswith("command not found"):
        yield f"{task.name}: the check cannot run\n{judged.check_output}"
    if task.solution:
        solved = unpack(task.solution, unpack(task.workspace, _fresh(scratch)))
        judged = _check(trial, solved, scratch, unconfined, stop)
        if judged.verdict != "passed":
            yield f"{task.name}: on the solution, {judged.reason}\n{judged.check_output}".strip()


def _play(
    job: Attempt, workspace: Path, scratch: Path, tell: Callable[[Progress], bool], stop: Stop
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

    run = _launch(job.trial.setup, workspace, scratch, job.unconfined, on_event=relay)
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


def _launch(
    setup: Setup,
    workspace: Path,
    scratch: Path,
    unconfined: bool,
    *,
    recorded: bool = True,
    on_event: Callable[[events.Event], None] | None = None,
) -> Run:
    config = copy.deepcopy(dict(setup.config))
    for (profile, key), bundle in setup.folders.items():
        config["agents"][profile][key] = str(unpack(bundle, _fresh(scratch)))
    return gg_core.open_run(
        workspace,
        config=config,
        unconfined=unconfined,
        records=scratch,
        recorded=recorded,
        on_event=on_event,
    )


def _check(trial: Trial, workspace: Path, scratch: Path, unconfined: bool, stop: Stop) -> Judged:
    """Runs the command in the agent's own shell, which can now also read the check's files."""
    task = trial.task
    workspace.chmod(0o700)  # The agent may have taken away the right to enter it.
    files = unpack(task.check, _fresh(scratch))
    # A relative entry would let a file that the agent wrote stand in for one of the check's tools.
    path = ":".join(filter(os.path.isabs, os.get_exec_path()))
    shell = dict(trial.setup.config.get("shell") or {})
    shell["read"] = [*shell.get("read", ()), str(files)]
    shell["env"] = [f"PATH={path}", *shell.get("env", ()), f"GG_CHECK={files}"]
    with gg_core.open_run(
        workspace,
        config={"shell": shell},
        language=trial.setup.language,
        unconfined=unconfined,
        recorded=False,
    ) as run:
        caller = run.agent(stop=stop).caller
        done = caller.call("shell.run", command=task.command, timeout_secs=task.timeout_secs)
    output = (done["stdout"] + done["stderr"]).replace(str(files), "$GG_CHECK")
    output = trim(output.replace(str(workspace), ".").strip(), max_lines=40)
    if done["timed_out"]:
        return Judged("failed", f"the check took over {task.timeout_secs:g} s", output)
    if status := done["exit_code"]:
        return Judged("failed", f"the check ended with status {status}", output)
    return Judged("passed", "the check passed", output)


def _fresh(scratch: Path) -> Path:
    return Path(tempfile.mkdtemp(dir=scratch))
