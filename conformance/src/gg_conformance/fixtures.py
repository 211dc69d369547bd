"""Reads what an arm supplies: its programs, its language's own words and its pins."""

from __future__ import annotations

import re
import tomllib
from pathlib import Path

import cattrs
from attrs import field, frozen

SETTINGS = "gates.toml"


class FixtureError(Exception):
    """Something that the arm must supply is missing or malformed. No pin excuses that."""


class LackingError(Exception):
    """The arm supplies no program for a cell that is optional."""


@frozen
class Pin:
    reason: str
    reads: str


@frozen
class Settings:
    comment: str
    words: dict[str, str] = field(factory=dict)
    points_at: dict[str, str] = field(factory=dict)
    pins: dict[str, Pin] = field(factory=dict)
    errors_are_values: bool = False
    """Whether a failed call returns, so that no frame of the SDK is left to count."""
    unused_import: str = ""
    """The compiler's words for an unused import, if it refuses one."""


@frozen
class Sample:
    """One of the arm's programs."""

    name: str
    source: str
    comment: str

    @property
    def lines(self) -> list[str]:
        return self.source.removesuffix("\n").split("\n")

    def marked(self, mark: str) -> list[int]:
        """Returns the numbers of the lines that end in this mark, counting from 1."""
        ending = re.compile(rf"{re.escape(self.comment)}\s*{mark}\s*$")
        return [number for number, line in enumerate(self.lines, 1) if ending.search(line)]

    def line(self, mark: str) -> int:
        if len(numbers := self.marked(mark)) != 1:
            raise FixtureError(f"{self.name} must mark one line {mark}, and marks {len(numbers)}")
        return numbers[0]

    def replacing(self, mark: str, text: str) -> str:
        """Returns the program with this text in place of its marked line."""
        lines = self.lines
        lines[self.line(mark) - 1] = text
        return "\n".join(lines) + "\n"


@frozen
class Fixtures:
    folder: Path
    extension: str
    settings: Settings

    def has(self, name: str) -> bool:
        return (self.folder / f"{name}{self.extension}").is_file()

    def sample(self, name: str) -> Sample:
        if not self.has(name):
            raise FixtureError(f"{self.folder} has no {name}{self.extension}")
        source = (self.folder / f"{name}{self.extension}").read_text("utf-8-sig")
        if unwritten := re.search("UNWRITTEN: (.*)", source):
            raise FixtureError(f"Write gates/{name}{self.extension}. {unwritten[1]}")
        return Sample(name, source, self.settings.comment)

    def variants(self, name: str) -> list[Sample]:
        others = sorted(self.folder.glob(f"{name}-*{self.extension}"))
        return [self.sample(name), *(self.sample(path.stem) for path in others)]

    def words(self, name: str) -> str:
        if not self.settings.words.get(name, "").strip():
            raise FixtureError(
                f"{SETTINGS} must give the language's words for {name}, under [words]"
            )
        return self.settings.words[name]


def read_fixtures(folder: Path, extension: str) -> Fixtures:
    path = folder / SETTINGS
    try:
        document = tomllib.loads(path.read_text("utf-8-sig"))
        settings = cattrs.Converter(forbid_extra_keys=True).structure(document, Settings)
    except (OSError, ValueError) as error:
        raise FixtureError(f"cannot read {path}: {error}") from None
    except cattrs.BaseValidationError as error:
        raise FixtureError(f"{path}: {'; '.join(cattrs.transform_error(error))}") from None
    for cell, pin in settings.pins.items():
        if not pin.reason.strip():
            raise FixtureError(f"{path}: the pin of {cell} gives no reason")
    return Fixtures(folder, extension, settings)
