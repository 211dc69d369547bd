import json
import subprocess
import sys

import pytest

from gg_core.agent.program_mode import ProgramMode

INERT = """\
import sys

def test_inert():
    assert not {"gg_core", "gg_conformance"} & sys.modules.keys()
"""
OWN_GATES = """\
from gg_arm_python import plugin
from gg_core import hookimpl

plugin.gg_conformance_folder = hookimpl(lambda: "gates", optionalhook=True)
"""
ARMS = """\
import types

from attrs import evolve
from gg_arm_python import plugin
from gg_core.arm import ToolchainStatus, hookimpl

absent = types.ModuleType("absent")
vars(absent).update({name: hook for name, hook in vars(plugin).items() if name.startswith("gg_")})
absent.gg_describe_arm = hookimpl(lambda: evolve(plugin.gg_describe_arm(), id="cobol"))
absent.gg_toolchain_status = hookimpl(lambda: ToolchainStatus(False, "install cobc", False))
"""


@pytest.fixture
def project(tmp_path):
    """Runs pytest in a project that has installed an arm with no toolchain."""
    (tmp_path / "arms.py").write_text(ARMS)
    (info := tmp_path / "arms-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: arms\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[gg]\ncobol = arms:absent\n")

    def run(*arguments, settings=""):
        (tmp_path / "pytest.ini").write_text(f"[pytest]\n{settings}")
        command = [sys.executable, "-m", "pytest", "-ra", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    return run


def test_it_is_inert_until_asked(project, tmp_path):
    (tmp_path / "test_own.py").write_text(INERT)
    assert "= 1 passed in" in project()
    assert "= 1 passed in" in project("test_own.py", settings="gg_conformance = true")


def test_options(project, tmp_path):
    (tmp_path / "page.md").write_text("```python\nimport gg oops\n```\n")
    arms = ("--gg-arm=python", "--gg-arm=cobol")
    output = project("--gg-conformance", *arms, "--gg-docs=page.md", "-k", "docs or prints")
    assert "= 3 failed, 1 passed" in output
    assert "FAILED gg-conformance::python::docs.programs" in output
    assert "page.md:1: the block does not compile" in output
    assert "not run: the cobol arm cannot run: install cobc" in output


def test_settings_under_xdist(project, tmp_path):
    (tmp_path / "page.md").write_text("```python\nimport gg\n```\n")
    settings = (
        "gg_conformance = true\ngg_arms = python cobol\ngg_docs = page.md\ngg_allow_missing = cobol"
    )
    assert "= 3 passed, 3 skipped" in project("-n2", "-k", "docs or imports", settings=settings)


def test_an_unknown_arm_is_an_error(project):
    output = project("--gg-conformance", "--gg-arm=fortran")
    assert 'there is no arm "fortran"' in output
    assert "= 1 error" in output


def test_a_pinned_cell_is_an_expected_failure(project, tmp_path, gates):
    (gates / "prints.py").write_text("pass\n")
    with (gates / "gates.toml").open("a") as settings:
        pinned = json.dumps(f"Notice\n----\n{ProgramMode.nothing_shown}")
        settings.write(f'[pins."turns.only_prints"]\nreason = "It is mute."\nreads = {pinned}\n')
    (tmp_path / "conftest.py").write_text(OWN_GATES)
    output = project("--gg-conformance", "--gg-arm=python", "-k", "only_prints")
    assert "XFAIL gg-conformance::python::turns.only_prints - It is mute." in output
