"""Requests that offer other tools than `submit_program`, or that require no call."""

import json

import pytest
from provider_dialects import DIALECTS, Anthropic, Call, Chat, OpenRouter, Say, call, submit
from provider_server import Refuse, ask, serve_fixture  # noqa: F401

from gg_core import Message, Reply, Result, Submission, Tool

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
every_dialect = pytest.mark.parametrize("dialect", DIALECTS)

PATH = {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]}
TOOLS = (
    Tool("files_read", "Reads a file.", PATH),
    Tool("list_" + "x" * 50, "Takes nothing.", {"type": "object", "properties": {}}),
)
TASK = Message("Task", "Read them.")


def read(path):
    return Call(json.dumps({"path": path}), name="files_read")


def answered(reply, text="ok"):
    return [reply, *(Result(submission.id, text) for submission in reply.submissions)]


@every_dialect
@pytest.mark.parametrize("on_chunk", [None, lambda kind, text: None], ids=["whole", "streamed"])
def test_parallel_calls_of_other_tools_come_and_go_back(serve, dialect, on_chunk):
    calls = read("a.txt"), read("b.txt"), Call("", name=TOOLS[1].name), call("unoffered()")
    server = serve(dialect, Say(calls, thought="Hm."), Say((read("c.txt"),)))
    model = server.connect()
    reply = ask(model, [TASK], tools=TOOLS, on_chunk=on_chunk).reply
    assert [
        (s.program, s.tool, s.arguments and json.loads(s.arguments)) for s in reply.submissions
    ] == [
        (None, "files_read", {"path": "a.txt"}),
        (None, "files_read", {"path": "b.txt"}),
        (None, TOOLS[1].name, {}),
        (None, None, None),
    ]
    long = "row " * 100_000 + "end"
    ask(model, [TASK, *answered(reply, long)], tools=TOOLS, on_chunk=on_chunk)
    body = server.seen[-1].body
    assert server.dialect.tools(body) == [tool.name for tool in TOOLS]
    assert server.dialect.forced(body)
    assert all(text in server.last for text in ("files_read", TOOLS[1].name, "a.txt", "b.txt"))
    assert server.last.count(long) == 4


@every_dialect
@pytest.mark.parametrize("arguments", ['{"path": "a.txt"}', '{"path": ', "[1]", '{"n": NaN}'])
def test_a_call_that_gg_wrote_goes_back_under_its_tool(serve, dialect, arguments):
    server = serve(dialect, Say((read("b.txt"),)))
    reply = Reply(submissions=(Submission("one", tool="files_read", arguments=arguments),))
    ask(server.connect(), [TASK, *answered(reply, "")], tools=TOOLS)
    assert ("files_read" in server.last, "submit_program" in server.last) == (True, False)
    assert ("a.txt" in server.last) == ("a.txt" in arguments)


def test_arguments_that_are_not_json_reach_the_caller_as_written(serve):
    server = serve(Chat, Say((Call('{"path": ', name="files_read"),)))
    assert ask(server.connect(), [TASK], tools=TOOLS).reply.submissions[0].arguments == '{"path": '


def test_a_narrated_call_names_its_tool(serve):
    server = serve(Chat, Refuse(400, "missing a thought_signature"), Say((read("b.txt"),)))
    reply = Reply(submissions=(Submission("one", tool="files_read", arguments="{}"),))
    ask(server.connect(), [TASK, *answered(reply)], tools=TOOLS)
    assert "Your call of files_read" in server.last
    assert "Result of files_read" in server.last


@pytest.mark.parametrize("dialect", [Anthropic, OpenRouter])
def test_the_cache_covers_the_tools_and_the_results(serve, dialect):
    server = serve(dialect, Say((read("a"),)), Say((read("b"),) * 30), Say((read("c"),)))
    model, window = server.connect(), [TASK]
    for _ in range(3):
        window += answered(ask(model, window, tools=TOOLS).reply)
    before, body = (seen.body for seen in server.seen[1:])
    assert "cache_control" in body["tools"][-1]
    assert "cache_control" in body or "cache_control" in json.dumps(body["messages"][-1])
    if dialect is Anthropic:
        assert "cache_control" in body["messages"][len(before["messages"]) - 1]["content"][-1]


@every_dialect
def test_a_reply_may_be_only_text_when_no_call_is_required(serve, dialect):
    server = serve(dialect, Say(text="Hello."), submit("a()"), Say(text="No tools."))
    model = server.connect()
    reply = ask(model, tool_required=False).reply
    assert (reply.text, reply.submissions) == ("Hello.", ())
    ask(model)
    assert [server.dialect.forced(seen.body) for seen in server.seen] == [False, True]
    assert ask(model, [TASK], tools=()).reply.text == "No tools."
    assert server.dialect.tools(server.seen[-1].body) == []
