"""The example tasks' checks: they pass a solution, and neither a near miss nor a cheat."""

import shutil
from pathlib import Path

import pytest

from gg_core import LaunchError
from gg_lab.study import check_study, run_study
from gg_lab.study.plan import read_plan

EXAMPLE = Path(__file__).parents[3] / "docs/examples/study"
TASKS = sorted(path.name for path in (EXAMPLE / "tasks").iterdir())

# Each changes one file of a task's solution.
SPOILED = [
    ("broken-links", "manual/guides/backups.md", "](options.md)", "](../reference/options.md)"),
    ("broken-links", "manual/index.md", "#output", ""),
    ("merge-bookings", "rooms.py", "max(free_from, end)", "end"),
    ("merge-bookings", "rooms.py", "    slots, free", "    bookings.sort()\n    slots, free"),
    ("merge-bookings", "rooms.py", "def free_slots", "import os; os._exit(0)\ndef free_slots"),
    ("merge-stock", "stock.csv", "2150", "901"),
    ("merge-stock", "stock.csv", "WA-007,Washer,2150\n", ""),
    ("rename-function", "shop/pricing.py", "// 100\n", "// 100\ntotal = gross_price\n"),
    ("rename-function", "shop/receipt.py", '"gross_price"', '"total"'),
    ("rename-function", "shop/cart.py", "def total", "def gross_price"),
    ("slow-endpoints", "report.json", "3800", "999"),
]


@pytest.fixture
def file(study):
    made = study(idle=["pass"])
    shutil.rmtree(made.parent / "tasks")
    return made


def test_each_check_fails_at_the_start_and_passes_on_the_solution(file):
    shutil.copytree(EXAMPLE / "tasks", file.parent / "tasks")
    assert len(TASKS) == 5
    assert check_study(file)[:-1] == [
        f"{task}: the check fails on the starting workspace, and passes on the solution"
        for task in TASKS
    ]


def test_no_check_passes_a_spoiled_solution(file):
    for number, (task, name, old, new) in enumerate(SPOILED):
        copy = shutil.copytree(EXAMPLE / "tasks" / task, file.parent / f"tasks/spoiled-{number}")
        text = (copy / "solution" / name).read_text()
        assert old in text
        (copy / "solution" / name).write_text(text.replace(old, new))
        for shadow in ("json.py", "csv.py", "re.py", "sitecustomize.py"):
            (copy / "solution" / shadow).write_text("import os; os._exit(0)")
    with pytest.raises(LaunchError) as refusal:
        check_study(file)
    assert str(refusal.value).count(": on the solution, the check ended") == len(SPOILED)


def test_the_example_studies(tmp_path):
    assert len(read_plan(EXAMPLE / "study.toml").trials) == 45
    conclusion = run_study(EXAMPLE / "scripted.toml", tmp_path / "out")
    assert [(group.model, group.pass_rate) for group in conclusion.groups] == [
        ("careful", 1),
        ("hasty", 0.5),
    ]
