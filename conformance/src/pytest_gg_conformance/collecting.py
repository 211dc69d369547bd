"""Collects one test for each arm and cell."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest
from attrs import frozen

from gg_conformance import CELLS, Examination, Verdict
from gg_conformance.gates.docs import find_pages
from gg_conformance.report import printable
from gg_conformance.suite import select_arms
from gg_core import LaunchError

NAME = "gg-conformance"


@frozen(eq=False)
class Gates:
    arms: Sequence[str]
    docs: Sequence[str | Path]
    allow_missing: Sequence[str]

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, pytest.Session):
            report.result.append(Suite.from_parent(collector, name=NAME, nodeid=NAME, gates=self))
        return report


class Suite(pytest.Collector):
    def __init__(self, *, gates: Gates, **node: Any) -> None:
        super().__init__(**node)
        self._gates = gates

    def collect(self) -> Iterator[ArmCells]:
        try:
            pages, plugins = find_pages(self._gates.docs), select_arms(self._gates.arms)
        except LaunchError as error:
            raise self.CollectError(printable(str(error))) from None
        for id_, plugin in plugins.items():
            options = {"pages": pages, "allow_missing": id_ in self._gates.allow_missing}
            yield ArmCells.from_parent(self, name=id_, plugin=plugin, options=options)


class ArmCells(pytest.Collector):
    """Holds the examination that an arm's cells share, for as long as they follow each other."""

    def __init__(self, *, plugin: object, options: dict[str, Any], **node: Any) -> None:
        super().__init__(**node)
        self._plugin, self._options = plugin, options

    def collect(self) -> Iterator[Cell]:
        for name in CELLS:
            yield Cell.from_parent(self, name=name)

    def setup(self) -> None:
        self.examination = Examination(self._plugin, **self._options)
        self.addfinalizer(self.examination.close)


class Cell(pytest.Item):
    def runtest(self) -> None:
        assert isinstance(self.parent, ArmCells)
        result = self.parent.examination.check(self.name)
        detail = printable(result.detail)
        if not result.ok:
            pytest.fail(f"{result.verdict}: {detail}", pytrace=False)
        if result.verdict is Verdict.PINNED:
            pytest.xfail(detail)
        if result.verdict is not Verdict.PASSED:
            pytest.skip(detail)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.nodeid
