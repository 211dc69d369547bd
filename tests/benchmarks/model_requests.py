"""The CPU that one request takes late in a long run, beside `json.dumps` of the same request."""

import json
import multiprocessing
import os
import statistics
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "gg-core/tests"))

from provider_clouds import Bedrock
from provider_dialects import Anthropic, Chat, Gemini, OpenRouter, Responses, submit
from provider_server import OPENING, Server, ask

from gg_core import Message, Reply, Result, Submission
from gg_core.plugins.providers import ModelSettings, connect

TURNS, ROUNDS = 2000, 7
PROGRAM = "import gg\n" + 'gg.views.open_text("rows", gg.files.read_file("src/a.py"))\n' * 4
VIEW = "def total(rows):\n    return sum(row.price for row in rows)\n" * 10


def serve(dialect, pipe):
    """Runs in a process of its own, so that the server's CPU is not counted."""
    server = Server(dialect(), [submit(PROGRAM, thought="Read it first.")] * (ROUNDS + 1))
    server.dialect.check = lambda body: None
    pipe.send(server.url)
    pipe.recv()
    pipe.send(server.seen[-1].body)


def cpu(job):
    started = time.process_time()
    job()
    return time.process_time() - started


def add_turn(window, native):
    call = f"call_turn_{len(window)}"
    window.append(Reply("", (Submission(call, PROGRAM),), json.loads(json.dumps(native))))
    window += [Result(call, "ok"), Message(f"View: {call}", VIEW)]


def one_request(dialect):
    os.environ.setdefault("AWS_REGION", "us-east-1")
    pipe, far_end = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=serve, args=(dialect, far_end))
    process.start()
    try:
        model = connect(ModelSettings(dialect.model, pipe.recv(), context_window=10**7))
        window, times = list(OPENING), []
        native = ask(model, window).reply.native
        for _ in range(TURNS - ROUNDS):
            add_turn(window, native)
        for _ in range(ROUNDS):
            add_turn(window, native)
            times.append(cpu(lambda: ask(model, window)))
        pipe.send("done")
        body = pipe.recv()
    finally:
        process.kill()
    assert json.dumps(body).count("View: call_turn") == TURNS
    baseline = statistics.median(cpu(lambda: json.dumps(body)) for _ in range(ROUNDS))
    return statistics.median(times[2:]), baseline


def rows(options, new_folder):
    for dialect in (Chat, OpenRouter, Responses, Anthropic, Gemini, Bedrock):
        yield f"{dialect.__name__}: a request's CPU at turn {TURNS:,}", *one_request(dialect)
