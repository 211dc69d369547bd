"""The Python API for applications: the session as a stream, cancelling, and typed results."""

import asyncio
import json
import runpy
import threading
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Literal

import httpx2
import pydantic
import pytest
from provider_dialects import Chat, Say, submit
from provider_server import KEY, serve_fixture  # noqa: F401

import gg_core
from gg_core import Script, events

FINISH = "import gg\ngg.session.finish('done')"


def settings(*programs, **more):
    return {"language": "python", "model": Script(programs), **more}


def served(server):
    return {"model": server.dialect.model, "base_url": server.url, "api_key_env": "TEST_KEY"}


def test_an_asynchronous_tool_runs_on_the_callers_loop(workspace):
    loops = []

    async def probe() -> None:
        """Notes its loop."""
        loops.append(asyncio.get_running_loop())

    async def main():
        programs = settings("import gg\ngg.tools.probe()", FINISH, tools=[probe])
        summary = await gg_core.run_async("Probe.", workspace, **programs)
        assert summary.finished and loops == [asyncio.get_running_loop()]

    asyncio.run(main())


def test_cancelling_the_task_stops_the_agent_before_it_returns(workspace):
    writing = "import gg, itertools\nfor n in itertools.count(): gg.files.write_file('n', str(n))"
    seen = []

    async def main():
        task = asyncio.create_task(
            gg_core.run_async("Count.", workspace, **settings(writing), on_event=seen.append)
        )
        while not (workspace / "n").exists():
            await asyncio.sleep(0.02)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        at_cancel = (workspace / "n").read_text()
        await asyncio.sleep(0.3)
        assert (workspace / "n").read_text() == at_cancel

    asyncio.run(main())
    assert seen[-1].status == "interrupted"


def test_a_session_is_steered_interrupted_and_continued(workspace, serve):
    held = threading.Event()
    spin = "import gg\ngg.files.write_file('spinning', '')\nwhile True: pass"
    server = serve(Chat, submit(FINISH, text="One."), submit(spin), Say(text="Still here."))
    server.before_event = lambda event: "finish_reason': 'tool" in str(event) and held.wait(60)

    async def main():
        opening = gg_core.open_session(
            workspace, language="python", conversation=True, **served(server)
        )
        async with opening as session:
            session.send("First.")
            async for event in session:
                if isinstance(event, events.Chunk) and not held.is_set():
                    session.send("One more thing.")
                    held.set()
                if isinstance(event, events.Called) and event.operation == "files.write_file":
                    session.send("Earlier.")
                    session.interrupt()
            assert session.outcome.status == "interrupted" and "One more thing." in server.last
            session.send("Are you there?")
            chunks = [event.text async for event in session if isinstance(event, events.Chunk)]
        assert "".join(chunks) == session.summary.summary == "Still here."
        assert "interrupted: it may have run" in server.last
        assert server.last.index("Earlier.") < server.last.index("Are you there?")

    asyncio.run(main())


@pytest.mark.parametrize("hook", ["gg_task_sections", "gg_opening_calls"])
def test_a_session_goes_on_after_a_refusal_at_its_first_message(workspace, hook):
    refusals = [gg_core.LaunchError("not yet")]

    def refuse_once():
        if refusals:
            raise refusals.pop()

    plugins = gg_core.Plugins([SimpleNamespace(**{hook: gg_core.hookimpl(refuse_once)})])
    with gg_core.open_run(workspace, plugins=plugins, **settings(FINISH)) as run:
        session = gg_core.Session(run)
        session.send("First.")
        with pytest.raises(gg_core.LaunchError):
            session.work()
        session.send("Again.")
        assert session.work().finished
        items = list(session.agent.window.items.values())
    assert sum(isinstance(each, gg_core.Reply) for each in items) == 2
    assert sum(isinstance(each, gg_core.Result) for each in items) == 2


def test_a_resumed_run_keeps_its_workspace(workspace, tmp_path, monkeypatch):
    first = gg_core.run("One.", workspace, **settings(FINISH))
    (elsewhere := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(elsewhere)
    model = Script([f"import gg\ngg.files.write_file('two', '')\n{FINISH}"])
    asyncio.run(gg_core.run_async("Two.", resume=first.id, model=model))
    assert (workspace / "two").exists()


def test_a_private_key_that_a_command_prints_line_by_line_is_concealed(workspace):
    lines = ["-----BEGIN PRIVATE KEY-----", "MIIEvQIBADANBg" * 4, "-----END PRIVATE KEY-----"]
    (workspace / "notes").write_text("\n".join([*lines, "after\n"]))
    command = "while read x; do echo $x; sleep 0.2; done < notes"
    chunks = []
    given = settings(f"import gg\ngg.shell.run({command!r})", FINISH)
    gg_core.run("Print.", workspace, front_end=gg_core.FrontEnd(chunks.append), **given)
    output = "".join(chunk.text for chunk in chunks)
    assert "after" in output and "MIIE" not in output


def test_a_secret_that_is_split_across_chunks_is_concealed(workspace, serve):
    server = serve(Chat, submit(FINISH, text=f"The key is {KEY} now, or {KEY}"))
    chunks = []
    front_end = gg_core.FrontEnd(on_chunk=chunks.append)
    gg_core.run("Leak.", workspace, language="python", front_end=front_end, **served(server))
    text = "".join(chunk.text for chunk in chunks if chunk.kind == "text")
    assert text.startswith("The key is [") and " now, or [" in text and KEY[:8] not in text


class Verdict(pydantic.BaseModel):
    """What was found."""

    level: Literal["low", "high"]
    line_count: int = pydantic.Field(ge=0)


def test_a_typed_result_is_checked_and_survives_a_resume(workspace):
    def finish(count):
        output = f"gg.session.Verdict(level='low', line_count={count})"
        return f"import gg\ngg.session.finish('ok', {output})"

    seen = []
    given = settings(FINISH, finish(-1), finish(3), output=Verdict)
    summary = gg_core.run("Judge.", workspace, on_event=seen.append, **given)
    assert summary.output == Verdict(level="low", line_count=3)
    missing, negative, _ = (event for event in seen if isinstance(event, events.Turn))
    assert "output" in missing.messages[-1].body
    assert "(invalid-argument)" in negative.messages[-1].body
    again = gg_core.resume(summary.id, model=Script([]), output=Verdict)
    assert again.output == summary.output


def test_a_subagent_hands_back_a_summary_and_no_typed_result(workspace):
    with gg_core.open_run(workspace, language="python", output=Verdict) as run:
        first, child = run.agent(), run.agent(parent="main")
        assert "session.hand_back" not in first.info.grant
        assert "session.finish" not in child.info.grant
        assert child.submit("import gg\ngg.session.hand_back('part')").summary == "part"


@dataclass
class Count:
    """A total."""

    total: int


@pytest.mark.parametrize("arm", list(gg_core.installed_plugins().arms))
def test_the_type_is_in_the_session_module_of_every_arm(workspace, arm):
    from gg_core.arm import Invocation

    status = gg_core.installed_plugins().arm(arm).call("gg_toolchain_status")
    if not (status.ready or status.installable):
        pytest.skip(status.detail)
    with gg_core.open_run(workspace, language=arm, output=Count) as run:
        call = Invocation(
            run.table.operations["session.finish"], {"summary": "s", "output": {"total": 7}}
        )
        source = run.context.hooks.arm(arm).call("gg_write_opening_program", calls=[call])
        turn = run.agent().submit(source)
    assert (turn.outcome, turn.output) == ("finished", {"total": 7}), turn.messages


def test_the_manuals_web_handler_streams_and_returns_a_typed_result(
    workspace, serve, tmp_path, monkeypatch
):
    result = "gg.session.Triage(file='stats.py', severity='high')"
    server = serve(
        Chat, submit(f"import gg\ngg.session.finish('ok', {result})", text="Looking now.")
    )
    profile = {"model": server.dialect.model, "baseUrl": server.url, "apiKeyEnv": "TEST_KEY"}
    (config := tmp_path / "config").mkdir()
    (config / "config.json").write_text(json.dumps({"agents": {"main": profile}}))
    monkeypatch.setattr("gg_core.config.reading.config_folder", lambda: config)
    monkeypatch.chdir(workspace)
    app = runpy.run_path(Path(__file__).parents[1] / "docs/examples/web-handler/app.py")["app"]

    async def post():
        async with httpx2.AsyncClient(transport=httpx2.ASGITransport(app)) as client:
            return await client.post("http://app/triage", content="The median is wrong.")

    *chunks, last = map(json.loads, asyncio.run(post()).text.splitlines())
    assert "".join(chunk.get("text", "") for chunk in chunks) == "Looking now."
    assert last == {"result": {"file": "stats.py", "severity": "high"}}
    assert "The median is wrong." in server.last
