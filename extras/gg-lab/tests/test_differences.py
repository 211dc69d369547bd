"""What the page claims of two variants, on simulated studies whose truth is known."""

import random

import pytest
from bs4 import BeautifulSoup

from gg_lab.study import Conclusion, Result
from gg_lab.study.conclusion import publish
from gg_lab.study.differences import paired_interval


def simulated(chance, tasks, repeats, *, gain=0.0, spread=0.0, variants="ab", folder=None):
    """Tasks differ in difficulty. With `spread`, each task also favours a variant at random."""
    results = []
    for task in range(tasks):
        ease = chance.betavariate(0.7, 0.7)
        for number, variant in enumerate(variants):
            rate = ease + gain * number + chance.uniform(-spread, spread)
            for repeat in range(repeats):
                verdict = "passed" if chance.random() < rate else "failed"
                row = f"t{task}", "python", "m", repeat + 1, False
                results.append(Result(*row, verdict, variant=variant))
    return Conclusion("Simulated", folder, results, 0, None)


def claims(studies, **shape):
    chance = random.Random(1)
    made = (simulated(chance, **shape) for _ in range(studies))
    return sum(any(each.winner for each in study.differences) for study in made) / studies


@pytest.mark.parametrize(
    "shape",
    [
        {"tasks": 2, "repeats": 1},
        {"tasks": 5, "repeats": 3},
        {"tasks": 60, "repeats": 1},
        # Here, a test that took repeats for independent trials would claim a difference often.
        {"tasks": 10, "repeats": 10, "spread": 1},
        {"tasks": 30, "repeats": 1, "variants": "abcd"},
    ],
    ids=str,
)
def test_equal_variants_are_told_apart_in_about_one_study_of_twenty_or_fewer(shape):
    # The margin is two standard errors of the simulation itself.
    assert claims(1000, **shape) <= 0.05 + 0.014


def test_a_real_difference_is_found():
    assert claims(200, tasks=60, repeats=3, gain=0.25) > 0.9


def test_the_interval_is_students_with_a_task_added_for_each_side():
    # With 1 and -1 added: the mean is 0.4, its standard error 0.4, and t(4) at 97.5% is 2.776445.
    assert paired_interval([1, 1, 0], 0.95) == pytest.approx((0.4 - 0.4 * 2.776445, 1))


@pytest.mark.parametrize(
    ("gain", "words"),
    [(0, "The data cannot tell b in python (m) from a"), (1, "passes more often than a in")],
)
def test_the_page_says_plainly_what_the_data_shows(tmp_path, gain, words):
    publish(study := simulated(random.Random(1), 20, 2, gain=gain, folder=tmp_path))
    assert words in BeautifulSoup(study.page.read_text(), "html.parser").find(id="differences").text


def test_only_tasks_that_both_have_scored_are_compared_and_scripts_never():
    def study(scripted):
        verdicts = {"a": ("passed", "passed"), "b": ("failed", "fault")}
        results = [
            Result(task, "python", "m", 1, scripted, verdict, variant=variant)
            for variant, both in verdicts.items()
            for task, verdict in zip(("one", "two"), both, strict=True)
        ]
        return Conclusion("", None, results, 0, None)

    assert [each.by_task for each in study(False).differences] == [{"one": -1}]
    assert study(True).differences == []
