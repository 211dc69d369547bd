"""Runs cells on an arm, and compares each outcome with the arm's pins."""

from __future__ import annotations

import difflib
import time
import traceback
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Self

import pluggy
from attrs import frozen

from gg_conformance.fixtures import (
    SETTINGS,
    FixtureError,
    Fixtures,
    LackingError,
    Pin,
    read_fixtures,
)
from gg_conformance.gates import CELLS
from gg_conformance.gates.docs import NothingToCheckError, find_pages
from gg_conformance.harness import Harness
from gg_conformance.hookspecs import ConformanceHooks
from gg_conformance.reading import UnmetError
from gg_core import InternalError, LaunchError, Plugins
from gg_core.arm import trim


class Verdict(StrEnum):
    PASSED = "pass"
    PINNED = "pinned"
    FAILED = "FAIL"
    NOT_RUN = "not run"
    LACKING = "lacks"
    EMPTY = "-"


@frozen
class Result:
    arm: str
    cell: str
    verdict: Verdict
    detail: str = ""
    seconds: float = 0
    allowed: bool = False
    """Whether the arm was allowed not to run."""

    @property
    def ok(self) -> bool:
        return self.allowed if self.verdict is Verdict.NOT_RUN else self.verdict != Verdict.FAILED


def check_arm(
    plugin: object,
    *,
    cells: Collection[str] = (),
    docs: Iterable[str | Path] = (),
    allow_missing: bool = False,
) -> list[Result]:
    """Runs the gates on one arm.

    Args:
        plugin: The module or object that implements the arm's hooks.
        cells: The names of cells or of whole gates. The default is all.
        docs: Markdown files, or folders of them.
        allow_missing: Whether an absent toolchain is acceptable.

    Raises:
        LaunchError: The plugin is not an arm, or there is no such cell or path.
    """
    chosen = select_cells(cells)
    with Examination(plugin, find_pages(docs), allow_missing=allow_missing) as examination:
        return [examination.check(cell) for cell in chosen]


def select_cells(names: Collection[str]) -> list[str]:
    known = {*CELLS, *(gate_of(cell) for cell in CELLS)}
    for name in names:
        if name not in known:
            near = "".join(
                f"; did you mean {n}?" for n in difflib.get_close_matches(name, known, 1)
            )
            raise LaunchError(f'there is no cell or gate "{name}"{near}')
    return [cell for cell in CELLS if not names or cell in names or gate_of(cell) in names]


def select_arms(ids: Sequence[str]) -> dict[str, object]:
    """Returns the plugins of these installed arms, or else of them all."""
    plugins = Plugins()
    # An arm that does not load would otherwise pass by its absence.
    if plugins.skipped and not (ids and plugins.arms.keys() >= set(ids)):
        raise LaunchError("\n".join(plugins.skipped))
    plugins.arm(None)
    return {id_: plugins.arm(id_).plugin for id_ in ids or plugins.arms}


def gate_of(cell: str) -> str:
    return cell.partition(".")[0]


class Examination:
    """Checks cells of one arm, one at a time. As a context manager, it closes their shared runs."""

    def __init__(
        self, plugin: object, pages: Sequence[Path] = (), *, allow_missing: bool = False
    ) -> None:
        plugins = Plugins([plugin], installed=False)
        if not plugins.arms:
            raise LaunchError("\n".join(plugins.skipped) or f"{plugin!r} is not an arm")
        self._arm, self._pages, self._allow_missing = plugins.arm(None), pages, allow_missing
        self._harness: Harness | None = None
        self._pinned: Harness | None = None
        self._setup_failure: tuple[Verdict, str] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        for harness in filter(None, (self._harness, self._pinned)):
            harness.close()

    def check(self, cell: str) -> Result:
        started = time.perf_counter()
        if not (self._harness or self._setup_failure):
            self._setup_failure = self._set_up()
        verdict, detail = self._setup_failure or self._judge(cell)
        seconds = time.perf_counter() - started
        return Result(self._arm.info.id, cell, verdict, detail, seconds, self._allow_missing)

    def _set_up(self) -> tuple[Verdict, str] | None:
        """Opens the harness. If that fails, returns the verdict that every cell then gets."""
        try:
            self._harness = Harness(
                self._arm.plugin, self._arm.info.id, self._fixtures(), self._pages
            )
            self._harness.run()
        except LaunchError as error:
            absent = not self._arm.call("gg_toolchain_status").ready
            return Verdict.NOT_RUN if absent else Verdict.FAILED, str(error)
        except Exception as error:
            return _crashed(error)
        return None

    def _fixtures(self) -> Fixtures:
        manager = pluggy.PluginManager("gg")
        manager.add_hookspecs(ConformanceHooks)
        manager.register(self._arm.plugin)
        if (folder := manager.hook.gg_conformance_folder()) is None:
            raise FixtureError("the arm does not implement gg_conformance_folder")
        fixtures = read_fixtures(Path(folder), self._arm.info.extensions[0])
        if unknown := fixtures.settings.pins.keys() - CELLS.keys():
            raise FixtureError(f"{SETTINGS} pins what is not a cell: {', '.join(sorted(unknown))}")
        return fixtures

    def _judge(self, cell: str) -> tuple[Verdict, str]:
        assert self._harness
        pin = self._harness.fixtures.settings.pins.get(cell)
        try:
            CELLS[cell](self._without_extras(self._harness) if pin else self._harness)
        except NothingToCheckError as nothing:
            return Verdict.EMPTY, str(nothing)
        except LackingError as lacking:
            return Verdict.LACKING, str(lacking)
        except UnmetError as unmet:
            return _against_pin(unmet, pin)
        except Exception as error:
            return _crashed(error)
        if pin:
            return Verdict.FAILED, f"the cell passes now, so remove its pin from {SETTINGS}"
        return Verdict.PASSED, ""

    def _without_extras(self, usual: Harness) -> Harness:
        """Returns a harness without installed plugins, which could change a pin's exact text."""
        if self._pinned is None:
            self._pinned = Harness(
                self._arm.plugin, usual.id, usual.fixtures, usual.docs, extras=False
            )
        return self._pinned


def _crashed(error: Exception) -> tuple[Verdict, str]:
    """Turns any error from a broken arm into a failure, so that the other cells still run."""
    worded = isinstance(error, FixtureError | InternalError | LaunchError)
    return Verdict.FAILED, str(error) if worded else "".join(traceback.format_exception(error))


def _against_pin(unmet: UnmetError, pin: Pin | None) -> tuple[Verdict, str]:
    if pin is None:
        reads = f"\n\nThe model reads:\n{unmet.reads}" if unmet.reads else ""
        return Verdict.FAILED, unmet.problem + _listing(unmet.source) + reads
    pinned, actual = pin.reads.strip(), (unmet.reads or unmet.problem).strip()
    if pinned == actual:
        return Verdict.PINNED, pin.reason
    changes = difflib.unified_diff(
        pinned.split("\n"), actual.split("\n"), "pinned", "now", lineterm=""
    )
    return Verdict.FAILED, "\n".join(
        [f"the pinned text has changed ({unmet.problem})", *changes]
    ) + _listing(unmet.source)


def _listing(source: str) -> str:
    numbered = (f"{number:4} {line}" for number, line in enumerate(source.splitlines(), 1))
    return "\n\nThe program:\n" + trim("\n".join(numbered), max_lines=40) if source else ""
