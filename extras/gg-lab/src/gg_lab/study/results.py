"""A study's folder: its records, and one small file for each trial that has been tried."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

import attrs
import cattrs
from attrs import field, frozen
from filelock import FileLock, Timeout

from gg_core import LaunchError, Usage, events, read_record
from gg_lab.files import RUNS, write_private
from gg_lab.overview import overview_of
from gg_lab.study.messages import Judged, Verdict
from gg_lab.study.plan import Trial
from gg_lab.study.versions import TOOLCHAIN

TRIALS, REPORTS, PAGE = "trials", "reports", "index.html"
_LOCK = ".gg-study"


@frozen
class Result:
    task: str
    language: str
    model: str
    repeat: int
    scripted: bool
    verdict: Verdict = "unfinished"
    reason: str = "it has not been run"
    check_output: str = ""
    run: str | None = None
    turns: int = 0
    usage: Usage = Usage()
    errors: Mapping[str, int] = field(factory=dict)
    undocumented: Mapping[str, int] = field(factory=dict)
    duration_ms: float = 0
    variant: str = ""
    versions: Mapping[str, str] = field(factory=dict)
    """The versions of gg's packages and of the toolchains that the trial used."""

    @property
    def scored(self) -> bool:
        """Whether the trial passed or failed, and so says something about the model."""
        return self.verdict in ("passed", "failed")

    @property
    def name(self) -> str:
        row = row_name(self.variant, self.language)
        return f"{self.task}, {row}, {self.model}, repeat {self.repeat}"


def row_name(variant: str, language: str) -> str:
    return language if variant in ("", language) else f"{variant} in {language}"


@contextlib.contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """Makes the folder, and keeps a second study out of it."""
    try:
        if folder.is_dir() and not (folder / _LOCK).is_dir() and any(folder.iterdir()):
            raise LaunchError(f"{folder} holds files that are not a study's; choose another --out")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in (_LOCK, RUNS, TRIALS, REPORTS):
            (folder / name).mkdir(mode=0o700, exist_ok=True)
        lock = FileLock(folder / _LOCK / "lock").acquire(blocking=False)
    except Timeout:
        raise LaunchError(f"another study is running in {folder}") from None
    except OSError as error:
        raise LaunchError(f"cannot write to {folder}: {error.strerror}") from None
    with lock:
        yield


def record_path(folder: Path, run: str) -> Path:
    return folder / RUNS / f"{os.path.basename(run)}.jsonl"


def append_record(folder: Path, run: str, gained: bytes) -> None:
    path = record_path(folder, run)
    try:
        path.touch(0o600)
        with path.open("ab") as file:
            file.write(gained)
    except OSError as error:
        raise LaunchError(f"cannot write {path}: {error.strerror}") from None


def reply_costs(folder: Path) -> list[float]:
    """Returns the cost of every reply, since lost, stopped and outdated attempts were paid for."""
    record = (event for path in (folder / RUNS).glob("*.jsonl") for event in read_record(path))
    return [event.usage.cost or 0 for event in record if isinstance(event, events.Replied)]


def load_result(folder: Path, trial: Trial) -> Result:
    path = folder / TRIALS / f"{trial.key}.json"
    try:
        return cattrs.structure(json.loads(path.read_bytes()), Result)
    except FileNotFoundError:
        return _untried(trial)
    except (OSError, ValueError, cattrs.BaseValidationError) as error:
        raise LaunchError(
            f"cannot read {path} ({error}); delete it to run its trial again"
        ) from None


def save_result(folder: Path, trial: Trial, run: str | None, judged: Judged) -> Result:
    totals = overview_of(run or "", read_record(record_path(folder, run)) if run else ())
    versions = totals.versions.items()
    result = attrs.evolve(
        _untried(trial),
        verdict=judged.verdict,
        reason=judged.reason,
        check_output=judged.check_output,
        run=run,
        turns=totals.turns,
        usage=totals.usage,
        errors=dict(totals.errors),
        undocumented=dict(totals.undocumented),
        duration_ms=totals.duration_ms,
        versions={
            **{n: f"{v}+{judged.sources[n]}" if n in judged.sources else v for n, v in versions},
            **{TOOLCHAIN + arm: found for arm, found in totals.toolchains.items()},
        },
    )
    write_private(folder / TRIALS / f"{trial.key}.json", [json.dumps(attrs.asdict(result))])
    return result


def _untried(trial: Trial) -> Result:
    setup = trial.setup
    return Result(
        trial.task.name,
        setup.language,
        setup.model,
        trial.repeat,
        scripted=setup.scripted,
        variant=setup.variant,
    )
