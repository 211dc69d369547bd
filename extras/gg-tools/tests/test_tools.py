"""Agents that call tools. No arm is loaded unless a test says so."""

import base64
import json
import os
import re

import pytest
from provider_dialects import Anthropic, Call, Chat, Say
from provider_server import serve_fixture  # noqa: F401

import gg_core
from gg_core import Band, LaunchError, Message, Reply, Result, Script, Submission, events
from gg_tools import plugin

FINISH = ("session_finish", {"summary": "Done."})
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)


class Replies(Script):
    """Each reply is a list of calls. It keeps the last request."""

    def __init__(self, *replies):
        def submission(id_, tool, arguments):
            text = arguments if isinstance(arguments, str) else json.dumps(arguments)
            return Submission(id_, None, tool, text)

        super().__init__(
            Reply("", tuple(submission(f"c{n}_{i}", *call) for i, call in enumerate(calls)))
            for n, calls in enumerate(replies)
        )

    def respond(self, request, stop):
        self.request, self.items = request, list(request.items)
        return super().respond(request, stop)

    @property
    def results(self):
        found = (each for each in self.items if isinstance(each, Result))
        return [each.text for each in found if "opening" not in each.submission]

    @property
    def files(self):
        return [each for each in self.items if isinstance(each, Message) and each.band is Band.FILE]


def without_arms():
    return gg_core.Plugins([plugin], installed=False)


@pytest.fixture
def play(workspace):
    def run(*replies, **settings):
        model = Replies(*replies)
        settings = {"plugins": without_arms(), "mode": "tools", **settings}
        return gg_core.run("Do it.", workspace, model=model, **settings), model

    return run


def read(path, **more):
    return "files_read_file", {"path": path, **more}


def write(path, contents):
    return "files_write_file", {"path": path, "contents": contents}


def test_the_calls_of_a_reply_run_in_order_and_a_failure_stops_no_other(play, workspace):
    calls = [write("a.txt", "one\ntwo\n"), read("lost"), ("shell_run", {"command": "cat a.txt"})]
    summary, model = play(calls, [FINISH])
    assert (summary.status, summary.errors) == ("finished", {})
    assert summary.changed_files == {"a.txt": "added"}
    written, lost, shown = model.results
    assert (written, lost.split(":")[0]) == ("ok", "Failed (not-found)")
    assert shown.startswith("exit_code: 0\n<stdout>\none\ntwo\n</stdout>\n")


def test_each_read_appends_a_view_and_supersedes_none(play, workspace):
    (workspace / "a.txt").write_text("old")
    (workspace / "dot.png").write_bytes(PNG)
    first = [read("a.txt"), read("a.txt"), read("dot.png")]
    _, model = play(first, [write("a.txt", "new"), read("a.txt"), read("dot.png")], [FINISH])
    shown = [view.picture.media_type if view.picture else view.body for view in model.files]
    assert shown == ["old", "old", "image/png", "new", "image/png"]


def test_closing_a_path_closes_every_read_of_it(play, workspace):
    (workspace / "a.txt").write_text("text")
    close = "views_close", {"selector": "a.txt"}
    _, model = play([read("a.txt")], [read("a.txt")], [close], [FINISH])
    assert (model.results[-1], model.files) == ("2", [])


def test_a_long_file_is_read_in_whole_lines_and_says_where_to_go_on(play, workspace):
    lines = [f"{number:099}\n" for number in range(1000)]
    (workspace / "long.txt").write_text("".join(lines))
    (workspace / "wide.txt").write_text("é" * 70_000 + "\nend\n")
    _, model = play([read("long.txt"), read("long.txt", offset=656), read("wide.txt")], [FINISH])
    first, rest, wide = model.files
    assert first.body + rest.body == "".join(lines)
    assert model.results[0].endswith("read on from offset 656.")
    assert wide.body.endswith("more chars...)")
    assert model.results[2].endswith("read on from offset 2.")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (("files_read_file", '{"path": '), "not valid JSON"),
        (("files_read_file", '{"path": "\ud800"}'), "not valid UTF-8"),
        (("files_read_file", {"file": "a"}), "`path`"),
        (("docs_search", {}), "none of your tools"),
        (write("../out.txt", ""), "denied"),
    ],
)
def test_the_membrane_refuses_a_bad_call_and_the_limit_on_errors_holds(play, call, cause):
    summary, model = play([call], [call], [FINISH], config={"limits": {"maxConsecutiveErrors": 2}})
    assert summary.status == "max_errors"
    assert cause in model.results[0]


def test_an_agent_does_not_end_beside_a_failed_call(play):
    summary, model = play([read("lost"), FINISH], [FINISH])
    assert (summary.status, summary.turns) == ("finished", 2)
    assert "has not ended" in model.items[-1].body


def test_only_what_the_profile_grants_is_offered(play):
    main = {"capabilities": ["read-file"], "operations": ["files.read_file"]}
    _, model = play([write("a", "")], [FINISH], config={"agents": {"main": main}})
    assert [tool.name for tool in model.request.tools] == ["files_read_file", "session_finish"]
    assert "none of your tools" in model.results[0]


def test_no_description_speaks_of_programs_or_of_a_tool_that_is_not_offered(play, workspace):
    (workspace / "seen.txt").touch()
    plugins = gg_core.installed_plugins()
    with gg_core.open_run(workspace, mode="tools", recorded=False) as run:
        config = {"agents": {"main": {"capabilities": sorted(run.table.capabilities())}}}
        modules = "|".join(run.table.bound)
    summary, model = play([FINISH], plugins=plugins, config=config)
    tools = {tool.name: tool for tool in model.request.tools}
    said = model.request.system + repr(tools)
    assert re.findall(r"(?i).{0,60}\b(?:program|compile|shows you nothing).{0,30}", said) == []
    assert set(re.findall(rf"`((?:{modules})[_.]\w+)`", said)) <= tools.keys()
    assert tools["shell_run"].parameters["required"] == ["command"]
    assert tools["shell_run"].parameters["properties"]["needs"]["items"]["enum"] == [
        "network",
        "git",
    ]
    assert "seen.txt" in model.items[2].text
    record = gg_core.read_record(gg_core.find_record(summary.id))
    assert [each for each in record if isinstance(each, events.Log)] == []


def test_a_users_function_and_a_typed_result_are_tools(play):
    def total(prices: dict[str, float]) -> float:
        """Adds up prices."""
        return sum(prices.values())

    ending = "session_finish", {"summary": "Added.", "output": 3}
    calls = [("tools_total", {"prices": {"a": 1, "b": 2.5}})]
    summary, model = play(calls, [ending], tools=[total], output=int)
    assert (model.results, summary.output) == (["3.5"], 3)


def test_a_secret_is_concealed_in_results_views_and_the_record(play, workspace):
    secret = 'k3y"Zq81-vvT0-ppL2-x9Yw'
    (workspace / ".env").write_text(f"API_TOKEN='{secret}'\n")
    search = "files_search", {"query": "API_TOKEN", "path": ".env"}
    summary, model = play([read(".env"), search, ("shell_run", {"command": "cat .env"})], [FINISH])
    assert sum("API_TOKEN" in each.text for each in model.items) == 3
    assert "vvT0" not in repr(model.items) + gg_core.find_record(summary.id).read_text()


def save_script(folder, *replies):
    folder.mkdir()
    for number, calls in enumerate(replies):
        listed = [{"tool": tool, "arguments": arguments} for tool, arguments in calls]
        (folder / f"{number}.json").write_text(json.dumps(listed), encoding="utf-8-sig")
    return folder


def test_a_scripted_run_stops_resumes_and_is_undone(gg, workspace, tmp_path):
    script = save_script(tmp_path / "script", [write("a", "1")], [write("b", "2")], [FINISH])
    assert gg("run", "Go.", "--mode", "tools", "--script", script, "--max-turns", "1").returncode
    assert [path.name for path in workspace.iterdir()] == ["a"]
    done = gg("resume", "last", "--max-turns", "5")
    assert done.returncode == 0, done.stderr
    assert "Result of files_write_file" in done.stdout + done.stderr
    assert (workspace / "b").read_text() == "2"
    assert gg("undo", "last").returncode == 0
    assert list(workspace.iterdir()) == []


def test_a_resumed_agent_is_told_that_its_calls_may_have_run(play):
    summary, _ = play([write(name, "") for name in "abc"], [FINISH])
    path = gg_core.find_record(summary.id)
    lines = path.read_text().splitlines(keepends=True)
    last = next(n for n, line in enumerate(lines) if '"operation":"files.write_file"' in line)
    path.write_text("".join(lines[: last + 1]))
    model = Replies([FINISH])
    assert gg_core.resume(summary.id, model=model, plugins=without_arms()).finished
    assert model.results == ["interrupted: it may have run"] * 3


@pytest.mark.parametrize("text", ["{", '{"tool": "x"}', '[{"tool": "x", "args": {}}]'])
def test_a_script_that_is_no_list_of_calls_is_refused(workspace, tmp_path, text):
    (save_script(tmp_path / "script") / "1.json").write_text(text)
    with pytest.raises(LaunchError, match="cannot read reply 1 of the script"):
        gg_core.run("Go.", workspace, mode="tools", script=tmp_path / "script")


def test_an_unknown_mode_is_refused(play):
    with pytest.raises(LaunchError, match=r"mode: .*programs.*tools"):
        play(mode="tool")


@pytest.mark.parametrize("dialect", [Chat, Anthropic])
def test_a_provider_gets_parallel_calls_and_a_request_that_only_grows(serve, workspace, dialect):
    (workspace / "a.txt").write_text("alpha")

    def say(*calls):
        return Say(tuple(Call(json.dumps(arguments), name=tool) for tool, arguments in calls))

    twice = say(read("a.txt"), ("files_list_dir", {}))
    server = serve(dialect, twice, say(read("a.txt")), say(FINISH))
    summary = gg_core.run("Go.", workspace, mode="tools", model=server.connect())
    assert summary.finished
    first, second, third = (each.body for each in server.seen[-3:])
    assert first["tools"] == third["tools"]

    def cacheable(messages):
        return re.sub(r', "cache_control": \{[^}]*\}', "", json.dumps(messages))[:-1]

    assert cacheable(third["messages"]).startswith(cacheable(second["messages"]))
    assert ("cache_control" in json.dumps(third)) == (dialect is Anthropic)
    assert json.dumps(third).count("alpha") == 2


def test_a_read_brings_the_instructions_of_its_folder(play, workspace):
    (workspace / "web").mkdir()
    (workspace / "web/AGENTS.md").write_text("Use tabs.")
    (workspace / "web/a.js").write_text("let a")
    _, model = play([read("web/a.js")], [FINISH])
    assert "Instructions: web/AGENTS.md" in [getattr(each, "heading", "") for each in model.items]


@pytest.mark.parametrize("command", [("exec", "a.py"), ("mcp",)])
def test_the_commands_that_take_programs_refuse_this_mode(gg, workspace, command):
    (workspace / "a.py").write_text("print(1)")
    (workspace / "gg.toml").write_text('[agents.main]\nmode = "tools"')
    reader, writer = os.pipe()
    with open(reader) as open_input, open(writer, "w"):
        done = gg(*command, "--config", "gg.toml", stdin=open_input)
    assert done.returncode == 2 and "calls tools" in done.stderr
