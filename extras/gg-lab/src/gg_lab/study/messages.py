"""What a study and a worker say to each other.

The study sends a job. The worker answers with `Progress` any number of times, each of which the
study answers with whether to go on, and then with its last word.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from attrs import field, frozen

from gg_core.arm import Json
from gg_lab.study.plan import Trial
from gg_lab.study.tasks import Task

Verdict: TypeAlias = Literal["passed", "failed", "fault", "unfinished"]


@frozen
class Attempt:
    trial: Trial
    unconfined: bool


@frozen
class DryRun:
    """Tries each trial's launch, and then each task's check, before anything is spent."""

    launches: tuple[Trial, ...]
    checks: tuple[Trial, ...]
    unconfined: bool


@frozen
class ToolCheck:
    """Asks which tools of these tasks are not installed."""

    tasks: Sequence[Task]
    config: Mapping[str, Json]
    unconfined: bool


@frozen
class Progress:
    run: str
    record: bytes
    """What the record has gained. It is sent as it grows, so a lost worker's spending is known."""
    cost: float = 0
    unpriced: bool = False
    asking: bool = False
    """Whether a request to the model comes next."""


@frozen
class Judged:
    verdict: Verdict
    reason: str
    check_output: str = ""
    sources: Mapping[str, str] = field(factory=dict)
    """A digest of the source of each of gg's packages on the worker."""


@frozen
class Findings:
    problems: tuple[str, ...]
    missing: Mapping[str, Sequence[str]] = field(factory=dict)
    """The answer to a `ToolCheck`: the tools that each task lacks."""


Job: TypeAlias = Attempt | DryRun | ToolCheck
Answer: TypeAlias = Progress | Judged | Findings


class WorkerLostError(Exception):
    """A worker, or the machine that it was on, went away before its last word."""
