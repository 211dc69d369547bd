"""Retries, overflow, and what gg gives up for a server that refuses a request."""

import itertools
import json
import socket
import threading

import pytest
from provider_dialects import (
    DIALECTS,
    Anthropic,
    Call,
    Chat,
    Gemini,
    OpenRouter,
    Responses,
    Say,
    submit,
)
from provider_server import OPENING, Refuse, Unhurried, ask, serve_fixture, turn  # noqa: F401

from gg_core.agent.model import ModelError, WindowOverflowError
from gg_core.schema.failures import StoppedError
from gg_core.schema.stop import Stop
from gg_core.window.items import Message, Picture

every_dialect = pytest.mark.parametrize("dialect", DIALECTS)


def picture(pixels):
    return Message("File: a.png", "A picture.", picture=Picture("image/png", pixels))


@every_dialect
def test_passing_failures_are_retried_with_backoff(serve, dialect, capsys):
    limited = Refuse(429, "Slow down", {"retry-after": "17"})
    script = (Refuse(503), lambda body: None, Refuse(502, b"<html>Bad gateway</html>"), limited)
    server, stop = serve(dialect, *script, Refuse(529), submit("a()")), Unhurried()
    assert ask(server.connect(), stop=stop).reply.submissions[0].program == "a()"
    assert stop.waits == pytest.approx([1, 2, 4, 17, 16], rel=0.25)
    assert stop.waits[3] == 17
    assert [seen.body for seen in server.seen] == [server.seen[0].body] * 6
    assert "HTTP 429: Slow down; retry 4 of 8 in 17 s" in capsys.readouterr().err


@every_dialect
def test_retries_end(serve, dialect):
    server = serve(dialect, *[Refuse(500, "Broken")] * 9)
    with pytest.raises(ModelError, match=r"HTTP 500: Broken \(tried 9 times\)"):
        ask(server.connect(), stop=Unhurried())
    assert len(server.seen) == 9


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        (Refuse(400, "Bad temperature"), "HTTP 400: Bad temperature"),
        (Refuse(404, "No such route"), "often ends in /v1"),
        (Refuse(429, "Later", {"retry-after": "7200"}), "a wait of 7200 s"),
        (Refuse(429, {"error": {"code": "insufficient_quota", "message": "Pay"}}), "429: Pay"),
        (Refuse(400, "a\x1b]0;title\x07\nb" + "c" * 9000), r"HTTP 400: a \]0;title bc+\.\.\.$"),
        (Refuse(200, b"<html>Welcome</html>", {"content-type": "text/html"}), "qwen3:8b: "),
    ],
)
def test_a_lasting_failure_is_one_line_at_once(serve, refusal, words):
    server, stop = serve(Chat, refusal), Unhurried()
    with pytest.raises(ModelError, match=words) as caught:
        ask(server.connect(), stop=stop)
    assert type(caught.value) is ModelError
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 800
    assert stop.waits == []


@every_dialect
def test_a_server_that_was_never_there_is_given_up_quickly(serve, dialect):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(ModelError, match=rf"no answer from {address}: .*\(tried 2 times\)"):
            ask(serve(dialect).connect(base_url=f"http://{address}"), stop=Unhurried())


@pytest.mark.parametrize(
    "ending", [[], [{"type": "error", "error": {"type": "overloaded_error", "message": "Busy"}}]]
)
def test_a_stream_that_breaks_off_is_retried_and_none_of_it_runs(serve, ending):
    def broken(body):
        return server.dialect.stream(submit("half("), body)[:-3] + ending

    server = serve(Anthropic, broken, submit("whole()"))
    assert ask(server.connect(), stop=Unhurried()).reply.submissions[0].program == "whole()"


def test_an_upstream_failure_inside_a_success_is_retried(serve):
    failure = Refuse(200, {"error": {"code": 502, "message": "Provider returned error"}})
    server = serve(OpenRouter, failure, submit("a()"))
    assert ask(server.connect(), stop=Unhurried()).reply.submissions[0].program == "a()"


@every_dialect
def test_a_stop_ends_a_request_that_is_still_unanswered(serve, dialect):
    stop, released, answered = Stop(), threading.Event(), threading.Event()

    def hang(body):
        stop.set("interrupted")
        released.wait(30)
        answered.set()

    model = serve(dialect, hang, submit("a()")).connect()
    with pytest.raises(StoppedError, match="interrupted"):
        ask(model, stop=stop)
    assert not answered.is_set()
    released.set()
    assert ask(model).reply.submissions


def test_a_stop_ends_the_wait_before_a_retry(serve):
    class StoppedWhileWaiting(Stop):
        def sleep(self, seconds):
            threading.Timer(0.05, self.set, ["interrupted"]).start()
            super().sleep(seconds)

    server = serve(Chat, Refuse(429, "Later", {"retry-after": "500"}))
    with pytest.raises(StoppedError):
        ask(server.connect(), stop=StoppedWhileWaiting())
    assert len(server.seen) == 1


LLAMA_CPP_OVERFLOW = {"message": "too big", "type": "exceed_context_size_error", "n_ctx": 4096}
OPENAI_OVERFLOW = {"message": "too big", "code": "context_length_exceeded"}
GEMINI_OVERFLOW = (
    "The input token count (9000) exceeds the maximum number of tokens allowed (8192)."
)


@pytest.mark.parametrize(
    ("dialect", "refusal", "size"),
    [
        (Anthropic, Refuse(400, "prompt is too long: 210000 tokens > 200000 maximum"), 200_000),
        (Anthropic, Refuse(400, "input length and `max_tokens` exceed context limit"), None),
        (Anthropic, Refuse(413, "Request exceeds the maximum size"), None),
        (Responses, Refuse(400, {"error": OPENAI_OVERFLOW}), None),
        (Gemini, Refuse(400, GEMINI_OVERFLOW), 8192),
        (OpenRouter, Refuse(400, "This endpoint's maximum context length is 65536 tokens."), 65536),
        (Chat, Refuse(400, {"error": LLAMA_CPP_OVERFLOW}), 4096),
        (Chat, Refuse(500, "Context size has been exceeded."), None),
        (Chat, Refuse(400, "This model's maximum context length is 32768 tokens."), 32768),
    ],
)
def test_an_overflow_is_named_and_teaches_the_size(serve, dialect, refusal, size):
    model = serve(dialect, refusal).connect(context_window=500_000)
    with pytest.raises(WindowOverflowError):
        ask(model)
    assert model.context_window == (size or 500_000)


@pytest.mark.parametrize(
    ("dialect", "refusal"),
    [
        (Anthropic, Refuse(400, "Thinking may not be enabled when tool_choice forces tool use.")),
        (Responses, Refuse(400, "Unsupported value: 'tool_choice'")),
        (Gemini, Refuse(400, "Function calling mode `ANY` is not enabled for this model")),
        (OpenRouter, Refuse(404, "No endpoints found that support the 'tool_choice' value.")),
        (Chat, Refuse(400, "deepseek-reasoner does not support this tool_choice")),
    ],
)
def test_a_refusal_to_be_forced_is_learnt_once(serve, dialect, refusal):
    server = serve(dialect, submit("a()"), submit("b()"))
    server.objection = lambda body: server.dialect.forced(body) and refusal
    model, window = server.connect(), list(OPENING)
    turn(model, window)
    turn(model, window)
    assert [server.dialect.forced(seen.body) for seen in server.seen] == [True, False, False]


def test_a_concession_that_did_not_help_is_not_kept(serve):
    server = serve(Chat, *[Refuse(400, "Bad tool_choice")] * 2, submit("a()"))
    model = server.connect()
    with pytest.raises(ModelError, match="Bad tool_choice"):
        ask(model)
    ask(model)
    assert [server.dialect.forced(seen.body) for seen in server.seen] == [True, False, True]


def test_a_server_that_wants_reasoning_in_every_reply_takes_the_opening_turn(serve):
    def objection(body):
        if body["tool_choice"] == "required":
            return Refuse(400, "tool_choice 'required' is incompatible with thinking enabled")
        replies = [message for message in body["messages"] if message["role"] == "assistant"]
        if not all(reply.get("reasoning_content") for reply in replies):
            return Refuse(400, "Missing `reasoning_content` field in the assistant message")
        return None

    server = serve(Chat, submit("a()", thought="Hm."), submit("b()"))
    server.objection = objection
    model, window = server.connect(), list(OPENING)
    turn(model, window)
    turn(model, window)
    replies = [m for m in server.seen[-1].body["messages"] if "tool_calls" in m]
    assert [reply["reasoning_content"] for reply in replies] == [" ", "Hm."]
    assert len(server.seen) == 4


@pytest.mark.parametrize(
    ("dialect", "words"),
    [
        (Anthropic, "Expected `thinking` or `redacted_thinking`, but found `tool_use`."),
        (Chat, "Function call is missing a thought_signature in functionCall parts."),
        (OpenRouter, "A final `assistant` message must start with a thinking block"),
    ],
)
def test_a_server_that_takes_no_unsigned_call_is_told_of_the_opening_turn(serve, dialect, words):
    server = serve(dialect, submit("a()", thought="Hm."), submit("b()"))
    server.objection = lambda body: "call_opening" in json.dumps(body) and Refuse(400, words)
    model, window = server.connect(reasoning="low"), list(OPENING)
    turn(model, window)
    turn(model, window)
    assert "Your call of submit_program\\n----\\nopen_the_tree()" in server.last
    assert "Hm." in server.last
    assert len(server.seen) == 3


@pytest.mark.parametrize(
    ("dialect", "words"),
    [
        (Anthropic, "messages.3.content.0: Invalid `signature` in `thinking` block"),
        (Responses, "The encrypted content gAAA could not be verified."),
        (Gemini, "Corrupted thought signature."),
        (OpenRouter, "The block is bound to a different conversation: `thinking` block"),
    ],
)
def test_reasoning_that_no_longer_verifies_is_dropped_and_later_reasoning_kept(
    serve, dialect, words
):
    server = serve(dialect, submit("a()", thought="Old."), *[submit("b()", thought="New.")] * 2)
    model, window = server.connect(), list(OPENING)
    turn(model, window)
    (stale,) = server.dialect.signed
    server.dialect.signature_of_call.clear()
    server.objection = lambda body: stale in json.dumps(body) and Refuse(400, words)
    window[3] = Message("Notice", "The view was closed.")
    turn(model, window)
    turn(model, window)
    assert ("a()" in server.last, "Old." in server.last, "New." in server.last) == (
        True,
        False,
        True,
    )
    assert len(server.seen) == 4


@pytest.mark.filterwarnings("error")
def test_reasoning_bound_to_a_changed_prefix_is_left_to_anthropic_to_drop(serve):
    def objection(body):
        if "closed" in json.dumps(body) and "block_binding" not in body.get("thinking", {}):
            return Refuse(
                400, "Invalid `signature`. The block is bound to a different conversation"
            )
        return None

    def dropping(body):
        events = server.dialect.stream(submit("b()", thought="New."), body)
        dropped = {"type": "thinking_dropped", "reason": "prefix_binding_mismatch", "path": "3.0"}
        events[0]["message"]["input_transformations"] = [dropped]
        return events

    server = serve(Anthropic, submit("a()", thought="Old."), dropping, dropping)
    server.objection = objection
    model, window = server.connect(name="anthropic:claude-opus-5-5"), list(OPENING)
    turn(model, window)
    window[3] = Message("Notice", "The view was closed.")
    turn(model, window)
    turn(model, window)
    assert "Old." in server.last
    assert len(server.seen) == 4


@pytest.mark.parametrize(
    ("dialect", "refusal"),
    [
        (Chat, Refuse(500, "image input is not supported - hint: provide the mmproj")),
        (Chat, Refuse(400, "unknown variant `image_url`, expected `text`")),
        (Chat, Refuse(400, "messages[5].content must be a string")),
        (OpenRouter, Refuse(404, "No endpoints found that support image input")),
    ],
)
def test_a_model_that_turns_out_to_be_text_only_gets_descriptions(serve, dialect, refusal):
    server = serve(dialect, submit("a()"), submit("b()"))
    server.objection = lambda body: "image_url" in json.dumps(body) and refusal
    model, window = server.connect(), [picture("AAAA"), *OPENING, picture("BBBB")]
    turn(model, window)
    refused = len(server.seen) - 1
    turn(model, window)
    assert server.last.count("is not shown") == 2
    assert len(server.seen) == refused + 2


def test_one_bad_picture_does_not_hide_the_others(serve):
    server = serve(Anthropic, *[submit("a()")] * 4)
    server.objection = lambda b: "BBBB" in json.dumps(b) and Refuse(400, "Could not process image")
    model, window = server.connect(), list(OPENING)
    for pixels in ("AAAA", "BBBB", "CCCC", "DDDD"):
        turn(model, window, picture(pixels))
    assert [pixels in server.last for pixels in ("AAAA", "BBBB", "CCCC")] == [True, False, True]


def test_a_strict_chat_template_gets_alternating_roles_and_short_ids(serve):
    def objection(body):
        roles = [message["role"] for message in body["messages"]]
        if {("tool", "user"), ("user", "user")} & set(itertools.pairwise(roles)):
            return Refuse(400, "Unexpected role 'user' after role 'tool'")
        if any(len(m["tool_call_id"]) != 9 for m in body["messages"] if m["role"] == "tool"):
            return Refuse(400, "Tool call id was call_opening but must be a-z, with a length of 9.")
        return None

    server = serve(Chat, submit("a()"), submit("b()"))
    server.objection = objection
    model, window = server.connect(), list(OPENING)
    turn(model, window, Message("View: a", "1"), Message("View: b", "2"))
    turn(model, window)
    assert server.seen[-1].body["messages"][-1]["content"] == "View: a\n----\n1\n\nView: b\n----\n2"
    assert len(server.seen) == 4


def test_an_error_under_status_200_is_shown_or_retried(serve):
    overloaded = Refuse(200, {"error": {"message": "upstream overloaded", "code": 502}})
    server = serve(Chat, overloaded, submit("a()"), Refuse(200, {"error": "Unexpected endpoint"}))
    model = server.connect()
    assert ask(model, stop=Unhurried()).reply.submissions[0].program == "a()"
    with pytest.raises(ModelError, match="Unexpected endpoint"):
        ask(model)


def test_a_malformed_call_goes_back_as_valid_json(serve):
    server = serve(Chat, Say((Call('{"x": 1e999}'),)), submit("a()"))
    model, window = server.connect(), list(OPENING)
    for _ in range(2):
        turn(model, window)
    assert "Infinity" not in server.last


@pytest.mark.parametrize("count", [None, 2**64 - 1])
def test_token_counts_that_are_null_or_absurd_are_zero(serve, count):
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": "a"}}
    usage = dict.fromkeys(("prompt_tokens", "completion_tokens", "total_tokens"), count)
    reply = {"id": "1", "object": "chat.completion", "model": "m", "choices": [choice]}
    response = ask(serve(Chat, Refuse(200, {**reply, "usage": usage})).connect())
    assert (response.reply.text, response.usage.input_tokens) == ("a", 0)
