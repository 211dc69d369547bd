"""What a worker tries before a study spends anything: launches, tools and checks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from gg_core import LaunchError, Stop
from gg_lab.study.bundles import unpack
from gg_lab.study.launching import fresh_folder, launch, run_check, task_shell
from gg_lab.study.messages import DryRun, Findings, ToolCheck
from gg_lab.study.plan import Trial


def dry_run(job: DryRun, scratch: Path, stop: Stop) -> Findings:
    problems = []
    for trial in job.launches:
        stop.check()
        folder = fresh_folder(scratch)
        try:
            with launch(
                trial, fresh_folder(scratch), folder, job.unconfined, recorded=False
            ) as run:
                run.prepare_to_work()
        except LaunchError as error:
            cause = re.sub(rf"{re.escape(str(folder))}/\w+", f"for {trial.task.name}", str(error))
            problems.append(f"{trial.setup.place}: {cause}")
    if problems:
        return Findings(tuple(problems))
    tools = ToolCheck(
        [each.task for each in job.checks], job.checks[0].setup.config, job.unconfined
    )
    missing = check_tools(tools, scratch, stop).missing
    for trial in job.checks:
        if lacking := missing.get(trial.task.name):
            advice = "install that, name the task in `skip`, or set skipMissingTools = true"
            problems.append(f"{trial.task.name}: needs {' and '.join(lacking)}; {advice}")
        else:
            problems += _check_mistakes(trial, scratch, job.unconfined, stop)
    return Findings(tuple(problems))


def check_tools(job: ToolCheck, scratch: Path, stop: Stop) -> Findings:
    """Runs each distinct command of the tasks' `needs` once."""
    found: dict[tuple[str | None, str], bool] = {}
    missing: dict[str, list[str]] = {}
    for task in job.tasks:
        for tool, command in task.needs.items():
            if (key := (task.libraries, command)) not in found:
                workspace = fresh_folder(scratch)
                with task_shell(task, job.config, workspace, job.unconfined, stop) as caller:
                    found[key] = caller.call("shell.run", command=command)["exit_code"] == 0
            if not found[key]:
                missing.setdefault(task.name, []).append(tool)
    return Findings((), missing)


def _check_mistakes(trial: Trial, scratch: Path, unconfined: bool, stop: Stop) -> Iterator[str]:
    task = trial.task
    untouched = unpack(task.workspace, fresh_folder(scratch))
    judged = run_check(trial, untouched, scratch, unconfined, stop)
    if judged.verdict == "passed":
        yield f"{task.name}: the check passes on the starting workspace"
    # No work of an agent's puts a program on the check's PATH.
    if judged.reason.endswith(" 127") and judged.check_output.endswith("command not found"):
        yield f"{task.name}: the check cannot run\n{judged.check_output}"
    if task.solution:
        solved = unpack(task.solution, unpack(task.workspace, fresh_folder(scratch)))
        judged = run_check(trial, solved, scratch, unconfined, stop)
        if judged.verdict != "passed":
            yield f"{task.name}: on the solution, {judged.reason}\n{judged.check_output}".strip()
