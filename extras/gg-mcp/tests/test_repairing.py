"""Servers as they really are: a small mistake costs no more than it must."""

import json

import pytest

from gg_core import ApiError

STRING = {"type": "string"}


@pytest.mark.parametrize(
    ("schema", "program"),
    [
        ({}, "extra={'q': 'x'}"),
        (None, "extra={'q': 'x'}"),
        (
            {"anyOf": [{"properties": {"q": STRING}}, {"properties": {"id": STRING}}]},
            "extra={'q': 'x'}",
        ),
        ({"type": "object", "properties": {"q": STRING, "required": ["q"]}}, "'x'"),
        ({"type": "object", "properties": {"q": {**STRING, "required": True}}}, "'x'"),
        ({"properties": {"q": "string"}, "required": None}, "q='x'"),
        (json.dumps({"type": "object", "properties": {"q": STRING}}), "q='x'"),
    ],
)
def test_a_tool_with_a_loose_input_schema_can_be_called(launch, scripted, schema, program):
    run = launch(odd=scripted({"name": "find", "inputSchema": schema, "annotations": 3}, "sound"))
    turn = run.agent().submit(f"import gg\nprint(gg.odd.find({program}).text)")
    assert json.loads(turn.logs or "{}").get("arguments") == {"q": "x"}, turn.messages
    assert "odd.sound" in run.table.operations


def test_an_array_result_is_untyped_and_a_nameless_tool_is_skipped(launch, scripted, call):
    listing = {"name": "listing", "outputSchema": {"type": ["null", "array"], "items": STRING}}
    results = {"results": {"listing": {"structuredContent": ["a", "b"]}}}
    seen = []
    run = launch(seen.append, odd=scripted(listing, {"description": "?"}, script=results))
    assert call(run, "odd.listing")["structured"] == {"result": ["a", "b"]}
    assert [event.text for event in seen if event.TYPE == "log"] == [
        'mcpServers.odd: the result of "listing" is untyped, since its schema is no object',
        "mcpServers.odd: a tool with no name is left out",
    ]


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ({"content": "plain"}, "plain"),
        ({"content": None, "isError": None}, ""),
        ({"content": [{"type": "text", "text": {"a": 1}}]}, '{"a": 1}'),
        ({"content": [{"type": "json", "data": 1}]}, '{"type": "json", "data": 1}'),
        ({"content": [{"text": "untyped", "annotations": None}]}, "untyped"),
    ],
)
def test_a_loose_result_keeps_its_text(launch, scripted, call, result, text):
    run = launch(odd=scripted("tool", script={"results": {"tool": result}}))
    assert call(run, "odd.tool")["text"] == text


@pytest.mark.parametrize("flag", ["true", 1])
def test_a_loosely_flagged_error_is_an_error(launch, scripted, call, flag):
    run = launch(
        odd=scripted("tool", script={"results": {"tool": {"content": "no", "isError": flag}}})
    )
    with pytest.raises(ApiError, match="no"):
        call(run, "odd.tool")


def test_a_list_that_goes_round_in_a_circle_is_read_once(launch, scripted):
    run = launch(odd=scripted("a", "b", script={"circle": True}))
    assert [id_ for id_ in run.table.operations if id_.startswith("odd.")] == ["odd.a", "odd.b"]


def test_a_server_with_a_careless_greeting_has_its_tools(launch, scripted):
    greeting = {
        "capabilities": {},
        "serverInfo": {"name": "odd", "version": 1},
        "instructions": None,
    }
    assert "odd.a" in launch(odd=scripted("a", script={"greeting": greeting})).table.operations
