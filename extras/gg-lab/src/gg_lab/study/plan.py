"""A study's file, read into the trials that it asks for."""

from __future__ import annotations

import fnmatch
import functools
import glob
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from attrs import field, frozen

from gg_core import LaunchError
from gg_core.arm import Json, digest
from gg_lab.study.bundles import pack
from gg_lab.study.documents import (
    Key,
    is_positive,
    is_tables,
    is_text,
    is_texts,
    read_keys,
    refuse,
)
from gg_lab.study.setups import Setup, choices_of, setup_for
from gg_lab.study.tasks import Task, read_task

MAX_TRIALS = 100_000

_COUNT = Key("a whole number above 0", lambda v: type(v) is int and v > 0)
_KEYS = {
    "title": Key("a string", is_text),
    "tasks": Key("a list of folders or patterns", is_texts, required=True),
    "skip": Key("a list of names or patterns", lambda v: v == [] or is_texts(v)),
    "skipMissingTools": Key("true or false", lambda v: type(v) is bool),
    "sample": _COUNT,
    "seed": Key("a whole number", lambda v: type(v) is int),
    "languages": Key("a list of arms", is_texts),
    "models": Key("a table for each model", lambda v: is_tables(v) and v and "" not in v),
    "variants": Key("a table for each variant", lambda v: is_tables(v) and v and "" not in v),
    "repeats": _COUNT,
    "maxCost": Key("a number of dollars above 0", is_positive),
    "config": Key(
        "a configuration of gg", lambda v: isinstance(v, dict) and is_tables(v.get("agents", {}))
    ),
}

FindMissing: TypeAlias = Callable[[Sequence[Task], Mapping[str, Json]], Mapping[str, Sequence[str]]]
"""Takes tasks and a configuration, and returns the tools that each task lacks on a worker."""


@frozen
class Trial:
    task: Task
    setup: Setup
    repeat: int

    @property
    def key(self) -> str:
        """A hash of all that could change the result, so that a stale one is never reused."""
        return digest(self.task.fingerprint, self.setup.fingerprint, str(self.repeat))


@frozen
class Selection:
    """Which of the tasks that a study names it leaves out."""

    skipped: Mapping[str, Sequence[str]] = field(factory=dict)
    """The names of tasks, under each reason."""
    sampled_from: int | None = None
    seed: int = 0

    @property
    def lines(self) -> list[str]:
        lines = [f"Skipped {why}: {', '.join(names)}" for why, names in self.skipped.items()]
        if self.sampled_from:
            lines.append(f"The tasks were drawn from {self.sampled_from:,}, with seed {self.seed}.")
        return lines


@frozen
class Plan:
    title: str
    max_cost: float | None
    trials: tuple[Trial, ...]
    """The trials, one whole repeat after another, so that a ceiling cuts groups evenly."""
    selection: Selection


def read_plan(file: Path, find_missing: FindMissing = lambda *_: {}) -> Plan:
    problems: list[str] = []
    values, home = read_keys(file, _KEYS, problems), file.absolute().parent
    folders = _folders(values.get("tasks", ()), home, problems)
    named = _named(values.get("skip", ()), folders)
    skipped = {"by name": named} if named else {}
    tasks = _tasks([folder for name, folder in folders.items() if name not in named], problems)
    languages, repeats = values.get("languages", ()), values.get("repeats", 1)
    problems += [f'languages: names "{x}" twice' for x in languages if languages.count(x) > 1]
    choices, size = choices_of(values, home, problems), values.get("sample", len(tasks))
    if (count := min(size, len(tasks)) * len(choices) * repeats) > MAX_TRIALS:
        refuse(file, [*problems, f"it asks for {count:,} trials, and the limit is {MAX_TRIALS:,}"])
    if values.get("skipMissingTools") and choices and not problems:
        missing = find_missing([task for task in tasks if task.needs], choices[0].config)
        for name, tools in missing.items():
            skipped.setdefault(f"for lack of {' and '.join(tools)}", []).append(name)
        tasks = [task for task in tasks if task.name not in missing]
    seed = values.get("seed", 0)
    selection = Selection(skipped, len(tasks) if size < len(tasks) else None, seed)
    if not (tasks or problems):
        problems.append("\n".join(["every task is skipped", *selection.lines]))
    cells, packed = [], functools.cache(pack)
    for task in _sample(tasks, size, seed):
        for choice in choices:
            try:
                cells.append((task, setup_for(choice, task.name, home, packed)))
            except LaunchError as error:
                problems.append(f"{choice.place}: {error}")
    refuse(file, problems)
    trials = (Trial(task, setup, n) for n in range(1, repeats + 1) for task, setup in cells)
    return Plan(values.get("title", file.stem), values.get("maxCost"), tuple(trials), selection)


def _folders(patterns: list[str], home: Path, problems: list[str]) -> dict[str, Path]:
    folders: dict[str, Path] = {}
    for index, pattern in enumerate(patterns):
        names = [pattern] if os.path.isdir(home / pattern) else glob.glob(pattern, root_dir=home)
        found = [path for name in sorted(names) if (path := (home / name).resolve()).is_dir()]
        if not found:
            problems.append(f'tasks[{index}]: "{pattern}" matches no folder in {home}')
        for folder in found:
            if folders.setdefault(folder.name, folder) != folder:
                problems.append(f'tasks[{index}]: two tasks are named "{folder.name}"')
    return folders


def _named(patterns: list[str], names: Collection[str]) -> list[str]:
    return [n for n in names if any(n == p or fnmatch.fnmatchcase(n, p) for p in patterns)]


def _tasks(folders: list[Path], problems: list[str]) -> list[Task]:
    tasks = []
    for folder in folders:
        try:
            tasks.append(read_task(folder))
        except LaunchError as error:
            problems.append(str(error))
    return tasks


def _sample(tasks: list[Task], size: int, seed: int) -> list[Task]:
    """Draws tasks by a hash, so a larger sample holds a smaller one, on every machine."""
    drawn = set(sorted((task.name for task in tasks), key=lambda n: digest(str(seed), n))[:size])
    return [task for task in tasks if task.name in drawn]
