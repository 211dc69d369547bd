"""Where a study stands, and the files that say so."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import attrs
from attrs import frozen

from gg_lab.files import RESULTS, write_private
from gg_lab.pages import write_page
from gg_lab.report import write_report
from gg_lab.study.comparison import Group, groups_of
from gg_lab.study.differences import Difference, differences_of
from gg_lab.study.plan import Selection
from gg_lab.study.results import PAGE, REPORTS, Result, record_path
from gg_lab.study.versions import mixed_versions


@frozen
class Conclusion:
    title: str
    folder: Path
    results: Sequence[Result]
    """One result for each trial that the study's file asks for."""
    spent: float
    """The dollars spent by every attempt in the folder, scored or not."""
    ceiling: float | None
    ceiling_reached: bool = False
    selection: Selection = Selection()

    @property
    def complete(self) -> bool:
        return all(result.scored for result in self.results)

    @property
    def groups(self) -> list[Group]:
        return groups_of(self.results)

    @property
    def differences(self) -> list[Difference]:
        return differences_of(self.groups)

    @property
    def mixed_versions(self) -> list[str]:
        """A line for each package or toolchain of which the scored trials used several versions."""
        return mixed_versions([result.versions for result in self.results if result.scored])

    @property
    def verdicts(self) -> Counter[str]:
        return Counter(result.verdict for result in self.results)

    @property
    def page(self) -> Path:
        return self.folder / PAGE


def publish(study: Conclusion) -> None:
    folder, groups = study.folder, study.groups
    trials = [attrs.asdict(result) for result in study.results]
    document = {
        "title": study.title,
        "spent": study.spent,
        "selection": attrs.asdict(study.selection),
        "mixed_versions": study.mixed_versions,
        "trials": trials,
    }
    write_private(folder / RESULTS, [json.dumps(document, indent=1), "\n"])
    errors = sum((group.errors for group in groups), Counter[str]())
    write_page(
        study.page,
        "study.html.jinja",
        study=study,
        groups=groups,
        differences=study.differences,
        tasks=list(dict.fromkeys(result.task for result in study.results)),
        error_types=[name for name, _ in errors.most_common()],
        reports=REPORTS,
    )
    for run in filter(None, (result.run for result in study.results)):
        record, report = record_path(folder, run), folder / REPORTS / f"{run}.html"
        if record.exists() and not report.exists():
            write_report(record, report)
