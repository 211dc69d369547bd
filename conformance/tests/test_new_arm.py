"""`gg new-arm`, as an arm's author uses it."""

import os
import subprocess
import sys

import pytest


def test_the_package_installs_is_listed_and_is_told_what_to_write(gg, workspace, tmp_path):
    assert gg("new-arm", "tcl", "--comment", "#").returncode == 0
    package, site = workspace / "gg-arm-tcl", tmp_path / "site"
    assert "--arm tcl" in (package / ".github/workflows/gates.yml").read_text()
    install = ["uv", "pip", "install", "--python", sys.executable, "--no-deps", "--target", site]
    # The test edits the installed files, which must not be links into uv's cache.
    copied = ["--link-mode=copy", package]
    subprocess.run([sys.executable, "-m", *install, *copied], check=True, capture_output=True)
    env = {"PYTHONPATH": str(site), "GG_CACHE_DIR": str(tmp_path / "cache")}
    assert "tcl" in gg("arms", env=env).stdout

    def advice():
        command = [sys.executable, "-m", "gg_conformance", "--arm", "tcl", "--cell", "imports"]
        done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
        assert done.returncode == 1 and "Traceback" not in done.stdout + done.stderr
        return done.stdout

    assert "Write write_program in opening.py" in advice()
    (site / "gg_arm_tcl/opening.py").write_text("def write_program(): return ''")
    assert "Write render_sdk in sdk.py" in advice()


def test_it_writes_every_program_that_the_python_arm_has(gg, workspace):
    from gg_arm_python import plugin

    gg("new-arm", "tcl")
    written = {path.stem for path in workspace.glob("*/src/*/gates/*.tcl")}
    assert written == {path.stem for path in plugin.gg_conformance_folder().glob("*.py")}


def test_it_leaves_a_folder_that_exists_alone(gg, workspace):
    (workspace / "gg-arm-tcl").mkdir()
    done = gg("new-arm", "tcl")
    assert done.returncode == 2 and "File exists" in done.stderr
    assert not list((workspace / "gg-arm-tcl").iterdir())


@pytest.mark.parametrize("arguments", [["../tcl"], ["C#"], ["tcl", "--extension", "a/b"]])
def test_a_bad_name_is_refused(gg, workspace, arguments):
    assert gg("new-arm", *arguments).returncode == 2
    assert not list(workspace.iterdir())
