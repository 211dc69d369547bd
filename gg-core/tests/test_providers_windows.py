"""The size of a window: what servers say of it, and what they do to a request that is too large."""

import json

import pytest
from provider_clouds import Ollama
from provider_dialects import DIALECTS, Chat, OpenRouter, submit
from provider_server import KEY, OPENING, Refuse, Unhurried, ask, serve_fixture, turn  # noqa: F401

from gg_core import Message, ModelError, Picture, WindowOverflowError

LONG = Message("View: long", "def total(rows): return sum(rows)\n" * 1000)


def listing(**model):
    return {"data": [{"id": "other", "max_model_len": 999}, {"id": "qwen3:8b", **model}]}


def running(size):
    return {"models": [{"name": "qwen3:8b", "context_length": size}]}


def counting(server, tokens):
    """A reply whose server says that the request had so many tokens."""

    def answer(body):
        usage = {"prompt_tokens": tokens, "completion_tokens": 1, "total_tokens": tokens + 1}
        return server.dialect.answer(submit("a()"), body) | {"usage": usage}

    return answer


def picture(letter, size):
    return Message("File: a.png", "A picture.", picture=Picture("image/png", letter * size))


@pytest.mark.parametrize(
    ("dialect", "path", "page"),
    [
        (Chat, "/v1/models", listing(max_model_len=32768)),
        (Chat, "/v1/models", listing(context_length=32768)["data"]),
        (
            Chat,
            "/v1/models",
            {"data": [{"id": "a.gguf", "owned_by": "llamacpp", "meta": {"n_ctx": 32768}}]},
        ),
        (Chat, "/props", {"default_generation_settings": {"n_ctx": 32768}}),
        (Chat, "/api/ps", running(32768)),
        (Ollama, "/api/ps", running(32768)),
        (Ollama, "/api/show", {"parameters": 'stop  "x"\nnum_ctx      32768'}),
        (Ollama, "/api/show", {"remote_host": "cloud", "model_info": {"q.context_length": 32768}}),
        (
            OpenRouter,
            "/api/v1/models",
            {"data": [{"id": "anthropic/claude-sonnet-4.6", "context_length": 32768}]},
        ),
    ],
)
def test_the_server_is_asked_once_for_its_window(serve, capsys, dialect, path, page):
    server = serve(dialect, submit("a()"))
    server.pages[path] = page
    model = server.connect()
    assert server.visits == []
    assert model.context_window == 32768
    visits = len(server.visits)
    ask(model)
    assert (model.context_window, len(server.visits)) == (32768, visits)
    assert server.visits[0].headers["authorization"] == f"Bearer {KEY}"
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "page",
    [None, b"<html>", [1], {"data": 3}, listing(max_model_len=True), listing(max_model_len=0)],
)
def test_a_guess_is_said_to_be_one_once(serve, capsys, page):
    server = serve(Chat, submit("a()"), submit("b()"))
    server.pages |= dict.fromkeys(("/v1/models", "/props", "/api/ps", "/api/show"), page)
    model = server.connect()
    assert model.context_window is None
    ask(model), ask(model)
    assert capsys.readouterr().err.count("guess is 128,000 tokens; give the size with") == 1


def test_a_size_in_the_profile_is_not_asked_for(serve):
    server = serve(Chat, submit("a()"))
    model = server.connect(context_window=9000)
    ask(model)
    assert (model.context_window, server.visits) == (9000, [])


def test_ollama_tells_the_size_once_it_has_loaded_the_model(serve, capsys):
    server = serve(Ollama, submit("a()"))
    server.pages["/api/show"] = {"model_info": {"qwen3.context_length": 262144}}
    model = server.connect()
    assert model.context_window is None
    server.pages["/api/ps"] = running(4096)
    ask(model)
    assert model.context_window == 4096
    assert "only 4,096 tokens; raise it with OLLAMA_CONTEXT_LENGTH" in capsys.readouterr().err


@pytest.mark.parametrize(("counted", "page"), [(4096, None), (4095, None), (2050, running(4096))])
def test_a_request_that_was_cut_silently_is_an_overflow(serve, capsys, counted, page):
    server = serve(Chat)
    server.script.append(counting(server, counted))
    server.pages["/api/ps"] = page
    with pytest.raises(WindowOverflowError) as caught:
        ask(server.connect(context_window=100_000), [*OPENING, LONG])
    assert caught.value.window == 4096
    assert "cut the request to its window of 4,096" in (said := capsys.readouterr().err)
    assert "OLLAMA_CONTEXT_LENGTH" in said


@pytest.mark.parametrize(
    ("counted", "page", "doubted"),
    [(8192, None, False), (40, None, False), (3000, running(65536), False), (3000, None, True)],
)
def test_a_low_count_alone_does_not_shrink_the_window(serve, capsys, counted, page, doubted):
    server = serve(Chat)
    server.script.append(counting(server, counted))
    server.pages["/api/ps"] = page
    model = server.connect(context_window=100_000)
    ask(model, [*OPENING, LONG])
    assert model.context_window == 100_000
    assert ("may be cutting" in capsys.readouterr().err) == doubted


@pytest.mark.parametrize(
    ("words", "size"),
    [
        (
            "This model's maximum prompt length is 32768 but the request contains 40000 tokens.",
            32768,
        ),
        ("Invalid request: Your request exceeded model token limit: 262144", 262144),
        ("exceeded model token limit", None),
        (
            "You passed 32769 input tokens and requested 4096 output tokens. "
            "However, the model's context length is only 32768 tokens",
            32768,
        ),
        ("`inputs` must have less than 4096 tokens, which is the limit", None),
        ("Range of input length should be at maximum 30720", None),
        ("The input (9000 tokens) is longer than the model's context length (8,192 tokens).", 8192),
    ],
)
def test_an_overflow_is_known_by_what_it_speaks_of(serve, words, size):
    with pytest.raises(WindowOverflowError) as caught:
        ask(serve(Chat, Refuse(400, words)).connect())
    assert caught.value.window == size


@pytest.mark.parametrize(
    "words",
    [
        "max_tokens is too large: 100000. This model supports at most 16384 completion tokens",
        "Invalid 'tools[0].name': string too long. Expected a string with maximum length 64",
        "Post to the runner: context deadline exceeded",
        "Your credit balance is too low for this many tokens",
    ],
)
def test_another_limit_is_no_overflow(serve, words):
    with pytest.raises(ModelError) as caught:
        ask(serve(Chat, Refuse(400, words)).connect())
    assert type(caught.value) is ModelError


@pytest.mark.parametrize("cause", ["size", "content"])
def test_a_trial_tells_whether_an_unexplained_refusal_is_for_size(serve, cause):
    def objection(body):
        text = json.dumps(body)
        return (text.count("View: long") > 2 if cause == "size" else "poison" in text) and refusal

    server, refusal = serve(Chat, *[submit("a()")] * 4), Refuse(400, "请求无效")
    server.objection = objection
    model, window = server.connect(), list(OPENING)
    for last in (LONG, LONG, Message("View: long", "poison")):
        turn(model, window, last)
    with pytest.raises(ModelError, match="请求无效") as caught:
        ask(model, window)
    assert isinstance(caught.value, WindowOverflowError) == (cause == "size")
    assert (len(server.seen), server.seen[-1].body["max_tokens"]) == (5, 16)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_picture_that_makes_a_request_too_large_goes_and_the_window_stays(serve, dialect):
    server = serve(dialect, *[submit("a()")] * 3)
    server.objection = lambda body: len(json.dumps(body)) > 500_000 and Refuse(413, b"<html>")
    model, window = server.connect(context_window=200_000), [*OPENING, picture("A", 4000)]
    turn(model, window, picture("B", 1_400_000))
    turn(model, window, LONG)
    turn(model, window)
    assert ["AAAA" in server.last, "BBBB" in server.last, "View: long" in server.last] == [
        True,
        False,
        True,
    ]
    assert (model.context_window, len(server.seen)) == (200_000, 4)


def test_pictures_that_pile_up_go_before_the_newest(serve):
    server = serve(Chat, *[submit("a()")] * 4)
    server.objection = lambda body: len(json.dumps(body)) > 500_000 and Refuse(413)
    model, window = server.connect(), list(OPENING)
    for letter in "ABCD":
        turn(model, window, picture(letter, 200_000))
    assert [letter * 9 in server.last for letter in "ABC"] == [False, False, True]


def test_text_that_makes_a_request_too_large_is_an_overflow(serve):
    server = serve(Chat)
    server.objection = lambda body: Refuse(413)
    with pytest.raises(WindowOverflowError):
        ask(server.connect(), [*OPENING, picture("A", 40), LONG], Unhurried())
