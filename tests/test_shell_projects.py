"""Real projects' tests pass in the confined shell, with default settings.

Each project's dependencies are installed first, outside gg, as its user would have done.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

import gg_core
from gg_core.arm import CondaEnvironment

PROJECTS = Path(__file__).with_name("shell_projects")


@pytest.fixture
def project(tmp_path):
    return lambda name: shutil.copytree(PROJECTS / name, tmp_path / name)


@pytest.fixture
def provide(tmp_path, monkeypatch):
    """Uses the user's own toolchain if there is one, and otherwise conda-forge's."""

    def provide(program, spec):
        if not shutil.which(program):
            prefix = CondaEnvironment(f"test-{program}", (spec,)).install()
            # gg's cache is out of the shell's reach, so the shell gets a copy.
            copy = shutil.copytree(prefix, tmp_path / "toolchain", symlinks=True)
            monkeypatch.setenv("PATH", f"{copy}/bin:{os.environ['PATH']}")

    return provide


def install(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture
def in_the_shell():
    """Runs commands in one run, and returns what the last one printed."""

    def run(folder, *commands):
        with gg_core.open_run(folder, language="python", recorded=False) as opened:
            caller = opened.agent().caller
            for command in commands:
                done = caller.call("shell.run", command=command, timeout_secs=600)
                assert done["exit_code"] == 0, done
        return done["stdout"] + done["stderr"]

    return run


@pytest.fixture
def on_path(tmp_path, monkeypatch):
    """Links a program into a folder on PATH, as its installer would."""
    (folder := tmp_path / "tools/bin").mkdir(parents=True)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        monkeypatch.delenv(name, raising=False)
    return lambda program: (folder / Path(program).name).symlink_to(program)


def test_a_pytest_project(project, in_the_shell, monkeypatch):
    folder = project("pytest")
    install(folder, sys.executable, "-m", "venv", ".venv")
    install(folder, ".venv/bin/pip", "install", "--no-compile", "pytest")
    # This workspace lies in pytest's usual temporary folder, which the shell sees read-only.
    command = "pytest --basetemp /tmp/inner checks.py"
    assert "2 passed" in in_the_shell(folder, f".venv/bin/{command}")
    monkeypatch.setenv("PATH", f"{folder}/.venv/bin:{os.environ['PATH']}")
    assert "2 passed" in in_the_shell(folder, command)


def test_an_npm_project(project, in_the_shell, provide):
    provide("npm", "nodejs>=20")
    folder = project("npm")
    install(folder, "npm", "install", "--no-audit", "--no-omit-lockfile-registry-resolved")
    assert "pass 2" in in_the_shell(folder, "npm test", "npm ci && npm test")
    install(folder, "npm", "test")
    assert '"network" in `needs`' in in_the_shell(folder, "! npm install is-odd@0.1.0")


def test_a_pnpm_project(project, in_the_shell, provide, on_path, tmp_path, monkeypatch):
    provide("npm", "nodejs>=20")
    install(tmp_path, "npm", "install", "--global", "--prefix", tmp_path / "pnpm", "pnpm@10")
    on_path(tmp_path / "pnpm/bin/pnpm")
    for name in ("XDG_DATA_HOME", "PNPM_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "data"))
    folder = project("npm")
    install(folder, "pnpm", "install")
    assert "pass 2" in in_the_shell(folder, "rm -r node_modules && pnpm install && pnpm test")
    # This is refused if node_modules names another store.
    install(folder, "pnpm", "remove", "is-number")


PYPROJECT = """
[project]
name = "sample"
version = "1"
requires-python = ">=3.11"
dependencies = ["six==1.16.0"]

[tool.poetry]
package-mode = false
"""


def test_a_uv_project(workspace, in_the_shell, on_path, tmp_path, monkeypatch):
    on_path(find_uv_bin())
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "cache"))
    (workspace / "pyproject.toml").write_text(PYPROJECT)
    install(workspace, "uv", "sync", "--python", sys.executable)
    cached = {path: path.lstat().st_mtime_ns for path in (tmp_path / "cache").rglob("*")}
    edited = "sed -i 's/six==/six>=/' pyproject.toml; uv pip uninstall six"
    used = "uv run --offline python -c 'import six; print(six.__version__)'"
    assert "1.16.0" in in_the_shell(workspace, edited, used)
    in_the_shell(workspace, 'touch "$UV_CACHE_DIR/poison"; rm -r "$UV_CACHE_DIR"/archive-*')
    assert cached == {path: path.lstat().st_mtime_ns for path in (tmp_path / "cache").rglob("*")}
    install(workspace, ".venv/bin/python", "-c", "import six")


def test_a_poetry_project(workspace, in_the_shell, on_path, tmp_path, monkeypatch):
    install(tmp_path, find_uv_bin(), "venv", "--python", sys.executable, "poetry")
    install(tmp_path, find_uv_bin(), "pip", "install", "--python", "poetry", "poetry>=2,<3")
    on_path(tmp_path / "poetry/bin/poetry")
    monkeypatch.setenv("POETRY_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("POETRY_KEYRING_ENABLED", "false")
    (workspace / "pyproject.toml").write_text(PYPROJECT)
    install(workspace, "poetry", "install")
    assert str(tmp_path / "cache") in in_the_shell(
        workspace, "poetry run python -c 'import six; print(six)'"
    )


@pytest.mark.skipif(not shutil.which("go"), reason="Go is not installed")
def test_a_go_project_is_compiled_once(workspace, in_the_shell):
    (workspace / "go.mod").write_text("module sample\ngo 1.21\n")
    (workspace / "a.go").write_text('package sample\nimport _ "golang.org/x/exp/constraints"\n')
    install(workspace, "go", "get", "golang.org/x/exp@v0.0.0-20230905200255-921286631fa9")
    assert "constraints" in in_the_shell(workspace, "go build -v")
    assert in_the_shell(workspace, "go build -v") == ""
    install(workspace, "go", "build")


def test_a_cargo_project(project, in_the_shell, provide):
    provide("cargo", "rust")
    folder = project("cargo")
    install(folder, "cargo", "fetch")
    assert "1 passed" in in_the_shell(folder, "cargo test")
