"""Conversations through each real client library, against a server that enforces the rules."""

import itertools
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from attrs import evolve
from provider_dialects import (
    CACHED_TOKENS,
    DIALECTS,
    INPUT_TOKENS,
    OUTPUT_TOKENS,
    Anthropic,
    Call,
    Chat,
    Gemini,
    OpenRouter,
    Responses,
    Say,
    call,
    submit,
)
from provider_server import OPENING, SYSTEM, ask, serve_fixture, turn  # noqa: F401

from gg_core.window.items import Message, Picture, Reply, Result, Submission

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
every_dialect = pytest.mark.parametrize("dialect", DIALECTS)

PIXELS = "iVBORw0KGgoAAAANSUhEUg=="
PICTURE = Message("File: a.png", "A PNG picture, 16 bytes.", picture=Picture("image/png", PIXELS))


def programs(response):
    return [submission.program for submission in response.reply.submissions]


def strings(value):
    """Every string in a request, including those inside a call's JSON arguments."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from strings(json.loads(inner) if key == "arguments" else inner)
    elif isinstance(value, list):
        for inner in value:
            yield from strings(inner)
    elif isinstance(value, str):
        yield value


def without_cache_marks(value):
    """A cache mark moves to the newest message, and is no part of the cached prefix."""
    if isinstance(value, dict):
        return {k: without_cache_marks(v) for k, v in value.items() if k != "cache_control"}
    if not isinstance(value, list):
        return value
    if len(value) == 1 and isinstance(value[0], dict) and value[0].get("type") == "text":
        return value[0]["text"]
    return [without_cache_marks(inner) for inner in value]


@every_dialect
def test_the_one_tool_is_forced_and_messages_go_as_written(serve, dialect):
    server = serve(dialect, submit("first()", "second()", text="Two steps."))
    response = ask(server.connect())
    assert (response.reply.text, programs(response)) == ("Two steps.", ["first()", "second()"])
    assert not response.truncated
    body = server.seen[0].body
    assert server.dialect.forced(body)
    assert server.dialect.tools(body) == ["submit_program"]
    sent = {SYSTEM, "Task\n----\nFix the test.", "open_the_tree()", "ok", "View: tree\n----\nsrc/"}
    assert sent <= set(strings(body))
    assert max(map(len, strings(body))) < 80, "a library added words of its own"


@every_dialect
def test_only_the_submitted_bytes_are_the_program_and_they_go_back_exactly(serve, dialect):
    program = '\ufeff\n```python\r\n\tprint("é\\n😀\0 <|im_end|> <think>x</think>")\n```\n  '
    server = serve(dialect, submit(program, text="```python\ndecoy()\n```"), submit("next()"))
    model, window = server.connect(), list(OPENING)
    assert programs(turn(model, window, Message("View: raw", program))) == [program]
    turn(model, window)
    assert {program, f"View: raw\n----\n{program}"} <= set(strings(server.seen[-1].body))


@every_dialect
def test_each_request_extends_the_last_and_carries_its_reasoning(serve, dialect):
    script = [submit("a()", "b()", thought=f"Thought {n}.", text=f"Step {n}.") for n in range(4)]
    server = serve(dialect, *script)
    window = list(OPENING)
    for n in range(4):
        # A new connection each turn, as after `gg resume`.
        turn(server.connect(reasoning="high"), window, Message(f"View: {n}", "rows"), PICTURE)
    assert len(server.dialect.signed) == 4
    for signature, thought in list(server.dialect.signed.items())[:3]:
        assert thought in server.last
        assert signature in server.last or dialect is Chat
    bodies = [without_cache_marks(seen.body) for seen in server.seen]
    for earlier, later in itertools.pairwise(bodies):
        history = server.dialect.history(later)
        assert len(history) > len(server.dialect.history(earlier))
        cut = {k: v[: len(earlier[k])] if v is history else v for k, v in later.items()}
        assert json.dumps(cut) == json.dumps(earlier)


@pytest.mark.parametrize("dialect", [Anthropic, OpenRouter])
def test_a_provider_that_caches_on_request_is_asked_to(serve, dialect):
    server = serve(dialect, submit("a()"))
    ask(server.connect())
    body = server.seen[0].body
    assert "cache_control" in json.dumps(body.get("system", body["messages"][0]))
    assert "cache_control" in body or "cache_control" in json.dumps(body["messages"][-1])


@pytest.mark.parametrize("dialect", [Anthropic, OpenRouter])
def test_a_turn_with_many_views_marks_where_the_cache_ended(serve, dialect):
    server = serve(dialect, submit("a()"), submit("b()"))
    model, window = server.connect(), list(OPENING)
    turn(model, window, *(Message(f"View: {n}", "rows") for n in range(30)))
    turn(model, window)
    first, second = (seen.body["messages"] for seen in server.seen)
    assert "cache_control" in second[len(first) - 1]["content"][-1]
    assert without_cache_marks(second[: len(first)]) == without_cache_marks(first)
    assert json.dumps(server.seen[1].body).count("cache_control") == 4


@pytest.mark.parametrize(
    ("name", "reasoning"), [("claude-haiku-4-5", "low"), ("claude-opus-5-5", None)]
)
def test_a_model_known_to_refuse_forcing_is_not_forced(serve, name, reasoning):
    server = serve(Anthropic, submit("a()", thought="Hm."))
    ask(server.connect(name=f"anthropic:{name}", reasoning=reasoning))
    assert [server.dialect.forced(seen.body) for seen in server.seen] == [False]


def test_redacted_reasoning_goes_back(serve):
    redacted = {"type": "redacted_thinking", "data": "b3BhcXVl"}

    def answer(body):
        message = server.dialect.answer(submit("a()"), body)
        return {**message, "content": [redacted, *message["content"]]}

    server = serve(Anthropic, answer, submit("b()"))
    model, window = server.connect(max_output_tokens=4000), list(OPENING)
    turn(model, window)
    turn(model, window)
    assert server.seen[1].body["messages"][3]["content"][0] == redacted
    assert server.seen[1].body["max_tokens"] == 4000


@every_dialect
def test_a_window_continues_under_any_other_model(serve, dialect):
    window = list(OPENING)
    for other in DIALECTS:
        say = Say((call(f"by_{other.__name__}()", id="functions.run:0"),), "Said.", "Private.")
        turn(serve(other, say).connect(), window)
    server = serve(dialect, submit("done()"))
    turn(server.connect(), window)
    assert all(f"by_{other.__name__}()" in server.last for other in DIALECTS)
    assert server.last.count("Said.") == len(DIALECTS)
    assert "Private." not in server.last


@every_dialect
@pytest.mark.parametrize("arguments", ['{"program": "delete(\'bu', '{"program": "delete()"}', ""])
def test_a_call_cut_off_is_no_program_and_the_next_request_is_valid(serve, dialect, arguments):
    cut = Say((call("whole()"), Call(arguments)), thought="Hm.", ending="length")
    server = serve(dialect, cut, submit("again()"))
    model, window = server.connect(), list(OPENING)
    response = turn(model, window)
    assert response.truncated
    assert programs(response) == ["whole()", None]
    assert programs(turn(model, window)) == ["again()"]


@every_dialect
def test_a_call_stopped_by_a_content_filter_is_no_program(serve, dialect, capsys):
    response = ask(serve(dialect, submit("half(", ending="filter")).connect())
    assert not any(programs(response))
    assert "content filter" in capsys.readouterr().err


@every_dialect
def test_malformed_calls_are_no_programs_and_the_next_request_is_valid(serve, dialect):
    calls = (
        Call('{"code": "a()"}'),
        Call('{"program": ["a()"]}'),
        Call('{"program": null}'),
        Call("{}"),
        Call(json.dumps({"source": "x" * 5000})),
        call("a()", name="read_file"),
        call("a()", name="not a <name>"),
    )
    server = serve(dialect, Say(calls), submit("again()"))
    model, window = server.connect(), list(OPENING)
    assert programs(turn(model, window)) == [None] * len(calls)
    assert programs(turn(model, window)) == ["again()"]
    assert "read_file" in server.last
    assert "xxxx" not in server.last


@pytest.mark.parametrize("dialect", [Responses, OpenRouter, Chat])
def test_arguments_that_are_no_json_object_are_no_program(serve, dialect):
    calls = tuple(map(Call, ["print(1)", '"a()"', "[1]", '{"program": "\\ud83d"}']))
    server = serve(dialect, Say(calls), submit("again()"))
    model, window = server.connect(), list(OPENING)
    assert programs(turn(model, window)) == [None] * len(calls)
    assert programs(turn(model, window)) == ["again()"]


@every_dialect
def test_replies_with_no_call_leave_the_next_request_valid(serve, dialect):
    script = (Say(), Say(text=" \n"), Say(thought="Hm.", ending="length"), Say(text="Done?"))
    server = serve(dialect, *script, submit("a()"))
    model, window = server.connect(), list(OPENING)
    replies = [turn(model, window).reply for _ in script]
    assert [(r.text, r.submissions) for r in replies] == [("", ())] * 3 + [("Done?", ())]
    assert programs(turn(model, window)) == ["a()"]


@every_dialect
@pytest.mark.parametrize("call_id", ["call_opening", "same", "", None])
def test_every_call_gets_an_id_of_its_own(serve, dialect, call_id):
    if dialect is OpenRouter:
        call_id = call_id or ""  # It always sends the field.
    twins = Say((call("a()", id=call_id), call("b()", id=call_id)))
    server = serve(dialect, twins, twins, submit("c()"))
    model, window = server.connect(), list(OPENING)
    for _ in range(3):
        turn(model, window)
    ids = [item.submission for item in window if isinstance(item, Result)]
    assert all(ids)
    assert len(set(ids)) == len(ids) == 6


def test_a_compatible_server_may_send_arguments_as_an_object(serve):
    server = serve(Chat, Say((Call({"program": "a()"}), Call(None))))
    assert programs(ask(server.connect())) == ["a()", None]


@every_dialect
def test_replies_that_gg_wrote_may_share_an_id(serve, dialect):
    server = serve(dialect, submit("a()"))
    assert programs(ask(server.connect(), OPENING * 3)) == ["a()"]
    assert server.last.count("open_the_tree()") == 3


@every_dialect
def test_text_that_no_encoding_can_carry_is_replaced(serve, dialect):
    server = serve(dialect, submit("a()"))
    ask(server.connect(), [*OPENING, Message("File: caf\udce9", "text")])
    assert "File: caf?" in server.last


@every_dialect
def test_a_picture_travels_in_a_user_message_after_the_results(serve, dialect):
    server = serve(dialect, submit("a()", "b()"), submit("c()"))
    model, window = server.connect(), list(OPENING)
    turn(model, window, PICTURE)
    turn(model, window)
    last = server.dialect.history(server.seen[-1].body)[-1]
    assert last["role"] == "user"
    pieces = last.get("content") or last["parts"]
    assert PICTURE.text in strings(pieces[-2])
    assert PIXELS in json.dumps(pieces[-1])
    assert server.last.count(PIXELS) == 1


@every_dialect
def test_a_text_only_model_gets_a_description(serve, dialect):
    server = serve(dialect, submit("a()"))
    ask(server.connect(pictures=False), [*OPENING, PICTURE])
    assert PIXELS not in server.last
    assert "A PNG picture, 16 bytes.\\nThe picture (image/png) is not shown" in server.last


def test_a_format_that_the_model_does_not_read_is_described(serve):
    server = serve(Anthropic, submit("a()"))
    ask(server.connect(), [*OPENING, evolve(PICTURE, picture=Picture("image/bmp", PIXELS))])
    assert "The picture (image/bmp) is not shown" in server.last


@every_dialect
def test_tokens_are_counted_alike(serve, dialect):
    usage = ask(serve(dialect, submit("a()")).connect()).usage
    assert (usage.input_tokens, usage.cache_read_tokens, usage.output_tokens) == (
        INPUT_TOKENS,
        CACHED_TOKENS,
        OUTPUT_TOKENS,
    )


def test_cost_is_the_list_price_or_the_providers_own_figure(serve):
    # Dollars for a million tokens: 3 in, 0.30 read from the cache, 3.75 written to it, 15 out.
    listed = (300 * 3 + 600 * 0.3 + 100 * 3.75 + 50 * 15) / 1e6
    usage = ask(serve(Anthropic, submit("a()")).connect()).usage
    assert (usage.cost, usage.cache_write_tokens) == (pytest.approx(listed), 100)
    assert ask(serve(OpenRouter, submit("a()")).connect()).usage.cost == 0.0125


@pytest.mark.parametrize("dialect", [Anthropic, Responses, Gemini, OpenRouter])
def test_a_listed_model_has_a_window_and_a_price(serve, dialect):
    model = serve(dialect, submit("a()")).connect()
    assert model.context_window >= 200_000
    assert 0 < ask(model).usage.cost < 0.1


def test_a_local_model_takes_no_price_or_window_from_a_famous_name(serve):
    server = serve(Chat, submit("a()"))
    model = server.connect(name="gpt-4o")
    assert (model.context_window, ask(model).usage.cost) == (None, None)
    assert server.connect(context_window=4096).context_window == 4096


def test_a_compatible_server_gets_only_the_common_fields(serve):
    server = serve(Chat, submit("a()"), submit("a()"))
    ask(server.connect())
    ask(server.connect(max_output_tokens=99, reasoning="low"))
    plain, limited = (seen.body for seen in server.seen)
    assert plain.keys() == {"model", "messages", "tools", "tool_choice", "stream"}
    assert "strict" not in plain["tools"][0]["function"]
    assert limited == {**plain, "max_tokens": 99, "reasoning_effort": "low"}


def test_the_stored_form_of_a_reply_is_fixed(serve):
    """Records outlive releases. Whoever changes this shape must still read the one written here."""
    server = serve(Anthropic, submit("a()", text="Said.", thought="Hm."))
    native = ask(server.connect()).reply.native
    assert native.pop("origin").startswith("anthropic:claude-sonnet-4-6@")
    reasoning = {"text": "Hm.", "signature": "c2lnMDAwMDAwMDE=", "provider": "anthropic"}
    assert native == {
        "format": 1,
        "provider": "anthropic",
        "parts": [
            {"kind": "reasoning", **reasoning},
            {"kind": "text", "text": "Said."},
            {"kind": "call"},
        ],
    }


@pytest.mark.parametrize("native", [{"format": 2}, {"format": 1, "parts": 3}, "text", [1]])
def test_a_stored_form_that_cannot_be_read_loses_no_program(serve, native):
    server = serve(Chat, submit("b()"))
    reply = Reply("Said.", (Submission("one", "a()"),), native)
    ask(server.connect(), [*OPENING, reply, Result("one", "ok")])
    assert {"Said.", "a()"} <= set(strings(server.seen[0].body))


@every_dialect
def test_sixteen_agents_share_a_model_and_wait_together(serve, dialect):
    all_arrived = threading.Barrier(16, timeout=30)

    def echo(body):
        all_arrived.wait()
        return submit(next(text for text in strings(body) if text.startswith("Agent")))

    model = serve(dialect, *[echo] * 16).connect()
    tasks = [Message(f"Agent {n}", "Work.") for n in range(16)]
    with ThreadPoolExecutor(16) as pool:
        responses = list(pool.map(lambda task: ask(model, [task]), tasks))
    assert [programs(response) for response in responses] == [[task.text] for task in tasks]
