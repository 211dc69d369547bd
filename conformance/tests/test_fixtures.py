"""Pins, and mistakes in what an arm supplies."""

import json

import pytest

from gg_conformance import Verdict, check_arm
from gg_core import LaunchError, Toolbox, hookimpl

PIN = '''
[pins."failures.exit"]
reason = "It has no statuses."
reads = """
View: before
----
the fault

Runtime error
----
The program exited with status 4."""
'''


@pytest.fixture
def check(arm_with, gates):
    def run(cell="failures.exit", settings=""):
        with (gates / "gates.toml").open("a") as file:
            file.write(settings)
        [result] = check_arm(arm_with(gg_conformance_folder=lambda: gates), cells=[cell])
        return result

    return run


def exit_with(gates, status):
    program = gates / "exit.py"
    call = f"__import__('os')._exit({status})"
    program.write_text(program.read_text().replace("sys.exit(3)  # FAULT", call))


def test_a_failure_shows_the_text_to_pin(check, gates):
    exit_with(gates, 4)
    result = check()
    assert not result.ok
    assert result.detail.endswith("The model reads:\n" + PIN.split('"""')[1].strip())


def test_a_pin_holds(check, gates):
    exit_with(gates, 4)
    result = check(settings=PIN)
    assert (result.verdict, result.detail, result.ok) == (
        Verdict.PINNED,
        "It has no statuses.",
        True,
    )


def test_a_pin_fails_when_its_text_changes(check, gates):
    exit_with(gates, 5)
    result = check(settings=PIN)
    assert result.verdict is Verdict.FAILED
    assert "-The program exited with status 4.\n+The program exited with status 5." in result.detail


def test_a_pin_fails_when_its_cell_passes(check):
    result = check(settings=PIN)
    assert result.verdict is Verdict.FAILED
    assert "remove its pin" in result.detail


def test_no_pin_excuses_a_missing_program(check, gates):
    (gates / "exit.py").unlink()
    result = check(settings=PIN)
    assert (result.verdict, result.detail) == (Verdict.FAILED, f"{gates} has no exit.py")


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        (PIN.replace("failures.exit", "failures.exits"), "not a cell: failures.exits"),
        (PIN.replace("It has no statuses.", " "), "gives no reason"),
        (PIN.replace("reads =", "read ="), "required field missing"),
        ("[word]\n", "extra fields found (word)"),
        ("[[[", "cannot read"),
    ],
)
def test_mistakes_in_the_settings_are_named(check, settings, problem):
    result = check(settings=settings)
    assert result.verdict is Verdict.FAILED
    assert problem in result.detail


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("  # FAULT", "", "must mark one line FAULT, and marks 0"),
        ('(\n    "before",\n    ', '("before", ', "a call over several lines"),
    ],
)
def test_a_program_that_proves_too_little_is_refused(check, gates, old, new, problem):
    program = gates / "native_fault.py"
    program.write_text(program.read_text().replace(old, new))
    assert problem in check("failures.native_fault").detail


def test_a_line_that_the_language_reports_cannot_go_unchecked(check, gates):
    program = gates / "exit.py"
    program.write_text(program.read_text().replace("# FAULT", ""))
    assert "the program marks none FAULT" in check().detail


def test_variants_are_checked_too(check, gates):
    source = (gates / "api_error.py").read_text()
    (gates / "api_error-other.py").write_text(source.replace("gg.files.read_file", "open"))
    assert check("failures.api_error").detail.startswith("api_error-other: the errorType")


def test_files_saved_with_a_bom_and_crlf_are_the_same(check, gates):
    for file in gates / "exit.py", gates / "gates.toml":
        file.write_text(file.read_text(), "utf-8-sig", newline="\r\n")
    assert check().verdict is Verdict.PASSED


def test_an_arm_without_the_hook_fails(arm_with):
    [result] = check_arm(arm_with(gg_conformance_folder=None), cells=["failures.exit"])
    assert result.detail == "the arm does not implement gg_conformance_folder"


def test_what_is_not_an_arm_is_refused(arm_with):
    with pytest.raises(LaunchError, match="does not implement gg_render_sdk"):
        check_arm(arm_with(gg_render_sdk=None))


def check_cell(arm_with, gates, cell, **hooks):
    [result] = check_arm(arm_with(gg_conformance_folder=lambda: gates, **hooks), cells=[cell])
    return result


def test_a_failing_cell_shows_its_program(arm_with, gates):
    (gates / "relative_path.py").write_text("import gg\nopen('/folder/elsewhere.txt')\n")
    result = check_cell(arm_with, gates, "paths.relative")
    assert result.verdict is Verdict.FAILED
    assert "The program:\n   1 import gg\n   2 open('/folder/elsewhere.txt')\n" in result.detail


def test_an_unwritten_program_says_what_it_must_do(arm_with, gates):
    (gates / "prints.py").write_text("# UNWRITTEN: Print something.\n")
    result = check_cell(arm_with, gates, "turns.only_prints")
    assert result.detail == "Write gates/prints.py. Print something."


def test_a_pin_holds_when_an_extra_is_installed(arm_with, gates, install):
    def stock() -> int:
        """Counts the stock."""

    class Shop:
        @hookimpl
        def gg_register_operations(self):
            return [Toolbox("shop", "Sells.", [stock])]

    def listing(calls, modules):
        return f"raise ValueError({len(modules)})" if calls else ""

    def result():
        return check_cell(arm_with, gates, "turns.whole_summary", gg_write_opening_program=listing)

    install()
    reads = json.dumps(result().detail.partition("The model reads:")[2])
    with (gates / "gates.toml").open("a") as settings:
        settings.write(f'[pins."turns.whole_summary"]\nreason = "It counts."\nreads = {reads}\n')
    install(shop=Shop)
    assert result().verdict is Verdict.PINNED
