"""The manual's plugin works as it is printed."""

import subprocess
import sys
from pathlib import Path

from gg_core.agent import hookspecs

DOCS = Path(__file__).parents[1] / "docs"
EXAMPLE, PAGE = DOCS / "examples/gg-guard", (DOCS / "plugins.md").read_text()
PROGRAM = """
    import gg
    try:
        gg.shell.run("cd . && make deploy")
    except gg.ApiError as error:
        gg.views.open_text(error.code, error.message)
    gg.views.open_text("allowed", gg.shell.run("echo fine").stdout)
    gg.views.open_text("number", str(gg.guard.leave_question("May I deploy?")))
"""


def test_the_page_prints_the_example_and_lists_every_hook():
    assert (EXAMPLE / "gg_guard.py").read_text() in PAGE
    classes = hookspecs.LaunchHooks, hookspecs.AgentHooks, hookspecs.TurnHooks
    hooks = [name for cls in classes for name in vars(cls) if name.startswith("gg_")]
    assert [hook for hook in hooks if f"| `{hook}(" not in PAGE] == []


def test_the_installed_example_refuses_a_command_and_adds_a_module(gg, write, tmp_path):
    install = [sys.executable, "-m", "uv", "pip", "install", "-q", "--no-deps", EXAMPLE]
    subprocess.run(
        [*install, "--python", sys.executable, "--target", tmp_path / "site"], check=True
    )
    files = write("in", {"a.py": PROGRAM, "gg.toml": 'forbiddenCommands = ["*make deploy*"]'})
    done = gg(
        "exec",
        files / "a.py",
        "--config",
        files / "gg.toml",
        env={"PYTHONPATH": str(tmp_path / "site")},
    )
    assert (
        "View: denied\n----\nit matches *make deploy*; use `gg.guard.leave_question`" in done.stdout
    )
    assert "View: allowed\n----\nfine" in done.stdout and "View: number\n----\n1" in done.stdout
    assert "question 1: May I deploy?" in done.stderr
