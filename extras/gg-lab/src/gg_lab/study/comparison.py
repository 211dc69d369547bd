"""The figures that a study compares. Only scored trials count towards any of them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import NormalDist, fmean

from attrs import evolve, frozen

from gg_lab.study.results import Result, row_name

CONFIDENCE = 0.95


@frozen
class Group:
    """The trials of one model in one language and variant."""

    model: str
    language: str
    results: Sequence[Result]
    variant: str = ""

    @property
    def name(self) -> str:
        return row_name(self.variant, self.language)

    @property
    def scored(self) -> list[Result]:
        return [result for result in self.results if result.scored]

    @property
    def scripted(self) -> bool:
        return any(result.scripted for result in self.results)

    def count(self, verdict: str) -> int:
        return sum(result.verdict == verdict for result in self.results)

    @property
    def pass_rate(self) -> float | None:
        return self._mean(lambda result: result.verdict == "passed")

    @property
    def interval(self) -> tuple[float, float] | None:
        return wilson(self.count("passed"), len(self.scored)) if self.scored else None

    @property
    def turns(self) -> float | None:
        return self._mean(lambda result: result.turns)

    @property
    def input_tokens(self) -> float | None:
        return self._mean(lambda result: result.usage.input_tokens) or None

    @property
    def output_tokens(self) -> float | None:
        return self._mean(lambda result: result.usage.output_tokens) or None

    @property
    def cost(self) -> float | None:
        """The mean cost, or None unless every price is known, since a partial sum would mislead."""
        if any(result.usage.cost is None for result in self.scored):
            return None
        return self._mean(lambda result: result.usage.cost or 0)

    @property
    def cost_per_pass(self) -> float | None:
        return self._per_pass(self.cost)

    @property
    def requests_per_pass(self) -> float | None:
        return self._per_pass(self.turns)

    @property
    def tokens_per_pass(self) -> float | None:
        return self._per_pass((self.input_tokens or 0) + (self.output_tokens or 0) or None)

    @property
    def cached_share(self) -> float | None:
        cached = self._mean(lambda result: result.usage.cache_read_tokens) or 0
        return cached / self.input_tokens if self.input_tokens else None

    @property
    def duration_ms(self) -> float | None:
        return self._mean(lambda result: result.duration_ms)

    @property
    def undocumented_calls(self) -> float | None:
        return self._mean(lambda result: sum(result.undocumented.values()))

    @property
    def total_turns(self) -> int:
        return sum(result.turns for result in self.scored)

    @property
    def errors(self) -> Counter[str]:
        return sum((Counter(result.errors) for result in self.scored), Counter[str]())

    @property
    def undocumented(self) -> Counter[str]:
        return sum((Counter(result.undocumented) for result in self.scored), Counter[str]())

    def on(self, task: str) -> Group:
        return evolve(self, results=[each for each in self.results if each.task == task])

    def rates_by_task(self) -> dict[str, float]:
        verdicts: dict[str, list[bool]] = {}
        for result in self.scored:
            verdicts.setdefault(result.task, []).append(result.verdict == "passed")
        return {task: fmean(passed) for task, passed in verdicts.items()}

    def _per_pass(self, mean: float | None) -> float | None:
        """Returns a mean per passed trial, which includes what the failed trials used."""
        return mean / self.pass_rate if mean is not None and self.pass_rate else None

    def _mean(self, figure: Callable[[Result], float]) -> float | None:
        return fmean(map(figure, scored)) if (scored := self.scored) else None


def groups_of(results: Iterable[Result]) -> list[Group]:
    """Groups the results in the study's own order, which is not a ranking."""
    grouped: dict[tuple[str, str, str], list[Result]] = {}
    for result in results:
        grouped.setdefault((result.model, result.language, result.variant), []).append(result)
    return [
        Group(model, language, members, variant)
        for (model, language, variant), members in grouped.items()
    ]


def wilson(passed: int, total: int) -> tuple[float, float]:
    """Returns Wilson's score interval, which is sound for few trials and for rates of 0 and 1."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = (passed + z * z / 2) / (total + z * z)
    reach = z * math.sqrt(passed * (total - passed) / total + z * z / 4) / (total + z * z)
    return max(centre - reach, 0), min(centre + reach, 1)
