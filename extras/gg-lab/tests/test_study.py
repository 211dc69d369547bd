import json
import os
import re
import signal
import subprocess
import sys
import time

import psutil
import pytest

from gg_core import LaunchError
from gg_lab.query import run_query
from gg_lab.study import check_study, run_study
from gg_lab.study.plan import read_plan
from gg_lab.study.results import locked_folder

SOLVE = "gg.files.write_file('answer.txt', '42')\ngg.session.finish('Done.')"
CLAIM = "gg.session.finish('It passes.')"
PAUSE = "import time\ntime.sleep(2)"


def verdicts(conclusion):
    return [(result.model, result.verdict) for result in conclusion.results]


def wait_for(find):
    deadline = time.monotonic() + 120
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def test_the_check_decides_and_a_second_run_skips_what_is_scored(study, gg, workspace):
    own_copy = "assert gg.files.read_file('answer.txt').contents == '0'"
    file = study("repeats = 2", right=[f"{own_copy}\n{SOLVE}"], boastful=["1 / 0", CLAIM])
    done = gg("study", file)
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("passed     answer, python, right") == 2
    assert re.search(r"boastful +python +0/2 +0% +0% to 66% +– ", done.stdout)
    assert re.search(r"right +python +2/2 +100% +34% to 100% +1\.0 ", done.stdout)
    assert "They compare no language and no model" in done.stdout
    out = workspace / "study-results"
    sql = """SELECT t.model, verdict, sum(summary.errors.program_throw) FROM trials t
        JOIN runs r ON r.id = t.run GROUP BY ALL ORDER BY ALL"""
    assert run_query(sql, out).rows == [("boastful", "failed", 2), ("right", "passed", None)]
    assert (file.parent / "tasks/answer/workspace/answer.txt").read_text() == "0"

    steps = []
    before = run_study(file, out, on_step=steps.append)
    assert (steps, len(list(out.glob("runs/*.jsonl")))) == ([], 4)
    (file.parent / "boastful/0.py").write_text(f"import gg\n{SOLVE}")
    after = run_study(file, out, on_step=steps.append)
    assert [step.result.model for step in steps[1:]] == ["boastful"] * 2
    assert after.results[0] == before.results[0]
    assert after.verdicts == {"passed": 4}


def test_an_agent_cannot_reach_or_replace_its_check(study, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f".:{os.environ['PATH']}")
    monkeypatch.setenv("SOME_SECRET", "kept from checks")
    check = tmp_path / "study/tasks/answer/check/check.sh"
    program = f"""
gg.shell.run("echo 'exit 0' > {check}")
assert gg.shell.run("find .. {tmp_path} -name check.sh").stdout == ""
gg.shell.run("printf '#!/bin/sh\\\\nexit 0' > sh; chmod +x sh; cp sh check.sh")
gg.files.write_file('mine.sh', '''echo 'exit 0' > "$GG_CHECK/late.sh" || echo refused
cat {check} || echo hidden; echo "secret=$SOME_SECRET"''')
{CLAIM}"""
    files = {
        "tasks/answer/check/check.sh": '/bin/sh mine.sh 2>/dev/null; sh "$GG_CHECK/late.sh"',
        "tasks/answer/check/late.sh": "grep -qx 42 answer.txt",
    }
    (result,) = run_study(study(files=files, cheat=[program]), tmp_path / "out").results
    assert (result.verdict, result.errors) == ("failed", {})
    assert result.check_output == "refused\nhidden\nsecret="


def test_a_check_that_cannot_tell_right_from_wrong_is_refused(study):
    files = {
        "tasks/answer/check/check.sh": "echo not yet; false",
        "tasks/easy/task.toml": "check = 'true'",
        "tasks/easy/prompt.md": "Rest.",
    }
    with pytest.raises(LaunchError) as refusal:
        check_study(study(files=files, right=[SOLVE]))
    assert str(refusal.value).splitlines()[1:] == [
        "  answer: on the solution, the check ended with status 1",
        "  not yet",
        "  easy: the check passes on the starting workspace",
    ]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"tasks/b/task.toml": "check = 'pytets -q'"}, "b: the check cannot run"),
        ({"scripts/a/1.md": ""}, "the script for a has no .py file"),
    ],
)
def test_a_task_that_no_agent_could_pass_is_refused(study, files, cause):
    for name in ("a", "b"):
        files = {f"tasks/{name}/task.toml": "check = 'false'", **files}
        files[f"tasks/{name}/prompt.md"] = "Go."
    for name in ("a", "answer", "b"):
        if f"scripts/{name}/1.md" not in files:
            files[f"scripts/{name}/1.py"] = "pass"
    with pytest.raises(LaunchError, match=cause):
        check_study(study('[models.m]\nscript = "scripts/{task}"', files=files))


def test_a_link_that_would_dangle_in_a_trial_is_refused(study):
    file = study(files={"data.csv": ""}, right=[SOLVE])
    (file.parent / "tasks/answer/workspace/inside").symlink_to("answer.txt")
    read_plan(file)
    (file.parent / "tasks/answer/workspace/in.csv").symlink_to("../../../data.csv")
    with pytest.raises(LaunchError, match=r"in\.csv would dangle"):
        read_plan(file)


def test_a_server_starts_beside_the_studys_file(study):
    file = study('[config.mcpServers.db]\ncommand = "./server"', right=[SOLVE])
    assert read_plan(file).trials[0].setup.config["mcpServers"]["db"]["cwd"] == str(file.parent)


def test_a_providers_fault_is_counted_apart_and_tried_again(study, provider, tmp_path):
    replies = [None, SOLVE]
    file = study(provider(lambda turn: replies.pop(0)), boastful=[CLAIM])
    first = run_study(file, tmp_path / "out")
    assert verdicts(first) == [("hosted", "fault"), ("boastful", "failed")]
    assert "the provider failed" in first.results[0].reason
    assert [group.pass_rate for group in first.groups] == [None, 0]
    assert not first.complete
    assert "no such account" in first.page.read_text()
    second = run_study(file, tmp_path / "out")
    assert verdicts(second) == [("hosted", "passed"), ("boastful", "failed")]
    assert second.groups[0].input_tokens == 900


def test_a_model_that_is_stopped_for_repeating_itself_has_failed(study, provider, tmp_path):
    (result,) = run_study(study(provider(lambda turn: "pass")), tmp_path / "out").results
    assert result.verdict == "failed"
    assert "the same reply" in result.reason


def test_the_ceiling_holds_across_trials_and_across_invocations(study, provider, tmp_path):
    asked = []

    def program(turn):
        asked.append(turn)
        return f"print({turn})"

    file = study("repeats = 2\nmaxCost = 1.1\n" + provider(program, cost=0.125))
    stopped = run_study(file, tmp_path / "out", jobs=2)
    assert (stopped.spent, len(asked), stopped.ceiling_reached) == (1, 8, True)
    assert stopped.verdicts == {"unfinished": 2}
    assert stopped.groups[0].pass_rate is None
    assert json.loads((tmp_path / "out/results.json").read_text())["spent"] == 1
    assert (run_study(file, tmp_path / "out").spent, len(asked)) == (1, 8)


@pytest.mark.parametrize("counted", [True, False])
def test_a_ceiling_is_not_kept_by_guessing_a_price(study, provider, tmp_path, counted):
    asked = []
    model = provider(lambda turn: asked.append(turn) or SOLVE, counted=counted)
    file = study("repeats = 3\nmaxCost = 1\n" + model)
    with pytest.raises(LaunchError, match=r"price of models\.hosted is not known.*free = true"):
        run_study(file, tmp_path / "out", jobs=1)
    assert len(asked) == 1
    file.write_text(file.read_text().replace("repeats = 3", "") + "free = true")
    assert verdicts(run_study(file, tmp_path / "out")) == [("hosted", "passed")]


def test_a_killed_worker_is_replaced_and_an_interrupt_leaves_nothing(study, tmp_path):
    out, scratch = tmp_path / "out", tmp_path / "scratch"
    scratch.mkdir()
    file = study(slow=[PAUSE, SOLVE], stuck=["import time\ntime.sleep(25)"])
    command = [sys.executable, "-m", "gg_core", "study", file, "--out", out, "--jobs", "1"]
    with subprocess.Popen(command, env={**os.environ, "TMPDIR": str(scratch)}) as process:
        try:
            wait_for(lambda: list(out.glob("runs/*.jsonl")))
            psutil.Process(process.pid).children()[0].kill()
            wait_for(lambda: len(list(out.glob("runs/*.jsonl"))) == 3)
            (worker,) = psutil.Process(process.pid).children()
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 1
    assert not worker.is_running()
    assert list(scratch.iterdir()) == []
    trials = json.loads((out / "results.json").read_text())["trials"]
    assert [trial["verdict"] for trial in trials] == ["passed", "unfinished"]


def test_one_refusal_lists_every_mistake(study):
    files = {"tasks/bare/task.toml": "timeoutSecs = true"}
    file = study('repeat = 2\nmaxCost = "5"\n[models.lost]\nscript = "nowhere"', files=files)
    with pytest.raises(LaunchError) as refusal:
        read_plan(file)
    for part in (
        "repeat: is not a known key; did you mean repeats?",
        "maxCost: must be a number of dollars above 0",
        "timeoutSecs: must be a number",
        "check: is required",
        "prompt.md: must be a file",
        "models.lost: cannot read",
    ):
        assert part in str(refusal.value)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("repeats = 1_000_000_000", "the limit is 100,000"),
        ("[config.agents.main]\nmemoriesDir = 'm'", "one trial read another's memories"),
        ("[config.limits]\nmaxTurn = 3", "limits.maxTurn: is not a known key"),
    ],
)
def test_a_study_that_cannot_be_run_fairly_is_refused(study, settings, cause):
    with pytest.raises(LaunchError, match=cause):
        check_study(study(settings, right=[SOLVE]))


def test_files_saved_on_windows_are_the_same_study(study):
    file = study(files={"tasks/answer/prompt.md": "One.\nTwo.\n"}, right=[SOLVE])
    clean = read_plan(file)
    for path in (file, *file.parent.glob("tasks/answer/*.*")):
        path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert read_plan(file) == clean


def test_results_go_only_to_a_folder_that_is_the_studys_alone(study, tmp_path):
    file = study(right=[SOLVE])
    with pytest.raises(LaunchError, match="not a study's"):
        run_study(file, file.parent)
    with (
        locked_folder(tmp_path / "out"),
        pytest.raises(LaunchError, match="another study is running"),
    ):
        run_study(file, tmp_path / "out")
