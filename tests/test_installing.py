"""gg as a stranger gets it: built, and installed outside the checkout with one arm at a time."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from gg_core.arm import CondaEnvironment

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
HATCH = PROJECT["tool"]["hatch"]["envs"]["default"]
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


def install(requirements, folder, python=sys.executable):
    uv("venv", "--python", python, folder / "venv")
    uv("pip", "install", "--python", folder / "venv", *requirements)


def run_the_example(arm, folder):
    shutil.copytree(ROOT / "docs/examples/fix-test", folder / "example")
    env = os.environ | {"TMPDIR": str(folder), "XDG_CONFIG_HOME": str(folder / "config")}
    listed = run(folder / "venv/bin/gg", "arms", env=env)
    assert [line.split()[0] for line in listed.splitlines()] == [arm]
    shown = run(folder / "venv/bin/python", "example/run.py", arm, cwd=folder, env=env)
    assert "Ran 3 tests" in shown and "~ stats.py" in shown


@pytest.mark.parametrize("arm", NEEDS)
def test_from_source_archives_and_wheels(arm, wheel, tmp_path):
    install(map(wheel, ["gg-core", f"gg-arm-{arm}", *NEEDS[arm]]), tmp_path)
    run_the_example(arm, tmp_path)


def test_an_arm_among_the_extras(wheel, tmp_path):
    install(map(wheel, ["gg-core", "extras/gg-arm-ruby"]), tmp_path)
    run_the_example("ruby", tmp_path)


def test_an_editable_install_outlives_its_checkout(tmp_path):
    checkout = tmp_path / "guest"

    def check_out():
        shutil.rmtree(checkout, ignore_errors=True)
        shutil.copytree(ROOT / GUEST, checkout, ignore=shutil.ignore_patterns("*.wasm"))

    check_out()
    packages = [f"--editable={p}" for p in (ROOT / "gg-core", ROOT / "gg-arm-typescript", checkout)]
    install(packages, tmp_path)
    check_out()
    run_the_example("typescript", tmp_path)


def test_refreshing_follows_a_change_of_entry_points_or_of_the_engine(tmp_path):
    guest = shutil.copytree(ROOT / GUEST, tmp_path / "guest")
    arm = shutil.copytree(ROOT / "gg-arm-rust", tmp_path / "arm")
    install(["uv", *(f"--editable={p}" for p in (ROOT / "gg-core", guest, arm))], tmp_path)
    venv = tmp_path / "venv"
    env = os.environ | {"VIRTUAL_ENV": str(venv), "PATH": f"{venv}/bin:{os.environ['PATH']}"}

    def refresh():
        return subprocess.run(
            HATCH["scripts"]["refresh"], shell=True, env=env, capture_output=True, text=True
        )

    with (arm / "pyproject.toml").open("a") as file:
        file.write('\n[project.scripts]\nadded = "gg_core.cli:main"\n')
    assert refresh().returncode == 0
    assert run(venv / "bin/added", "arms").startswith("rust")

    # A build that fails at its first step shows that one began, and saves a minute.
    (guest / "install_node.py").write_text("raise SystemExit('a new build began')")
    assert "a new build began" in refresh().stderr


def test_from_a_git_url(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy of the source is not a git repository")
    urls = [f"git+{ROOT.as_uri()}#subdirectory={name}" for name in ("gg-core", "gg-arm-python")]
    install(urls, tmp_path)
    run_the_example("python", tmp_path)


@pytest.mark.parametrize("installer", ["pip", "uv tool"])
@pytest.mark.parametrize("source", ["clone", "git URL"])
def test_one_line_installs_the_named_options(installer, source, tmp_path, monkeypatch):
    if source == "git URL" and not (ROOT / ".git").exists():
        pytest.skip("this copy of the source is not a git repository")
    named = f"{ROOT}[rust,teams]" if source == "clone" else f"gg[rust,teams] @ git+{ROOT.as_uri()}"
    if installer == "pip":
        uv("venv", "--seed", "--python", sys.executable, tmp_path)
        # uv has the third parties' packages at hand, so that pip only has gg's own to install.
        others = tomllib.loads((ROOT / "gg-core/pyproject.toml").read_text())["project"]
        uv("pip", "install", "--python", tmp_path, *others["dependencies"])
        run(tmp_path / "bin/pip", "install", named)
    else:
        monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
        monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path / "bin"))
        uv("tool", "install", "--python", sys.executable, named)
    assert [line.split()[0] for line in run(tmp_path / "bin/gg", "arms").splitlines()] == ["rust"]
    assert list(tmp_path.glob("**/site-packages/gg_teams"))


def test_every_package_is_a_named_option():
    root = PROJECT["project"]
    options = (root["dependencies"], *root["optional-dependencies"].values())
    named = {line.rpartition("{root:uri}/")[2] for option in options for line in option}
    members = HATCH["workspace"]["members"]
    assert named == {member["path"] if isinstance(member, dict) else member for member in members}


def test_the_example_and_the_cores_tests_on_conda_forges_newest_python(wheel, tmp_path):
    with pytest.MonkeyPatch.context() as patch:  # The shell never sees the cache that gg uses.
        patch.setenv("GG_CACHE_DIR", str(tmp_path / "conda"))
        python = CondaEnvironment("newest-python", ("python>=3.14",)).install() / "bin/python"
    packages = [f"{wheel('gg-core')}[azure,bedrock]", wheel("gg-arm-python")]
    install([*packages, "hypothesis", "psutil", "pytest"], tmp_path, python)
    run_the_example("python", tmp_path)
    run(
        tmp_path / "venv/bin/python",
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        "gg-core/tests",
        cwd=ROOT,
    )
