"""A long conversation, whose earlier turns are not encoded again."""

import pytest
from attrs import evolve
from provider_clouds import Bedrock, VertexClaude
from provider_dialects import DIALECTS, Call, Chat, Say, submit
from provider_server import OPENING, Refuse, ask, serve_fixture, turn  # noqa: F401

from gg_core import Band, Message, Picture, Reply
from gg_core.plugins.providers.common import splicing

PICTURE = Message("File: a.png", "A picture.", picture=Picture("image/png", "iVBORw0KGgoAAAAN"))
SCRIPT = (
    submit("a('é')", "b()", thought="Hm.", text="Said."),
    Say(text="Only words."),
    Say(),
    Say((Call("{}"),), thought="Oh."),
    submit("c()"),
)


@pytest.fixture(autouse=True)
def rendered(monkeypatch):
    """Makes every window long, and notes how many messages the library is given each time."""
    counts, complete = [], splicing.Splice.complete

    def counting(splice, content):
        counts.append(len(splice.messages))
        return complete(splice, content)

    monkeypatch.setattr(splicing, "MIN_ITEMS", 0)
    monkeypatch.setattr(splicing.Splice, "complete", counting)
    return counts


def agrees(server, model, window, **settings):
    """Whether the model sends what one that has seen none of the window sends."""
    server.script += [submit("a()")] * 2
    ask(model, window)
    ask(server.connect(**settings), window)
    return server.seen[-2].body == server.seen[-1].body


@pytest.mark.parametrize("dialect", [*DIALECTS, VertexClaude, Bedrock])
def test_the_request_is_the_one_that_the_library_would_have_made(
    serve, monkeypatch, rendered, dialect
):
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "made-up")
    monkeypatch.setenv("AWS_REGION", "us-east-1")
    server = serve(dialect, *SCRIPT * 2)
    model, window = server.connect(reasoning="high"), [*OPENING, *OPENING[1:]]
    for number in range(10):
        views = [Message(f"View: {number}", "rows", Band.TEXT, "rows")] * (12 if number % 3 else 1)
        turn(model, window, *views, *[PICTURE] * (number == 1))
    window += OPENING[1:]  # Its call's id is in use among the turns that are left out.
    first_view = next(n for n, item in enumerate(window) if getattr(item, "selector", None))
    window[first_view] = evolve(window[first_view], band=Band.HISTORY, selector=None)
    assert agrees(server, model, window, reasoning="high")
    assert rendered[-2] <= 17 < 23 <= rendered[-1]
    replies = [n for n, item in enumerate(window) if isinstance(item, Reply)]
    closed = [*window[: replies[8] - 1], Message("Notice", "Closed."), *window[replies[8] :]]
    compacted = [*window[: replies[1]], Message("Notice", "Archived."), *window[replies[7] :]]
    for changed in (closed, window, window[: replies[-2]], compacted):
        assert agrees(server, model, changed, reasoning="high")


@pytest.mark.parametrize("words", ["tool call id must have a length of 9", "roles must alternate"])
def test_a_workaround_applies_to_the_earlier_turns_too(serve, words):
    server = serve(Chat, *[submit("a()")] * 6, Refuse(400, words), *[submit("a()")] * 5)
    model, window = server.connect(), list(OPENING)
    for _ in range(11):
        turn(model, window)
    key = "shortCallIds" if "9" in words else "alternatingRoles"
    assert agrees(server, model, window, workarounds={key: True})
