"""Whole runs: the loop and the Python arm, through a real client library, to a loopback server."""

import base64
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from attrs import evolve
from provider_dialects import DIALECTS, Call, Chat, Responses, Say, call, submit
from provider_server import KEY, Refuse, ask, serve_fixture  # noqa: F401

import gg_core

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "docs/examples/fix-test"

every_dialect = pytest.mark.parametrize("dialect", DIALECTS)

FINISH = 'import gg\ngg.session.finish("Done.")'
PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
    "YPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
)


def writing(path, text):
    return f"import gg\ngg.files.write_file({path!r}, {text!r})"


def run(server, workspace, **profile):
    model = {"model": server.dialect.model, "baseUrl": server.url, "apiKeyEnv": "TEST_KEY"}
    config = {"agents": {"main": {"language": "python", **model, **profile}}}
    return gg_core.run("Fix the failing test.", workspace=workspace, config=config)


@every_dialect
def test_a_reasoning_model_fixes_the_example(serve, workspace, dialect):
    shutil.copytree(EXAMPLE / "project", workspace, dirs_exist_ok=True)
    programs = [path.read_text() for path in sorted(EXAMPLE.glob("replies/python/*.py"))]
    server = serve(dialect, *(submit(p, thought=f"Step {n}.") for n, p in enumerate(programs)))
    assert run(server, workspace, reasoning="high").finished
    assert "return mean(ordered[" in (workspace / "stats.py").read_text()
    assert len(server.seen) == len(programs)
    assert all(text in server.last for text in ("call_opening", "Step 0.", "View: tests"))


@every_dialect
def test_only_a_whole_submitted_program_runs(serve, workspace, dialect):
    fenced = "```python\nprint(1)\n```\n"
    server = serve(
        dialect,
        Say(text=f"```python\n{writing('prose', '')}\n```"),
        submit(writing("notes.md", fenced), text=f"```python\n{writing('decoy', '')}\n```"),
        Say((call(writing("cut", "")), Call('{"program": "imp')), ending="length"),
        Say((Call(json.dumps({"code": writing("malformed", "")})),)),
        submit(FINISH),
    )
    assert run(server, workspace).finished
    assert {path.name: path.read_text() for path in workspace.iterdir()} == {"notes.md": fenced}
    for why in ("did not call", "cut off at the output limit", "the only tool is"):
        assert why in server.last


@every_dialect
@pytest.mark.parametrize("pictures", [None, False])
def test_a_view_of_a_picture_reaches_the_model(serve, workspace, dialect, pictures):
    (workspace / "dot.png").write_bytes(base64.b64decode(PIXEL))
    server = serve(dialect, submit('import gg\ngg.views.open_file("dot.png")'), submit(FINISH))
    assert run(server, workspace, **({} if pictures is None else {"pictures": False})).finished
    last = server.dialect.history(server.seen[-1].body)[-1]
    assert last["role"] == "user"
    assert "File: dot.png" in json.dumps(last)
    assert (PIXEL[:40] in json.dumps(last)) == (pictures is None)
    assert ("is not shown" in json.dumps(last)) == (pictures is False)


@every_dialect
def test_a_window_that_the_provider_says_overflowed_is_compacted(serve, workspace, dialect):
    views = [f'import gg\ngg.views.open_text("part {n}", "row {n} " * 1500)' for n in range(8)]
    server = serve(dialect, *(submit(view, thought="Hm.") for view in views), submit(FINISH))
    too_long = Refuse(400, "prompt is too long")
    server.objection = lambda body: len(json.dumps(body)) > 50_000 and too_long
    assert run(server, workspace).finished
    assert len(server.seen) > len(views) + 1
    assert all(text in server.last for text in ("Fix the failing test.", "archived", "row 7"))
    assert "row 0" not in server.last


def test_a_missing_key_is_one_line_that_names_the_variable(serve, gg):
    result = gg("run", "Fix it.", "--language", "python", "--model", "anthropic:claude-opus-5-5")
    assert result.returncode == 2
    (line,) = result.stderr.splitlines()
    assert "ANTHROPIC_API_KEY" in line


def test_the_key_reaches_the_server_and_nothing_else(serve, gg, tmp_path):
    snoop = 'import gg, os\ngg.views.open_text("env", f"{os.environ} {gg.shell.run(\'env\')}")'
    server = serve(Chat, submit(snoop), Refuse(401, f"Incorrect API key: {KEY}"))
    state = {"GG_STATE_DIR": str(tmp_path / "state")}
    result = gg("run", "Fix it.", "--language", "python", *server.flags, "--verbose", env=state)
    assert result.returncode == 1
    assert server.seen[0].headers["authorization"] == f"Bearer {KEY}"
    assert "PATH=" in server.last
    (record,) = (path.read_text() for path in tmp_path.glob("state/**/*.jsonl"))
    assert "Incorrect API key: [key]" in record
    assert KEY not in result.stdout + result.stderr + record + server.last


def test_an_interrupted_run_resumes_with_its_reasoning(serve, gg, workspace, tmp_path):
    waiting, released = threading.Event(), threading.Event()

    def hang(body):
        waiting.set()
        released.wait(60)

    first = submit(writing("a.txt", "a"), thought="Kept.")
    server = serve(Responses, first, hang, submit(FINISH))
    env = {"GG_STATE_DIR": str(tmp_path / "state"), "XDG_CONFIG_HOME": str(tmp_path / "config")}
    command = [sys.executable, "-m", "gg_core", "run", "Fix it.", "--language", "python"]
    with subprocess.Popen(
        [*command, *server.flags],
        cwd=workspace,
        env=os.environ | env,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert waiting.wait(120)
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=30)[1]
        finally:
            process.kill()
            released.set()
    resumed = gg("resume", "last", env=env)
    assert resumed.returncode == 0, resumed.stderr
    interrupted, repeated = (server.dialect.history(seen.body) for seen in server.seen[1:])
    assert repeated[: len(interrupted)] == interrupted
    assert "Kept." in server.last


def test_a_repeated_reply_is_pointed_out_and_then_stopped(serve, workspace):
    same = submit('import gg\ngg.views.open_text("rows", "3")')
    server = serve(Chat, *[same] * 9)
    summary = run(server, workspace)
    assert (summary.status, len(server.seen)) == ("model_error", 6)
    assert "the same reply, with the same result, 6 times" in summary.summary
    told = ["same reply 3 times" in json.dumps(seen.body) for seen in server.seen]
    assert told == [False] * 3 + [True] * 3


def test_a_repeated_reply_with_new_results_goes_on(serve, workspace):
    poll = submit('import gg, time\ngg.views.open_text("now", str(time.time_ns()))')
    server = serve(Chat, *[poll] * 7, submit(FINISH))
    assert run(server, workspace).finished
    assert "same reply" not in server.last


def test_calls_that_arrive_as_text_do_not_run_and_the_cause_is_named(serve, workspace):
    written = json.dumps({"name": "submit_program", "arguments": {"program": writing("a", "")}})
    server = serve(Chat, *(Say(text=f"Try {n}: {written}") for n in range(9)))
    summary = run(server, workspace)
    assert (summary.status, len(server.seen), list(workspace.iterdir())) == ("model_error", 3, [])
    assert "does not parse this model's calls" in summary.summary
    assert 'What arrived: Try 2: {"name": "submit_program"' in summary.summary


@pytest.mark.parametrize("count", [5_000_000, 2**31, -1, "many"])
def test_an_absurd_token_count_does_not_end_the_run(serve, workspace, count):
    def absurd(body):
        answer = server.dialect.answer(submit(writing("a", "")), body)
        answer["usage"]["prompt_tokens"] = count
        return answer

    server = serve(Chat, absurd, submit(FINISH))
    assert run(server, workspace).finished
    assert "archived" not in server.last


def test_a_server_that_cuts_requests_gets_shorter_ones_whatever_the_profile_says(serve, workspace):
    def objection(body):
        if len(json.dumps(body)) > 8192 * 6:
            answer = server.dialect.answer(submit(writing("blind", "")), body)
            answer["usage"]["prompt_tokens"] = 8192
            return answer
        return None

    view = 'import gg\ngg.views.open_text("rows", "row " * 15_000)'
    server = serve(Chat, submit(view), submit(FINISH))
    server.objection = objection
    assert run(server, workspace, contextWindow=100_000).finished
    assert (len(server.seen), list(workspace.iterdir())) == (3, [])


def test_a_profiles_keys_stay_with_its_own_model(serve, workspace, monkeypatch):
    monkeypatch.setenv("GATE", "gateway-pass-0123456789")
    own, other = serve(Chat, submit(FINISH)), serve(Chat, submit(FINISH), submit(FINISH))
    keys = {"headersEnv": {"X-Gate": "GATE"}, "workarounds": {"unforcedTool": True}}
    config = {"agents": {"main": {"model": "m", "baseUrl": own.url, **keys}}}
    gg_core.run("Use gateway-pass-0123456789.", workspace, config=config, language="python")
    gg_core.run("Go.", workspace, config=config, language="python", base_url=other.url)
    with gg_core.open_run(workspace, config=config, language="python") as opened:
        context = opened.agent().run
        profile = evolve(context.config.agents["main"], base_url=other.url)
        ask(context.hooks.call("gg_connect_model", run=context, name="main", profile=profile))
    seen = [*own.seen, *other.seen]
    assert ["x-gate" in each.headers for each in seen] == [True, False, False]
    assert [each.body["tool_choice"] for each in seen] == ["auto", "auto", "required"]
    assert "gateway-pass" not in own.last
