from typing import TypedDict
from xml.etree import ElementTree

import pytest
from attrs import evolve
from click.testing import CliRunner

from gg_arm_python import plugin as python
from gg_conformance.cli import main
from gg_core import Toolbox, hookimpl
from gg_core.arm import ErrorType, Failure, ToolchainStatus


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def suites(path):
    counts = ("tests", "failures", "errors", "skipped")
    root = ElementTree.parse(path).getroot()
    return {suite.get("name"): [int(suite.get(count)) for count in counts] for suite in root}


@pytest.fixture
def with_absent_arm(arm_with, install):
    absent = arm_with(
        gg_describe_arm=lambda: evolve(python.gg_describe_arm(), id="cobol"),
        gg_toolchain_status=lambda: ToolchainStatus(False, "install cobc", installable=False),
    )
    install(cobol=lambda: absent, python=lambda: python)


def test_an_absent_toolchain_fails_the_command(with_absent_arm, tmp_path):
    junit = tmp_path / "new/junit.xml"
    done = command("--cell", "imports", "--allow-missing", "python", "--junit", junit)
    assert done.exit_code == 1
    assert done.stdout.splitlines() == [
        "                cobol    python",
        "imports.sdk     not run  pass",
        "imports.module  not run  pass",
        "",
        "not run: cobol, imports.sdk, imports.module",
        "    the cobol arm cannot run: install cobc",
        "    To accept that, pass --allow-missing cobol.",
        "",
        "2 passed, 2 not run",
    ]
    assert suites(junit) == {"cobol": [2, 0, 2, 0], "python": [2, 0, 0, 0]}


def test_an_absent_toolchain_can_be_allowed(with_absent_arm, tmp_path):
    junit = tmp_path / "junit.xml"
    done = command("--cell", "imports", "--allow-missing", "cobol", "--junit", junit)
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (0, "2 passed, 2 not run")
    assert suites(junit) == {"cobol": [2, 0, 0, 2], "python": [2, 0, 0, 0]}


def test_one_arm_can_be_chosen(with_absent_arm):
    done = command("--arm", "python", "--cell", "imports.sdk")
    assert (done.exit_code, "cobol" in done.output) == (0, False)


def test_a_broken_arm_is_not_a_missing_one(arm_with, install):
    arm = arm_with(gg_prepare_program=lambda: 1 / 0)
    install(python=lambda: arm)
    done = command("--allow-missing", "python")
    assert done.exit_code == 1
    assert done.stdout.count("failed in gg_prepare_program: ZeroDivisionError") == 1


def test_a_wrong_answer_fails_only_the_cells_that_meet_it(arm_with, install):
    arm = arm_with(gg_render_failure=lambda: "not a Failure")
    install(python=lambda: arm)
    done = command("--cell", "failures.exit", "--cell", "turns.only_prints")
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (1, "1 passed, 1 failed")
    assert "AttributeError: 'str' object" in done.stdout


def test_another_plugins_operations_are_covered(arm_with, install):
    class Order(TypedDict):
        itemCount: int

    def place(newOrder: Order, rushJob: bool = True) -> Order:
        """Places an order."""
        raise AssertionError("the suite must never run a plugin's operation")

    class Shop:
        @hookimpl
        def gg_register_operations(self):
            return [Toolbox("shop", "Sells things.", [place], by_default=False)]

    def write(calls):
        return python.gg_write_opening_program([c for c in calls if c.operation.module != "shop"])

    install(python=lambda: python, shop=Shop)
    assert command("--cell", "catalogue.callable", "--cell", "catalogue.documented").exit_code == 0
    install(python=lambda: arm_with(gg_write_opening_program=write), shop=Shop)
    assert "must receive ('shop.place'" in command("--cell", "catalogue.callable").stdout


def test_what_the_model_read_stays_text(arm_with, install, tmp_path):
    arm = arm_with(gg_render_failure=lambda: Failure(ErrorType.THROW, "\x1b[2J\x00 ]]> <a>"))
    install(python=lambda: arm)
    done = command("--cell", "failures.exit", "--junit", junit := tmp_path / "junit.xml")
    assert done.exit_code == 1
    for text in done.stdout, ElementTree.parse(junit).find(".//failure").text:
        assert r"\x1b[2J\x00 ]]> <a>" in text


@pytest.mark.parametrize(
    ("installed", "arguments", "problem"),
    [
        ({}, [], "no arm is installed"),
        ({"python": lambda: python, "torn": lambda: 1 / 0}, [], "skipped the plugin torn"),
        ({"python": lambda: python}, ["--arm", "rust"], 'there is no arm "rust"'),
        ({"python": lambda: python}, ["--cell", "failure"], "did you mean failures?"),
        ({"python": lambda: python}, ["--docs", "nowhere"], "no documentation at nowhere"),
    ],
)
def test_refusals(install, installed, arguments, problem):
    install(**installed)
    done = command(*arguments)
    assert done.exit_code == 2
    assert problem in done.stderr


def test_the_users_folders_are_left_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("GG_STATE_DIR", str(tmp_path / "state"))
    monkeypatch.setattr("gg_core.config.reading.config_folder", lambda: tmp_path)
    (tmp_path / "config.toml").write_text("not a configuration")
    assert command("--arm", "python", "--cell", "turns").exit_code == 0
    assert not (tmp_path / "state").exists()
