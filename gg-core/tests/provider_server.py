"""A loopback server that speaks one provider's dialect, and a window to talk to it with.

A test anywhere in the repository imports `serve_fixture` from here, and then calls
`serve(Chat, submit("a()"), Say(text="Hello."), pace=0.05)`.
"""

import contextlib
import json
import os
import socket
import threading
import time
import traceback
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from attrs import field, frozen
from provider_dialects import Say

from gg_core import Message, Reply, Request, Result, Stop, Submission
from gg_core.plugins.providers import ModelSettings, connect

KEY = "sk-test-0123456789abcdef"
PROVIDERS_VARIABLES = (
    *("ANTHROPIC_", "OPENAI_", "OPENROUTER_", "GOOGLE_", "GEMINI_"),
    *("OLLAMA_", "AZURE_", "AWS_"),
)
NO_CLOUD_LOOKUPS = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "AZURE_TOKEN_CREDENTIALS": "EnvironmentCredential",
    "GOOGLE_APPLICATION_CREDENTIALS": os.devnull,
    "NO_GCE_CHECK": "true",
}
SYSTEM = "Answer with one program."
OPENING = (
    Message("Task", "Fix the test."),
    Reply(submissions=(Submission("call_opening", "open_the_tree()"),)),
    Result("call_opening", "ok"),
    Message("View: tree", "src/"),
)


@frozen
class Refuse:
    status: int
    message: str | dict | bytes = "refused"
    """Text goes in the dialect's error envelope. Anything else is the whole body."""
    headers: dict = field(factory=dict)


@frozen
class Seen:
    headers: dict
    body: dict


class Server(ThreadingHTTPServer):
    """Each step of `script` is a `Say`, a `Refuse`, or a function from the request to either.

    A reply streams if the request asks for that. The server waits `pace` seconds before each
    event, and then calls `before_event` with it, which may block to hold the reply there.
    """

    request_queue_size = 64

    def __init__(self, dialect, script, pace=0):
        super().__init__(("127.0.0.1", 0), Handler)
        self.dialect = dialect
        self.script = deque(script)
        self.objection = lambda body: None
        self.pace = pace
        self.before_event = lambda event: None
        self.pages = {}
        """The answer at each other path, such as a list of models."""
        self.visits = []
        self.seen = []
        self.violations = []
        self.lock = threading.Lock()
        self.url = f"http://127.0.0.1:{self.server_port}{dialect.prefix}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def connect(self, **settings):
        defaults = {"name": self.dialect.model, "base_url": self.url, "api_key_env": "TEST_KEY"}
        return connect(ModelSettings(**defaults | settings))

    @property
    def flags(self):
        """The options that point the `gg` command at this server."""
        return ["--model", self.dialect.model, "--base-url", self.url, "--api-key-env", "TEST_KEY"]

    @property
    def last(self):
        """The history in the last request, as JSON text."""
        return json.dumps(self.dialect.history(self.seen[-1].body), ensure_ascii=False)

    def step(self, path, body):
        if refusal := self.objection(body):
            return refusal
        try:
            assert self.dialect.serves(path), path
            self.dialect.check(body)
            step = self.script.popleft()
        except (AssertionError, LookupError, ValueError):
            self.violations.append(f"{traceback.format_exc()}\n{json.dumps(body, indent=1)}")
            return Refuse(400, "the request breaks a rule")
        return step(body) if callable(step) else step


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.visits.append(Seen({k.lower(): v for k, v in self.headers.items()}, self.path))
        page = self.server.pages.get(self.path)
        self.reply(404 if page is None else 200, {"content-type": "application/json"}, page)

    def do_POST(self):
        server, dialect = self.server, self.server.dialect
        content = self.rfile.read(int(self.headers["content-length"]))
        if self.path in server.pages or self.path == "/api/show":
            self.do_GET()
            return
        body = json.loads(content)
        server.seen.append(Seen({k.lower(): v for k, v in self.headers.items()}, body))
        path = self.path.partition("?")[0]
        step = server.step(path, body)
        if step is None:
            return  # The connection closes with no answer.
        status, headers, answer = 200, {"content-type": "application/json"}, step
        if isinstance(step, Refuse):
            status, headers, answer = step.status, headers | step.headers, step.message
            answer = dialect.error(status, answer) if isinstance(answer, str) else answer
        elif isinstance(step, Say):
            render = dialect.stream if dialect.streams(path, body) else dialect.answer
            with server.lock:
                answer = render(step, body)
        if isinstance(answer, list):
            self.stream(answer)
        else:
            self.reply(status, headers, answer)

    def reply(self, status, headers, answer):
        data = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        for name, value in {**headers, "content-length": len(data)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def stream(self, events):
        self.send_response(200)
        self.send_header("content-type", self.server.dialect.stream_type)
        self.end_headers()
        with contextlib.suppress(ConnectionError):  # A client that is interrupted hangs up.
            for event in events:
                time.sleep(self.server.pace)
                self.server.before_event(event)
                self.wfile.write(self.server.dialect.frame(event))

    def log_message(self, *_):
        pass


@pytest.fixture(name="serve")
def serve_fixture(monkeypatch):
    """Starts servers, in an environment with no real key. A broken rule fails the test."""
    for name in list(os.environ):
        if name.startswith(PROVIDERS_VARIABLES):
            monkeypatch.delenv(name)
    for name, value in {"TEST_KEY": KEY, **NO_CLOUD_LOOKUPS}.items():
        monkeypatch.setenv(name, value)
    servers, strays, look_up = [], [], socket.getaddrinfo

    def look_up_loopback(host, *rest, **options):
        if host not in ("127.0.0.1", b"127.0.0.1", "localhost", b"localhost"):
            strays.append(host)
            raise OSError(f"a test may not reach {host}")
        return look_up(host, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up_loopback)

    def serve(dialect, *script, pace=0):
        servers.append(Server(dialect(), script, pace))
        return servers[-1]

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()
    violations = [violation for server in servers for violation in server.violations]
    assert not violations, violations[0]
    assert not strays


class Unhurried(Stop):
    """Notes each wait instead of making it."""

    def __init__(self):
        super().__init__()
        self.waits = []

    def sleep(self, seconds):
        self.waits.append(seconds)


def ask(model, window=OPENING, stop=None, **request):
    return model.respond(Request(SYSTEM, iter(window), **request), stop or Stop())


def turn(model, window, *shown, **request):
    """Adds a reply to the window as the loop does, after a trip through the record's JSON."""
    response = ask(model, window, **request)
    reply = response.reply
    window.append(Reply(reply.text, reply.submissions, json.loads(json.dumps(reply.native))))
    window += [Result(submission.id, "ok") for submission in reply.submissions]
    window += shown or [Message("Notice", "Nothing was shown.")]
    return response
