"""Studies: tasks by models by variants by languages by repeats."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from attrs import frozen

from gg_core import LaunchError
from gg_core.arm import Json
from gg_lab.figures import counted
from gg_lab.study.budget import Budget
from gg_lab.study.cluster import ray_pool
from gg_lab.study.conclusion import Conclusion, publish
from gg_lab.study.documents import is_positive, refuse
from gg_lab.study.messages import ToolCheck
from gg_lab.study.plan import Plan, read_plan
from gg_lab.study.processes import Pool, local_pool
from gg_lab.study.results import Result, load_result, locked_folder, reply_costs
from gg_lab.study.scheduler import Scheduler, check_tools, dry_run
from gg_lab.study.tasks import Task

__all__ = ["Conclusion", "Result", "Step", "check_study", "run_study"]


@frozen
class Step:
    """How far a study has come."""

    done: int
    total: int
    spent: float
    result: Result | None
    """The trial that has just ended, or None as the first trials start."""


def run_study(
    file: Path,
    out: Path | None = None,
    *,
    jobs: int | None = None,
    max_cost: float | None = None,
    ray: str | None = None,
    unconfined: bool = False,
    on_step: Callable[[Step], object] = lambda step: None,
) -> Conclusion:
    """Runs the trials that `out` holds no score for, and writes the pages there.

    Raises:
        LaunchError: The study has mistakes, or its cost ceiling cannot be kept.
    """
    if max_cost is not None and not is_positive(max_cost):
        raise LaunchError(f"--max-cost must be above 0, not {max_cost}")
    folder = out or Path(f"{file.stem}-results")
    with contextlib.ExitStack() as stack:
        pool = functools.cache(lambda: stack.enter_context(_pool(ray)))
        plan = _read(file, pool, unconfined)
        stack.enter_context(locked_folder(folder))
        waiting = [trial for trial in plan.trials if not load_result(folder, trial).scored]
        costs = reply_costs(folder)
        budget = Budget(max_cost or plan.max_cost, sum(costs), max(costs, default=0))
        done = len(plan.trials) - len(waiting)

        def count(result: Result) -> None:
            nonlocal done
            done += 1
            on_step(Step(done, len(plan.trials), budget.spent, result))

        def conclude() -> Conclusion:
            results = [load_result(folder, trial) for trial in plan.trials]
            conclusion = Conclusion(
                plan.title,
                folder,
                results,
                spent=budget.spent,
                ceiling=budget.ceiling,
                ceiling_reached=budget.exhausted,
                selection=plan.selection,
            )
            publish(conclusion)
            return conclusion

        if waiting:
            refuse(file, dry_run(pool(), waiting, unconfined, jobs))
            on_step(Step(done, len(plan.trials), budget.spent, None))
            try:
                scheduler = Scheduler(pool(), folder, budget, unconfined)
                scheduler.run(waiting, jobs or pool().cpus, count)
            except (KeyboardInterrupt, LaunchError):
                conclude()
                raise
        return conclude()


def check_study(
    file: Path, *, jobs: int | None = None, ray: str | None = None, unconfined: bool = False
) -> list[str]:
    """Does all that comes before the first trial, and says what it found. It asks no model."""
    with _pool(ray) as pool:
        plan = _read(file, lambda: pool, unconfined)
        refuse(file, dry_run(pool, plan.trials, unconfined, jobs))
    lines = [
        f"{task.name}: the check fails on the starting workspace, and "
        + ("passes on the solution" if task.solution else "there is no solution to try it on")
        for task in {trial.task.name: trial.task for trial in plan.trials}.values()
    ]
    ready = f"The study has {counted(len(plan.trials), 'trial')}, and can start."
    return [*lines, *plan.selection.lines, ready]


def _read(file: Path, pool: Callable[[], Pool], unconfined: bool) -> Plan:
    def find_missing(tasks: Sequence[Task], config: Json) -> Mapping[str, Sequence[str]]:
        answer = check_tools(pool(), ToolCheck(tasks, config, unconfined))
        refuse(file, list(answer.problems))
        return answer.missing

    return read_plan(file, find_missing)


def _pool(ray: str | None) -> contextlib.AbstractContextManager[Pool]:
    return ray_pool(ray) if ray else contextlib.nullcontext(local_pool())
