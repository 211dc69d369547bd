"""Gateways and local servers: their headers, their workarounds and their odd answers."""

import json

import pytest
from provider_dialects import DIALECTS, Chat, OpenRouter, Responses, submit
from provider_server import KEY, OPENING, Refuse, Unhurried, ask, serve_fixture, turn  # noqa: F401

from gg_core import LaunchError, Message, ModelError, Picture
from gg_core.plugins.providers.common.settings import Switch

SECRET = "gateway-secret-0123456789"


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_profiles_headers_are_sent_and_are_in_no_error(serve, monkeypatch, dialect):
    monkeypatch.setenv("GATE", f"Bearer {SECRET}\n")
    server = serve(dialect, Refuse(400, f"Bad {SECRET}"))
    model = server.connect(headers={"X-Team": "search"}, headers_env={"Gate-Auth": "GATE"})
    with pytest.raises(ModelError, match=r"Bad \[key\]"):
        ask(model)
    headers = server.seen[0].headers
    assert (headers["x-team"], headers["gate-auth"]) == ("search", f"Bearer {SECRET}")
    assert KEY in headers[dialect.key_header]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"headers": {"X-Team: search": ""}}, "no space or colon"),
        ({"headers": {"X-Team": "a\r\nHost: b"}}, "the header X-Team holds a character"),
        ({"headers": {"Content-Length": "1"}}, "cannot set the header"),
        ({"headers_env": {"Gate": "UNSET"}}, "needs the header Gate: set UNSET"),
        ({"headers_env": {"Gate": KEY}}, "headersEnv takes the name of an environment variable"),
        ({"workarounds": {"unforced": True}}, "'unforced' is no workaround; .* unforcedTool"),
        ({"request_timeout_secs": 0}, "more than 0"),
    ],
)
def test_a_bad_key_is_refused_by_name(serve, settings, words):
    with pytest.raises(LaunchError, match=words) as caught:
        serve(Chat).connect(**settings)
    assert KEY not in str(caught.value)


@pytest.mark.parametrize(
    ("dialect", "settings", "forced"),
    [
        (Chat, {"name": "claude-sonnet-4-6", "reasoning": "high"}, False),
        (Chat, {"name": "bedrock/us.anthropic.claude-opus-5.5"}, False),
        (Chat, {"name": "claude-sonnet-4-6", "reasoning": "off"}, True),
        (Chat, {"name": "claude-sonnet-4-6"}, True),
        (Chat, {"name": "smart", "workarounds": {"unforcedTool": True}}, False),
        (
            Chat,
            {"name": "claude-x", "reasoning": "low", "workarounds": {"unforcedTool": False}},
            True,
        ),
        (OpenRouter, {"reasoning": "high"}, False),
    ],
)
def test_a_reasoning_claude_is_not_forced(serve, dialect, settings, forced):
    server = serve(dialect, submit("a()"))
    ask(server.connect(**settings))
    assert server.dialect.forced(server.seen[0].body) == forced


def test_a_gateway_may_serve_openais_newest_through_chat_completions(serve):
    server = serve(Chat, submit("a()"))
    ask(server.connect(name="gpt-6.1-sol", max_output_tokens=99))
    assert server.seen[0].body["max_completion_tokens"] == 99


@pytest.mark.parametrize(
    "refusal",
    [
        Refuse(
            400,
            "Function tools are not supported here. Please use /v1/responses instead.",
        ),
        Refuse(404, b"Not Found"),
    ],
)
def test_a_gateway_that_cannot_is_asked_through_the_responses_api(serve, refusal):
    server = serve(Responses, submit("a()", thought="Hm."), submit("b()"))
    server.objection = lambda body: "messages" in body and refusal
    model, window = server.connect(name="gpt-6.1-sol"), list(OPENING)
    turn(model, window)
    turn(model, window)
    assert ["input" in seen.body for seen in server.seen] == [False, True, True]
    assert "Hm." in server.last


SIGNS = {
    Switch.UNFORCED_TOOL: lambda body: body.get("tool_choice") == "auto",
    Switch.BLANK_REASONING: lambda body: '"reasoning_content": " "' in json.dumps(body),
    Switch.DROP_REASONING: lambda body: "Hm." not in json.dumps(body),
    Switch.NARRATED_CALLS: lambda body: "Your call of" in json.dumps(body),
    Switch.ALTERNATING_ROLES: lambda body: "Reading on." in json.dumps(body),
    Switch.SHORT_CALL_IDS: lambda body: "call_opening" not in json.dumps(body),
    Switch.NO_STREAMING: lambda body: not body["stream"],
    Switch.NO_REASONING_SUMMARY: lambda body: "summary" not in body["reasoning"],
    Switch.RESPONSES_API: lambda body: "input" in body,
    Switch.MAX_COMPLETION_TOKENS: lambda body: "max_completion_tokens" in body,
}


@pytest.mark.parametrize("switch", Switch)
@pytest.mark.parametrize("on", [True, False])
def test_each_workaround_has_a_key(serve, switch, on):
    responses = switch is Switch.NO_REASONING_SUMMARY or (switch is Switch.RESPONSES_API and on)
    server = serve(Responses if responses else Chat, submit("a()", thought="Hm."), submit("b()"))
    server.dialect.check = lambda body: None
    name = {"name": "gpt-5.6"} if switch is Switch.RESPONSES_API else {}
    model = server.connect(workarounds={switch: on}, reasoning="low", max_output_tokens=99, **name)
    window = list(OPENING)
    for _ in range(2):
        turn(model, window, on_chunk=lambda kind, text: None)
    assert SIGNS[switch](server.seen[-1].body) == on


def test_a_workaround_that_is_turned_off_is_never_tried(serve):
    server = serve(Chat, Refuse(400, "Bad tool_choice"))
    with pytest.raises(ModelError, match="Bad tool_choice"):
        ask(server.connect(workarounds={"unforcedTool": False}))
    assert len(server.seen) == 1


WORDS = "# tool_choice, image, signature, stream: maximum context length is 2048 tokens"
QUOTED = json.dumps({"program": WORDS})
UNREADABLE = [
    Refuse(
        400, {"error": {"code": "tool_use_failed", "message": "No", "failed_generation": WORDS}}
    ),
    Refuse(500, f"error parsing tool call: raw='{QUOTED}', err=invalid character"),
    Refuse(500, f"Failed to parse input at pos 0: {WORDS}"),
]
WITH_PICTURE = [*OPENING, Message("File: a.png", "", picture=Picture("image/png", "AAAA"))]


@pytest.mark.parametrize("refusal", [*UNREADABLE, Refuse(500, f"Oops: {QUOTED}")])
def test_a_call_that_the_server_cannot_read_is_retried_as_it_was(serve, refusal):
    server = serve(Chat, refusal, refusal, submit("a()"), submit("b()"))
    model = server.connect(context_window=99_000)
    assert ask(model, WITH_PICTURE, Unhurried()).reply.submissions[0].program == "a()"
    ask(model, WITH_PICTURE)
    assert [seen.body for seen in server.seen] == [server.seen[0].body] * 4
    assert model.context_window == 99_000


def test_a_third_unreadable_call_is_a_malformed_one(serve):
    server = serve(Chat, *UNREADABLE, submit("a()"))
    model, window = server.connect(), list(OPENING)
    assert [each.program for each in turn(model, window).reply.submissions] == [None]
    assert turn(model, window).reply.submissions[0].program == "a()"


def test_a_request_that_the_server_quotes_steers_nothing(serve):
    detail = [{"msg": "Field required", "input": {"role": "user", "text": WORDS}}]
    server = serve(Chat, Refuse(422, {"detail": detail}))
    with pytest.raises(ModelError, match="Field required") as caught:
        ask(server.connect(), WITH_PICTURE)
    assert (type(caught.value), len(server.seen)) == (ModelError, 1)


@pytest.mark.parametrize("dialect", [Chat, OpenRouter])
@pytest.mark.parametrize("choices", [None, []])
@pytest.mark.parametrize("streamed", [False, True])
def test_a_reply_with_no_choices_is_retried(serve, dialect, choices, streamed):
    def empty(body):
        if streamed:
            return [server.dialect.stream(submit("a()"), body)[0] | {"choices": choices}]
        return server.dialect.answer(submit("a()"), body) | {"choices": choices}

    server, stop = serve(dialect, empty, submit("b()")), Unhurried()
    response = ask(server.connect(), stop=stop, on_chunk=(lambda *_: None) if streamed else None)
    assert (response.reply.submissions[0].program, len(stop.waits)) == ("b()", 1)


@pytest.mark.parametrize("streamed", [False, True])
def test_a_reply_that_drips_meets_the_deadline(serve, streamed):
    server = serve(Chat, *[lambda body: [" "] * 3000] * 2, pace=0.01)
    server.dialect.frame = str.encode
    model = server.connect(request_timeout_secs=0.3)
    with pytest.raises(ModelError, match=r"more than 0.3 s \(requestTimeoutSecs\) \(tried 2 times"):
        ask(model, stop=Unhurried(), on_chunk=(lambda *_: None) if streamed else None)
