"""gg as a stranger gets it: built, and installed outside the checkout with one arm at a time."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
GUEST = "gg-arm-typescript/guest"
NEEDS = {"python": [], "rust": [], "cpp": [], "typescript": [GUEST], "java": [GUEST]}


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments):
    return run(sys.executable, "-m", "uv", *arguments)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """uv builds each wheel from the source archive, so this covers both."""
    built = tmp_path_factory.mktemp("dist")

    def build(package):
        if not (built / package / "out").exists():
            uv(
                "build",
                "--python",
                sys.executable,
                "--out-dir",
                built / package / "out",
                ROOT / package,
            )
        return next((built / package / "out").glob("*.whl"))

    return build


def run_the_example(arm, requirements, folder):
    uv("venv", "--python", sys.executable, folder / "venv")
    uv("pip", "install", "--python", folder / "venv", *requirements)
    shutil.copytree(ROOT / "docs/examples/fix-test", folder / "example")
    env = os.environ | {"TMPDIR": str(folder), "XDG_CONFIG_HOME": str(folder / "config")}
    listed = run(folder / "venv/bin/gg", "arms", env=env)
    assert [line.split()[0] for line in listed.splitlines()] == [arm]
    shown = run(folder / "venv/bin/python", "example/run.py", arm, cwd=folder, env=env)
    assert "Ran 3 tests" in shown and "~ stats.py" in shown


@pytest.mark.parametrize("arm", NEEDS)
def test_from_source_archives_and_wheels(arm, wheel, tmp_path):
    run_the_example(arm, map(wheel, ["gg-core", f"gg-arm-{arm}", *NEEDS[arm]]), tmp_path)


def test_an_arm_among_the_extras(wheel, tmp_path):
    run_the_example("ruby", map(wheel, ["gg-core", "extras/gg-arm-ruby"]), tmp_path)


def test_from_a_git_url(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy of the source is not a git repository")
    urls = [f"git+{ROOT.as_uri()}#subdirectory={name}" for name in ("gg-core", "gg-arm-python")]
    run_the_example("python", urls, tmp_path)
