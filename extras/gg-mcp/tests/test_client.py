"""Calls, results and failures, against a server that misbehaves on request."""

import base64
import json
import os
import threading
import time

import pytest

import gg_core
from gg_mcp.client.results import MAX_PICTURES_PER_TURN

TOKEN = "tok-3f9a1c77e2b4"
ANY_RESULT = {"type": "object", "properties": {"result": {}}, "required": ["result"]}
REFLECT = {"name": "reflect", "inputSchema": ANY_RESULT}
COUNT = {
    "type": "object",
    "properties": {"rowCount": {"type": "integer"}},
    "required": ["rowCount"],
}


def text(body):
    return {"type": "text", "text": body}


def image(data, media_type="image/png"):
    return {"type": "image", "mimeType": media_type, "data": base64.b64encode(data).decode()}


def eventually(condition):
    give_up = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)


def alive(pid):
    return os.path.exists(f"/proc/{pid}")


def test_a_program_reads_typed_results_and_catches_failures(launch, scripted):
    results = {
        "typed": {"content": [], "structuredContent": {"rowCount": 3}},
        "as_text": {"content": [text('{"rowCount": 4}')]},
        "unfit": {"content": [], "structuredContent": {"rowCount": "many"}},
        "prose": {"content": [text("four rows")]},
        "failing": {"content": [text("no such table")], "isError": True},
        "refusing": {"error": {"code": -32602, "message": "n is too small"}},
        "broken": {"content": "not a list"},
    }
    tools = [{"name": name, "outputSchema": COUNT} for name in results]
    agent = launch(db=scripted(*tools, script={"results": results, "pageSize": 2})).agent()
    turn = agent.submit(
        "import gg\n"
        f"for name in {list(results)}:\n"
        "    try:\n"
        "        print(getattr(gg.db, name)().row_count)\n"
        "    except gg.ApiError as error:\n"
        "        print(error.code, error.message)\n"
    )
    typed, as_text, unfit, prose, failing, refusing, broken = turn.logs.splitlines()
    assert (typed, as_text) == ("3", "4")
    assert unfit.startswith("io-error ") and "`row_count` must be an integer" in unfit
    assert prose.startswith("io-error the tool ran, but") and prose.endswith(": four rows")
    assert (failing, refusing) == ("io-error no such table", "invalid-argument n is too small")
    assert broken.endswith("in place of the result that it declares: not a list")


def test_an_undeclared_result_keeps_every_part(launch, scripted, call):
    parts = [
        text("a"),
        {"type": "audio", "mimeType": "audio/wav", "data": "AAAA"},
        {"type": "resource", "resource": {"uri": "note://1", "text": "contents"}},
        {"type": "resource_link", "uri": "note://2", "name": "Second"},
        text("b"),
    ]
    result = {"content": parts, "structuredContent": {"n": 1}}
    output = call(launch(s=scripted(REFLECT)), "s.reflect", result=result)
    assert (output["text"], output["structured"]) == ("a\nb", {"n": 1})
    assert [tuple(each.values()) for each in output["attachments"]] == [
        ("audio", "audio/wav", None, None, "AAAA"),
        ("resource", None, "note://1", "contents", None),
        ("resource_link", None, "note://2", "Second", None),
    ]


def test_pictures_reach_the_model_if_a_provider_would_take_them(launch, scripted):
    agent = launch(s=scripted(REFLECT)).agent()

    def show(*parts):
        return agent.submit(f"import gg\ngg.s.reflect({{'content': {list(parts)}}})").messages

    png = b"\x89PNG\r\n\x1a\n"
    mislabelled, drawing = show(image(png, "image/jpeg"), image(b"<svg/>", "image/svg+xml"))
    assert mislabelled.picture == gg_core.Picture("image/png", base64.b64encode(png).decode())
    assert "`gg.s.reflect`" in mislabelled.body
    assert drawing.picture is None
    assert "cannot be shown" in drawing.body
    *shown, rest = show(*(image(png + bytes([n])) for n in range(MAX_PICTURES_PER_TURN + 5)))
    assert [bool(view.picture) for view in shown] == [True] * MAX_PICTURES_PER_TURN
    assert rest.heading == "View: more pictures"


def test_a_server_is_gated_like_any_module(launch, scripted):
    run = launch(profile={"capabilities": ["s"], "operations": ["s.a"]}, s=scripted("a", "b"))
    turn = run.agent().submit("import gg\nprint(gg.s.a().text)\ngg.s.b()")
    assert '"name": "a"' in turn.logs
    assert "(unavailable)" in turn.messages[-1].body


def test_the_table_does_not_depend_on_the_order_of_the_list(launch, scripted):
    names = ["get-item", "getItem", "get_item"]
    one, other = (launch(s=scripted(*each)).table.modules for each in (names, names[::-1]))
    assert one == other


def test_a_call_that_times_out_is_cancelled_and_the_next_works(launch, scripted, call, tmp_path):
    log = tmp_path / "log"
    run = launch(s=scripted("hang", "a", script={"log": str(log)}, timeoutSecs=1))
    with pytest.raises(gg_core.ApiError, match=r"limit-exceeded: .* over 1 s"):
        call(run, "s.hang")
    eventually(lambda: "notifications/cancelled" in log.read_text())
    assert '"name": "a"' in call(run, "s.a")["text"]


def test_stopping_the_run_ends_a_call(launch, scripted, call, tmp_path):
    log = tmp_path / "log"
    run = launch(s=scripted("hang", script={"log": str(log)}))

    def stop():
        eventually(lambda: "tools/call" in log.read_text())
        run.stop.set("interrupted")

    threading.Thread(target=stop).start()
    with pytest.raises(gg_core.StoppedError):
        call(run, "s.hang")


def test_a_server_that_dies_is_reported_once_and_started_again(launch, scripted, call):
    run = launch(s=scripted("die", "whoami"))

    def pid():
        return json.loads(call(run, "s.whoami")["text"])["pid"]

    first = pid()
    with pytest.raises(gg_core.ApiError, match=r"(?s)io-error: .*closed.*fatal: cannot go on"):
        call(run, "s.die")
    second = pid()
    os.kill(second, 9)
    eventually(lambda: not alive(second))
    with pytest.raises(gg_core.ApiError, match="without the state that the server kept"):
        pid()
    third = pid()
    assert len({first, second, third}) == 3
    run.context.closing.close()
    assert not alive(third)


def test_servers_that_do_not_start_refuse_the_launch_and_none_is_left(launch, scripted, tmp_path):
    silent = ["-c", f"echo $$ > {tmp_path}/pid; while read line; do :; done"]
    with pytest.raises(gg_core.LaunchError) as refusal:
        launch(
            exits={"command": "sh", "args": ["-c", "echo no licence >&2"]},
            silent={"command": "sh", "args": silent, "startupTimeoutSecs": 1},
        )
    said = " ".join(str(refusal.value).split())
    assert "closed the connection. Its standard error ends: no licence" in said
    assert "it took over 1 s to start" in said
    assert not alive(int((tmp_path / "pid").read_text()))


def test_secrets_reach_the_server_and_nothing_else(gg, scripted, tmp_path):
    other = 'an "unnamed" value'
    described = {"name": "a", "description": f"Uses {TOKEN}."}
    env = {"API_TOKEN": "${FOR_THE_SERVER}", "OTHER": other, "NODE_ENV": "production"}
    entry = scripted("whoami", "die", described, env=env)
    (tmp_path / "gg.json").write_text(json.dumps({"mcpServers": {"s": entry}}))
    (tmp_path / "p.py").write_text(
        "import gg\n"
        "gg.views.open_text('env', gg.s.whoami().text)\n"
        "gg.views.open_docs_view(gg.s.a)\n"
        "gg.s.die()\n"
    )
    variables = {"FOR_THE_SERVER": TOKEN, "GG_STATE_DIR": str(tmp_path / "state")}
    done = gg("exec", "--config", tmp_path / "gg.json", tmp_path / "p.py", env=variables)
    for shown in ('"API_TOKEN": "[concealed]"', '"OTHER": "[concealed]"', '"production"'):
        assert shown in done.stdout
    assert "Uses [concealed]." in done.stdout
    assert "cannot go on with [concealed]" in done.stdout
    (record,) = (tmp_path / "state/runs").iterdir()
    for secret in (TOKEN, "unnamed"):
        assert secret not in done.stdout + done.stderr + record.read_text()


def test_a_password_that_is_a_word_of_the_schema_changes_no_call(launch, scripted):
    properties = {"password": {"type": "string"}, "dialect": {"enum": ["postgres", "mysql"]}}
    tool = {"name": "a", "inputSchema": {"type": "object", "properties": properties}}
    env = {"DATABASE_URL": "postgresql://user:password@localhost/app", "PGPASSWORD": "postgres"}
    password, dialect = launch(s=scripted(tool, env=env)).table.operations["s.a"].parameters
    assert (password.name, password.origin) == ("password", "password")
    assert [variant.value for variant in dialect.type.inner.variants] == ["postgres", "mysql"]


def test_an_agent_that_calls_tools_reaches_a_server_by_the_schema_it_is_offered(
    scripted, workspace
):
    order = {"type": "object", "properties": {"sortBy": {"enum": ["last-edit", "Name"]}}}
    properties = {"pageSize": {"type": "number"}, "order": order, "class": {"type": "string"}}
    schema = {"type": "object", "properties": properties, "additionalProperties": True}
    tool = {"name": "listPages", "description": "Lists.\n\nRules:\nOne\nTwo", "inputSchema": schema}
    requests = []

    class Caller(gg_core.Script):
        def respond(self, request, stop):
            requests.append((list(request.items), {each.name: each for each in request.tools}))
            return super().respond(request, stop)

    given = {"page_size": 5, "order": {"sort_by": "last-edit"}, "class": "a", "extra": {"x": 1}}
    call = gg_core.Submission("1", None, "wiki_list_pages", json.dumps(given))
    model = Caller([gg_core.Reply(submissions=(call,))])
    config = {"mcpServers": {"wiki": scripted(tool)}}
    gg_core.run("Go.", workspace, model=model, mode="tools", config=config)
    items, tools = requests[-1]
    assert tools["wiki_list_pages"].parameters["properties"].keys() == given.keys()
    assert "Rules:\nOne\nTwo" in tools["wiki_list_pages"].description
    sent = {"class": "a", "order": {"sortBy": "last-edit"}, "pageSize": 5, "x": 1}
    assert json.dumps(json.dumps(sent))[1:-1] in items[-1].text
