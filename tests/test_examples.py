"""The examples in the docs, as a user runs them."""

import json
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gg_core

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "docs/examples"
# Go is installed from its wheel, in test_tutorial_arm.py.
ARMS = sorted({path.name for path in (EXAMPLES / "fix-test/replies").iterdir()} - {"go"})


def passes(folder):
    done = subprocess.run([sys.executable, "-B", "-m", "unittest"], cwd=folder, capture_output=True)
    return done.returncode == 0


@pytest.fixture
def project(workspace):
    shutil.copytree(EXAMPLES / "fix-test/project", workspace, dirs_exist_ok=True)
    assert not passes(workspace)
    return workspace


@pytest.mark.parametrize("arm", ARMS)
def test_each_arm_fixes_the_failing_test(arm, project, gg):
    status = gg_core.installed_plugins().arm(arm).call("gg_toolchain_status")
    if not (status.ready or status.installable):
        pytest.skip(status.detail)
    done = gg(
        "run", "Fix the failing test.", "--script", EXAMPLES / "fix-test/replies" / arm, "--json"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    turns = [json.loads(line) for line in done.stdout.splitlines()]
    assert {(turn["error"], turn["undocumentedCalls"]["calls"]) for turn in turns} == {(None, 0)}
    assert passes(project)


def test_a_team_of_three_languages_is_asked_for_changes_once(project):
    seen = []
    summary = gg_core.run(
        "Fix it.", project, config=EXAMPLES / "team/gg.toml", on_event=seen.append
    )
    assert summary.finished and not summary.errors and passes(project)
    started = [event.language for event in seen if isinstance(event, gg_core.events.AgentStarted)]
    assert started == ["python", "rust", "typescript"]
    ended = [event.outcome for event in seen if isinstance(event, gg_core.events.AgentEnded)]
    assert [outcome.verdict for outcome in ended if outcome.verdict] == [
        "changes_requested",
        "approved",
    ]


def test_the_readmes_own_tool(tmp_path, workspace, monkeypatch, capsys):
    [snippet] = re.findall(r"```py\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    script = gg_core.Script(["import gg\ngg.session.finish(str(gg.tools.stock('pear')))"])
    monkeypatch.setattr(
        "gg_core.plugins.providers.common.connecting.connect_model", lambda *_: script
    )
    monkeypatch.chdir(workspace)
    (tmp_path / "snippet.py").write_text(snippet)
    runpy.run_path(str(tmp_path / "snippet.py"))
    assert capsys.readouterr().out == "3\n"
