"""Compares two rows of a study task by task."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from statistics import fmean, stdev

from attrs import frozen

from gg_lab.figures import counted
from gg_lab.study.comparison import CONFIDENCE, Group


@frozen
class Difference:
    """The rival's pass rate less the baseline's."""

    baseline: Group
    rival: Group
    by_task: Mapping[str, float]
    """The difference on each task for which both rows have a score."""
    interval: tuple[float, float] | None
    """The confidence interval, or None if the rows have no scored task in common."""

    @property
    def mean(self) -> float:
        return fmean(self.by_task.values())

    @property
    def winner(self) -> Group | None:
        """The row that passes more often, or None if the data cannot tell the two apart."""
        low, high = self.interval or (0, 0)
        return self.rival if low > 0 else self.baseline if high < 0 else None

    def tasks_ahead(self, sign: int) -> list[str]:
        return [task for task, difference in self.by_task.items() if difference * sign > 0]

    def label(self, group: Group) -> str:
        return f"{group.name} ({group.model})"

    @property
    def sentence(self) -> str:
        rival, baseline = self.label(self.rival), self.label(self.baseline)
        if self.interval is None:
            return f"{rival} and {baseline} have no scored task in common."
        low, high = (f"{100 * end:+.1f}" for end in self.interval)
        figures = (
            f"Over {counted(len(self.by_task), 'task')}, the pass rate of {rival} differs by "
            f"{100 * self.mean:+.1f} points, with an interval from {low} to {high}."
        )
        if self.winner is None:
            return f"The data cannot tell {rival} from {baseline}. {figures}"
        more = "more" if self.winner is self.rival else "less"
        return f"{rival} passes {more} often than {baseline}. {figures}"


def differences_of(groups: Sequence[Group]) -> list[Difference]:
    """Compares the rows. The intervals share one chance of error, however many there are."""
    pairs = [pair for pair in _pairs(groups) if not any(group.scripted for group in pair)]
    differences = []
    for baseline, rival in pairs:
        theirs = rival.rates_by_task()
        rates = baseline.rates_by_task().items()
        by_task = {task: theirs[task] - rate for task, rate in rates if task in theirs}
        confidence = 1 - (1 - CONFIDENCE) / len(pairs)
        interval = paired_interval(list(by_task.values()), confidence) if by_task else None
        differences.append(Difference(baseline, rival, by_task, interval))
    return differences


def paired_interval(differences: Sequence[float], confidence: float) -> tuple[float, float]:
    """Returns Student's interval for the mean of the tasks' differences.

    It counts one imaginary task won by each side. Without those, a few tasks that happened to agree
    would give an interval of no width.
    """
    from scipy.stats import t

    padded = [*differences, 1, -1]
    error = stdev(padded) / math.sqrt(len(padded))
    low, high = t.interval(confidence, len(padded) - 1, fmean(padded), error)
    return max(float(low), -1), min(float(high), 1)


def _pairs(groups: Sequence[Group]) -> list[tuple[Group, Group]]:
    """Pairs each variant with the first, or in a study without variants each row with the first."""
    baselines = [group for group in groups if group.variant == groups[0].variant]
    if len(baselines) == len(groups):
        return [(groups[0], group) for group in groups[1:]]
    pairs = []
    for rival in (group for group in groups if group.variant != groups[0].variant):
        # A variant that sets its own model or language meets every baseline that is left.
        alike = [each for each in baselines if each.model == rival.model] or baselines
        alike = [each for each in alike if each.language == rival.language] or alike
        pairs += [(baseline, rival) for baseline in alike]
    return pairs
