"""One of Exercism's exercises, split into what the agent, the check and the solution hold."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath

from attrs import frozen

from gg_core import LaunchError
from gg_core.host import decode
from gg_lab.study.bundles import pack
from gg_lab.task_sets.tracks import TRACKS, Track

# Beside the reference solution, these folders hold hints and articles that give it away.
_WITHHELD = (".meta", ".docs", ".approaches", ".articles")
_DOCUMENTS = ("introduction.md", "instructions.md", "instructions.append.md")
_JAVA_REFERENCE = ".meta/src/reference/java/"


@frozen
class Exercise:
    language: str
    slug: str
    files: Mapping[str, bytes]
    stubs: tuple[str, ...]
    """The files that the agent is asked to fill in."""
    examples: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"{self.language}-{self.slug}"

    @property
    def track(self) -> Track:
        return TRACKS[self.language]

    @property
    def instructions(self) -> str:
        found = (self.files.get(f".docs/{name}") for name in _DOCUMENTS)
        return "\n\n".join(decode(each).strip() for each in found if each)

    @property
    def judged(self) -> list[str]:
        """The paths that the check takes from the agent's workspace."""
        folders = [self.track.sources] if self.track.sources else []
        return [*folders, *(name for name in self.stubs if not _under(name, folders))]

    @property
    def workspace(self) -> dict[str, bytes]:
        return {
            name: data if _under(name, self.judged) else self._with_every_test(name, data)
            for name, data in self.files.items()
            if not _under(name, (*_WITHHELD, *self.track.unused))
        }

    @property
    def check(self) -> dict[str, bytes]:
        judged = self.judged
        return {name: data for name, data in self.workspace.items() if not _under(name, judged)}

    @property
    def solution(self) -> dict[str, bytes]:
        if self.language == "java":
            return {
                f"{self.track.sources}/{name.removeprefix(_JAVA_REFERENCE)}": data
                for name, data in self.files.items()
                if name.startswith(_JAVA_REFERENCE)
            }
        examples = {PurePosixPath(name).suffix: self.files[name] for name in self.examples}
        if manifest := self.files.get(".meta/Cargo-example.toml"):
            examples[".toml"] = manifest
        # A C++ reference that is only a header leaves the empty source file as it is.
        suffixes = {name: PurePosixPath(name).suffix for name in self.stubs}
        return {name: examples[end] for name, end in suffixes.items() if end in examples}

    @property
    def crates_manifest(self) -> bytes | None:
        """The Rust manifest, if the exercise or its reference solution depends on a crate."""
        manifest = self.solution.get("Cargo.toml") or self.files.get("Cargo.toml")
        return manifest if tomllib.loads(decode(manifest or b"")).get("dependencies") else None

    @property
    def needs(self) -> dict[str, str]:
        needs = dict(self.track.needs)
        if self.crates_manifest:
            needs["crates"] = f'test -e "$GG_LIBRARIES/{self.slug}/Cargo.lock"'
        if b"Boost" in self.files.get("CMakeLists.txt", b""):
            needs["Boost"] = "echo '#include <boost/date_time.hpp>' | c++ -E -x c++ - >/dev/null"
        return needs

    def _with_every_test(self, name: str, data: bytes) -> bytes:
        if name.endswith((".java", ".spec.js")):
            for pattern, replacement in self.track.switches.items():
                data = re.sub(pattern.encode(), replacement.encode(), data)
        return data


def read_exercise(language: str, folder: Path) -> Exercise:
    entries = pack(folder).entries
    files = {each.name: each.data for each in entries if each.kind in ("file", "executable")}
    try:
        listed = json.loads(decode(files[".meta/config.json"]))["files"]
        stubs, examples = tuple(listed["solution"]), tuple(listed["example"])
        for name in (*stubs, *examples, *listed["test"], ".docs/instructions.md"):
            if name not in files:
                raise KeyError(name)
    except KeyError as error:
        raise LaunchError(f"the exercise {folder} lacks {error.args[0]}") from None
    except (ValueError, TypeError) as error:
        raise LaunchError(f"cannot read {folder}/.meta/config.json: {error}") from None
    return Exercise(language, folder.name, files, stubs, examples)


def _under(name: str, paths: Collection[str]) -> bool:
    return any(name == path or name.startswith(f"{path}/") for path in paths)
