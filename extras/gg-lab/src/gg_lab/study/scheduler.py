"""Hands trials to workers, a thread for each, and keeps what comes back."""

from __future__ import annotations

import contextlib
import math
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from gg_core import InternalError, LaunchError, Stop
from gg_lab.study.budget import Budget
from gg_lab.study.messages import (
    Attempt,
    DryRun,
    Findings,
    Judged,
    Progress,
    ToolCheck,
    WorkerLostError,
)
from gg_lab.study.plan import Trial
from gg_lab.study.processes import Pool, Worker
from gg_lab.study.results import Result, append_record, save_result

MAX_ATTEMPTS = 3
MIN_CHECKS_PER_WORKER = 8
"""The fewest checks that are worth the start of another worker."""


def dry_run(pool: Pool, trials: Sequence[Trial], unconfined: bool, jobs: int | None) -> list[str]:
    """Returns the mistakes that would spoil these trials. Workers share the tasks' checks."""
    launches = tuple({each.setup.fingerprint: each for each in trials}.values())
    checks = tuple({each.task.name: each for each in trials}.values())
    count = min(jobs or pool.cpus, math.ceil(len(checks) / MIN_CHECKS_PER_WORKER))
    shares = [
        DryRun(() if number else launches, checks[number::count], unconfined)
        for number in range(count)
    ]
    stop = Stop()
    with ThreadPoolExecutor(count, thread_name_prefix="gg-dry-run") as threads:
        try:
            problems: list[str] = []
            for answer in threads.map(lambda job: _ask(pool, job, stop), shares):
                problems += answer.problems
            return problems
        finally:
            stop.set("interrupted")


def check_tools(pool: Pool, job: ToolCheck) -> Findings:
    return _ask(pool, job, Stop())


def _ask(pool: Pool, job: DryRun | ToolCheck, stop: Stop) -> Findings:
    lost = None
    for _ in range(MAX_ATTEMPTS):
        stop.check()
        with _started(pool, stop) as worker:
            try:
                answer = worker.exchange(job)
            except WorkerLostError as error:
                lost = error
            else:
                assert isinstance(answer, Findings)
                return answer
    raise InternalError(f"no worker could check the study: {lost}")


@contextlib.contextmanager
def _started(pool: Pool, stop: Stop) -> Iterator[Worker]:
    worker = pool.start()
    # Closing waits, and the stop must reach all the workers at once.
    closer = threading.Thread(target=worker.close, daemon=True)
    with contextlib.closing(worker), stop.waking(closer.start):
        yield worker


class Scheduler:
    def __init__(self, pool: Pool, folder: Path, budget: Budget, unconfined: bool) -> None:
        self._pool, self._folder, self._budget, self._unconfined = pool, folder, budget, unconfined
        self._stop = Stop()

    def run(self, trials: Sequence[Trial], jobs: int, on_result: Callable[[Result], None]) -> None:
        """Runs the trials. However it ends, no worker is left and each finished trial is saved."""
        with ThreadPoolExecutor(jobs, thread_name_prefix="gg-trial") as threads:
            try:
                futures = [threads.submit(self._try, trial) for trial in trials]
                for future in as_completed(futures):
                    if result := future.result():
                        on_result(result)
            finally:
                self._stop.set("interrupted")

    def _try(self, trial: Trial) -> Result | None:
        """Runs a trial, again if its worker is lost. Returns None if it was never started."""
        runs: list[str] = []
        judged = None
        for _ in range(MAX_ATTEMPTS):
            if self._stop.reason or (_costs_money(trial) and not self._budget.has_room()):
                break
            runs.clear()
            try:
                with _started(self._pool, self._stop) as worker:
                    try:
                        judged = self._run_attempt(worker, trial, runs)
                    finally:
                        self._budget.settle(worker)
                break
            except WorkerLostError as error:
                judged = (
                    Judged("unfinished", "it was stopped")
                    if self._stop.reason
                    else Judged("fault", f"the worker was lost: {error}")
                )
            except BaseException:
                self._stop.set("interrupted")
                raise
        if judged is None:
            return None
        return save_result(self._folder, trial, runs[0] if runs else None, judged)

    def _run_attempt(self, worker: Worker, trial: Trial, runs: list[str]) -> Judged:
        answer, admitted = worker.exchange(Attempt(trial, self._unconfined)), True
        while isinstance(answer, Progress):
            runs[:] = [answer.run]
            append_record(self._folder, answer.run, answer.record)
            self._budget.settle(worker, answer.cost)
            if _costs_money(trial) and answer.unpriced and self._budget.ceiling is not None:
                self._stop.set("interrupted")
                raise LaunchError(
                    f"the price of {trial.setup.place} is not known, so the cost ceiling "
                    "cannot be kept; if it costs nothing, say so with free = true"
                )
            if _costs_money(trial) and answer.asking and admitted:
                admitted = self._budget.admit(worker)
            answer = worker.exchange(admitted and not self._stop.reason)
        assert isinstance(answer, Judged)
        if answer.verdict == "unfinished" and not admitted:
            return Judged("unfinished", "the study reached its cost ceiling")
        return answer


def _costs_money(trial: Trial) -> bool:
    """Says whether a trial costs money. A scripted agent's subagents may be real models."""
    profiles = trial.setup.config["agents"].values()
    return not trial.setup.free and any("model" in profile for profile in profiles)
