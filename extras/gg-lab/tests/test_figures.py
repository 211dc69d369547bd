"""The arithmetic of a study: its intervals, its means and its ceiling."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from gg_core import Usage
from gg_lab.study import Result
from gg_lab.study.budget import Budget
from gg_lab.study.comparison import groups_of, wilson


@pytest.mark.parametrize(("passed", "total"), [(1, 2), (3, 29), (81, 263), (14, 15)])
def test_an_intervals_ends_are_where_the_score_test_turns(passed, total):
    for end, sign in zip(wilson(passed, total), (1, -1), strict=True):
        score = (passed / total - end) / (end * (1 - end) / total) ** 0.5
        assert score == pytest.approx(sign * 1.959964)


def test_a_perfect_score_is_still_uncertain():
    assert wilson(20, 20) == pytest.approx((0.8389, 1), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def result(verdict, turns, cost):
    usage = Usage(100 * turns, cost=cost)
    return Result("t", "python", "m", 1, False, verdict, turns=turns, usage=usage, errors={"e": 1})


def test_faults_and_unfinished_trials_are_in_no_figure():
    scored = [result("passed", 2, 1), result("failed", 4, 2)]
    (group,) = groups_of([*scored, result("fault", 90, None), result("unfinished", 90, 50)])
    assert (group.pass_rate, group.turns, group.input_tokens) == (0.5, 3, 300)
    assert (group.cost, group.cost_per_pass, group.errors) == (1.5, 3, {"e": 2})
    assert (group.requests_per_pass, group.tokens_per_pass) == (6, 600)
    (group,) = groups_of([*scored, result("passed", 1, None)])
    assert (group.cost, group.cost_per_pass) == (None, None)


@pytest.mark.parametrize("trials", [1, 3, 40])
def test_trials_at_once_spend_up_to_the_ceiling_and_no_further(trials):
    budget = Budget(10)

    def spend(trial):
        while budget.admit(trial):
            time.sleep(0.002)
            budget.settle(trial, 1)

    with ThreadPoolExecutor(trials) as threads:
        list(threads.map(spend, range(trials)))
    assert (budget.spent, budget.has_room()) == (9, False)
