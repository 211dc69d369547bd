"""Replies that are passed on as they are written."""

import json
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from provider_dialects import (
    DIALECTS,
    INPUT_TOKENS,
    Anthropic,
    Call,
    Chat,
    Gemini,
    Responses,
    Say,
    call,
    submit,
)
from provider_server import OPENING, Refuse, Unhurried, ask, serve_fixture, turn  # noqa: F401

from gg_core import Stop, StoppedError
from gg_core.plugins.providers.common.streaming import ProgramDecoder

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
every_dialect = pytest.mark.parametrize("dialect", DIALECTS)

PROGRAM = 'print("é\\n😀 <think>")\r\n\tdone()\n'


class Screen(list):
    def __call__(self, kind, text):
        self.append((kind, text))

    def __bool__(self):
        return True

    def shown(self, kind):
        """What stands after the last restart."""
        start = max((n for n, chunk in enumerate(self) if chunk[0] == "restart"), default=0)
        return "".join(text for each, text in self[start:] if each == kind)


def programs(response):
    return [submission.program for submission in response.reply.submissions]


@given(st.text(), st.booleans(), st.integers(1, 13), st.sampled_from([{}, {"a": '"program":"'}]))
def test_a_program_is_decoded_wherever_its_json_is_cut(program, escaped, size, before):
    written = json.dumps({**before, "program": program, "z": "x"}, ensure_ascii=escaped)
    decoder = ProgramDecoder()
    cut = (written[start : start + size] for start in range(0, len(written), size))
    assert "".join(map(decoder.feed, cut)) == program


@every_dialect
def test_reasoning_text_and_programs_stream_and_the_reply_goes_back_whole(serve, dialect):
    say = submit(PROGRAM, "second()", thought="Let me think.", text="Two steps follow.")
    server, screen = serve(dialect, say, submit("next()")), Screen()
    model, window = server.connect(reasoning="high"), list(OPENING)
    response = turn(model, window, on_chunk=screen)
    assert (screen.shown("reasoning"), screen.shown("text")) == (say.thought, say.text)
    assert screen.shown("program") == f"{PROGRAM}\nsecond()"
    assert [kind for kind, _ in screen].count("program") > (1 if issubclass(dialect, Gemini) else 5)
    assert (response.reply.text, programs(response)) == (say.text, [PROGRAM, "second()"])
    assert (response.usage.input_tokens, response.usage.output_tokens) == (INPUT_TOKENS, 50)
    assert (response.usage.cost is None) == (ask(model, window).usage.cost is None)
    assert say.thought in server.last


@every_dialect
def test_a_piece_arrives_before_the_reply_ends_and_a_stop_ends_the_rest(serve, dialect):
    server, stop, released = (
        serve(dialect, submit("a()", text="early and LATE")),
        Stop(),
        threading.Event(),
    )
    server.before_event = lambda event: "LATE" in json.dumps(event) and released.wait(30)
    screen = Screen()

    def show(kind, text):
        screen(kind, text)
        stop.set("interrupted")

    with pytest.raises(StoppedError):
        ask(server.connect(), stop=stop, on_chunk=show)
    released.set()
    assert screen == [("text", "early")]


@every_dialect
def test_a_stream_that_breaks_off_is_withdrawn_and_sent_again(serve, dialect):
    def broken(body):
        events = server.dialect.stream(submit("half()", text="Lost words"), body)
        return events[: -3 if len(events) > 4 else -1]

    server, screen = serve(dialect, broken, submit("whole()")), Screen()
    assert programs(ask(server.connect(), stop=Unhurried(), on_chunk=screen)) == ["whole()"]
    assert screen.index(("text", "Lost ")) < screen.index(("restart", ""))
    assert (screen.shown("text"), screen.shown("program")) == ("", "whole()")


@every_dialect
def test_a_streamed_call_that_was_cut_off_is_no_program(serve, dialect):
    cut = Say((call("whole()"), Call('{"program": "delete()"}')), ending="length")
    response = ask(serve(dialect, cut).connect(), on_chunk=Screen())
    assert (response.truncated, programs(response)) == (True, ["whole()", None])


@pytest.mark.parametrize("ignores", [False, True])
def test_a_server_that_does_not_stream_is_shown_whole(serve, ignores):
    def objection(body):
        whole = server.dialect.answer(submit("unread()"), body)
        return body["stream"] and (whole if ignores else Refuse(400, "Unknown: stream_options"))

    server, screen = serve(Chat, submit("a()", text="Said."), submit("b()")), Screen()
    server.objection = objection
    model = server.connect()
    ask(model, stop=Unhurried(), on_chunk=screen)
    assert screen[-3:] == [("restart", ""), ("text", "Said."), ("program", "a()")]
    ask(model, on_chunk=screen)
    assert [seen.body["stream"] for seen in server.seen] == [True] * (1 + ignores) + [False] * 2


def test_reasoning_is_asked_for_unless_the_account_may_not_have_it(serve):
    refusal = Refuse(400, "Your organization must be verified to generate reasoning summaries.")
    server = serve(Responses, submit("a()"))
    server.objection = lambda body: "summary" in body["reasoning"] and refusal
    assert programs(ask(server.connect(reasoning="low"), on_chunk=Screen())) == ["a()"]
    assert len(server.seen) == 2


def test_anthropic_is_asked_not_to_hold_the_program_back(serve):
    server = serve(Anthropic, submit("a()"))
    ask(server.connect(), on_chunk=Screen())
    assert server.seen[0].body["tools"][0]["eager_input_streaming"]


def piece(arguments, name="submit_program", **fields):
    return {"function": {"name": name, "arguments": arguments}, **fields}


A, B = '{"program": "a()"}', '{"program": "b()"}'


@pytest.mark.parametrize(
    "calls",
    [
        [piece(A, index=0, id="1"), piece(B, index=0, id="2")],
        [piece(A[:5]), piece(A[5:], None), piece(B)],
        [piece(A[:5], index=0, id="1"), piece(A[5:], index=0, id="1"), piece(B, index=1)],
        [piece(json.loads(A), index=0), piece(json.loads(B), index=1)],
    ],
    ids=["one index", "no index", "name repeated", "objects"],
)
def test_calls_are_put_together_as_compatible_servers_cut_them(serve, calls):
    usage = {"prompt_tokens": 900, "completion_tokens": None}
    chunks = [{"choices": [{"delta": {"tool_calls": [c]}}], "usage": usage} for c in calls]
    chunks.append({"choices": [{"finish_reason": "tool_calls"}]})
    response = ask(serve(Chat, lambda body: chunks).connect(), on_chunk=Screen())
    assert (programs(response), response.usage.input_tokens) == (["a()", "b()"], 900)
