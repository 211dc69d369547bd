"""Writes tasks from a clone of Aider-AI/polyglot-benchmark, whose exercises are Exercism's."""

from __future__ import annotations

import json
import re
import shlex
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import jinja2

from gg_core import LaunchError
from gg_core.host import decode
from gg_lab.task_sets.exercises import Exercise, read_exercise
from gg_lab.task_sets.tracks import ALREADY_PASSING, TRACKS

LIBRARIES = ".libraries"
"""The folder of test libraries. It is hidden, so that `OUT/*` matches only tasks."""

_GRADLE_DEPENDENCY = re.compile(r'[iI]mplementation "([\w.-]+):([\w.-]+):([\w.-]+)"')
_JUNIT = ("org.junit.platform", "junit-platform-console-standalone", "1.10.0")


def write_tasks(clone: Path, out: Path) -> Counter[str]:
    """Writes the whole folder or nothing, and returns how many tasks each language has."""
    exercises = [
        read_exercise(language, folder)
        for language in TRACKS
        for folder in sorted((clone / language / "exercises" / "practice").glob("[!.]*/"))
        if folder.is_dir()
    ]
    if not exercises:
        raise LaunchError(
            f"{clone} is not a clone of Aider-AI/polyglot-benchmark: "
            "it has no exercise in a folder such as python/exercises/practice"
        )
    try:
        if out.exists() and any(out.iterdir()):
            raise LaunchError(f"{out} is not empty; name a new folder for the tasks")
        target = out.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".gg-", dir=target.parent) as scratch:
            draft = Path(scratch, "tasks")
            for name, data in _files(exercises):
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(data)
            draft.replace(target)
    except OSError as error:
        raise LaunchError(f"cannot write to {out}: {error.strerror}") from None
    return Counter(exercise.language for exercise in exercises)


def _files(exercises: Sequence[Exercise]) -> Iterator[tuple[str, bytes]]:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("gg_lab.task_sets"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["toml"] = lambda text: json.dumps(text, ensure_ascii=False)
    templates.filters["words"] = shlex.join

    def render(name: str, **values: object) -> bytes:
        return templates.get_template(f"{name}.jinja").render(**values).encode()

    jars = {_JUNIT}
    for exercise in exercises:
        for name in ("prompt.md", "task.toml"):
            yield f"{exercise.name}/{name}", render(name, exercise=exercise, libraries=LIBRARIES)
        parts = exercise.workspace, exercise.check, exercise.solution
        for folder, files in zip(("workspace", "check", "solution"), parts, strict=True):
            yield from ((f"{exercise.name}/{folder}/{name}", data) for name, data in files.items())
        for name, data in _library_sources(exercise):
            yield f"{LIBRARIES}/{exercise.language}/{name}", data
        jars.update(_GRADLE_DEPENDENCY.findall(decode(exercise.files.get("build.gradle", b""))))
    yield f"{LIBRARIES}/java/pom.xml", render("pom.xml", jars=sorted(jars))
    yield "install.sh", render("install.sh", libraries=LIBRARIES)
    passing = [each.name for each in exercises if each.name in ALREADY_PASSING]
    yield "study.toml", render("study.toml", passing=passing)


def _library_sources(exercise: Exercise) -> Iterator[tuple[str, bytes]]:
    """Yields the files from which `install.sh` prepares what a language's exercises share."""
    for name in ("package.json", "test/catch.hpp", "test/tests-main.cpp"):
        if name in exercise.files:
            yield name, exercise.files[name]
    if manifest := exercise.crates_manifest:
        yield f"{exercise.slug}/Cargo.toml", manifest
        yield f"{exercise.slug}/src/lib.rs", b""
