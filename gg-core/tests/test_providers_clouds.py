"""Ollama, Azure, Vertex and Bedrock, at loopback addresses and with made-up credentials."""

import json
import os
import sys

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from provider_clouds import CLOUDS, Azure, Bedrock, Ollama, VertexClaude, VertexGemini
from provider_dialects import INPUT_TOKENS, Call, Chat, Say, call, submit
from provider_server import KEY, OPENING, Refuse, Unhurried, ask, serve_fixture, turn  # noqa: F401

from gg_core import LaunchError, Message, ModelError, Picture, Tool, WindowOverflowError
from gg_core.plugins.providers import ModelSettings, connect, provider_of

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
every_cloud = pytest.mark.parametrize("dialect", CLOUDS)

PIXELS = "iVBORw0KGgoAAAANSUhEUg=="
PICTURE = Message("File: a.png", "A picture.", picture=Picture("image/png", PIXELS))
TOKEN = "made-up-token-0123456789"


@pytest.fixture(autouse=True)
def _places(serve, monkeypatch):
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "made-up")
    monkeypatch.setenv("AWS_REGION", "us-east-1")


def usually(server):
    """Connects as a user does who has set the provider's own variables."""
    return server.connect(base_url=None, api_key_env=None)


@every_cloud
@pytest.mark.parametrize("streamed", [False, True])
def test_a_conversation_keeps_its_reasoning_calls_and_pictures(serve, dialect, streamed):
    program = 'print("é\\n😀 <|im_end|>")\n'
    server = serve(dialect, submit(program, "b()", thought="Think.", text="Said."), submit("c()"))
    chunks = []
    options = {"on_chunk": lambda *chunk: chunks.append(chunk)} if streamed else {}
    model, window = server.connect(reasoning="high"), list(OPENING)
    response = turn(model, window, PICTURE, *[Message("View: a", "rows")] * 12, **options)
    assert [each.program for each in response.reply.submissions] == [program, "b()"]
    assert response.usage.input_tokens == INPUT_TOKENS
    assert (response.usage.cost is None) == (dialect is Ollama)
    assert (model.context_window is None) == (dialect is Ollama)
    for kind, whole in {
        "reasoning": "Think.",
        "text": "Said.",
        "program": f"{program}\nb()",
    }.items():
        assert "".join(text for each, text in chunks if each == kind) == whole * streamed
    turn(model, window, **options)
    assert all(text in server.last for text in ("Think.", "<|im_end|>", PIXELS[:20]))


@every_cloud
def test_other_tools_are_forced_and_a_call_that_is_cut_off_is_none(serve, dialect):
    tool = Tool("read", "Reads.", {"type": "object", "properties": {"path": {"type": "string"}}})
    calls = Say((Call('{"path": "a"}', name="read"),) * 2)
    server = serve(dialect, calls, Say((call("half("),), ending="length"))
    model, window = server.connect(), list(OPENING[:1])
    reply = turn(model, window, tools=[tool]).reply
    assert [(s.tool, json.loads(s.arguments)) for s in reply.submissions] == [
        ("read", {"path": "a"})
    ] * 2
    assert server.dialect.forced(server.seen[0].body)
    response = turn(model, window)
    assert (response.truncated, response.reply.submissions[0].program) == (True, None)


@every_cloud
def test_failures_are_retried_or_named(serve, dialect):
    script = Refuse(429, "Slow"), Refuse(503), submit("a()"), Refuse(400, "Input is too long")
    server, stop = serve(dialect, *script, Refuse(403, f"Not for {KEY}")), Unhurried()
    model = server.connect()
    ask(model, stop=stop)
    assert (len(stop.waits), len(server.seen)) == (2, 3)
    with pytest.raises(WindowOverflowError):
        ask(model)
    with pytest.raises(ModelError, match=r"HTTP 403: Not for \[key\] \(the key came from TEST_KEY"):
        ask(model)


@every_cloud
@pytest.mark.parametrize("named", [None, "TEST_KEY"])
def test_another_address_gets_only_the_key_that_was_named(serve, monkeypatch, dialect, named):
    ambient = "AZURE_OPENAI_API_KEY", "OLLAMA_API_KEY", "GOOGLE_API_KEY", "OPENAI_ORG_ID"
    for name in (
        *ambient,
        "AWS_BEARER_TOKEN_BEDROCK",
        "AWS_ACCESS_KEY_ID",
        "AWS_SECRET_ACCESS_KEY",
    ):
        monkeypatch.setenv(name, "ambient")
    server = serve(dialect, submit("a()"))
    ask(server.connect(api_key_env=named, headers={"X-Team": "search"}))
    headers = server.seen[0].headers
    assert "ambient" not in repr(server.seen)
    assert "unused" not in repr(headers)
    assert headers.get(dialect.key_header, "").removeprefix("Bearer ") == (KEY if named else "")
    assert headers["x-team"] == "search"


@pytest.mark.parametrize(
    "path",
    ["", "/", "/openai/v1/", "/openai/deployments/x/chat/completions?api-version=2025-01-01"],
)
def test_azure_takes_its_usual_variables_as_the_portal_shows_them(serve, monkeypatch, path):
    server = serve(Azure, submit("a()"))
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", server.url + path)
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_API_VERSION", "2025-01-01")
    ask(usually(server))
    assert server.seen[0].headers["api-key"] == KEY


def test_azure_serves_a_model_that_has_only_chat_completions(serve):
    server = serve(Chat, submit("a()"))
    ask(server.connect(name="azure:DeepSeek-V4", workarounds={"responsesApi": False}))
    assert server.seen[0].body["model"] == "DeepSeek-V4"


def test_azure_signs_in_with_entra_id(serve, monkeypatch, tmp_path):
    server = serve(Azure, submit("a()"))
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", server.url)
    with pytest.raises(ModelError, match=r"cannot sign in \(set AZURE_OPENAI_API_KEY, or run `az"):
        ask(usually(server))
    answer = json.dumps({"accessToken": TOKEN, "expires_on": 4_000_000_000})
    (tmp_path / "az").write_text(f"#!/bin/sh\necho '{answer}'\n")
    (tmp_path / "az").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("AZURE_TOKEN_CREDENTIALS", "AzureCliCredential")
    ask(usually(server))
    assert server.seen[0].headers["authorization"] == f"Bearer {TOKEN}"
    assert "api-key" not in server.seen[0].headers


@pytest.mark.parametrize("dialect", [VertexGemini, VertexClaude])
def test_vertex_signs_in_with_default_credentials(serve, monkeypatch, tmp_path, dialect):
    server = serve(dialect, submit("a()"), Refuse(403, f"Not for {TOKEN}"))
    monkeypatch.setenv("GOOGLE_VERTEX_BASE_URL", server.url)
    with pytest.raises(ModelError, match=r"cannot sign in \(run `gcloud auth"):
        ask(usually(server))
    private = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    account = {"type": "service_account", "client_email": "test@made-up.invalid"}
    account |= {"private_key": private.decode(), "token_uri": f"{server.url}/token"}
    (tmp_path / "account.json").write_text(json.dumps(account))
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(tmp_path / "account.json"))
    server.pages["/token"] = {"access_token": TOKEN, "expires_in": 3600}
    model = usually(server)
    ask(model)
    with pytest.raises(ModelError, match=r"Not for \[key\]"):
        ask(model)
    assert server.seen[0].headers["authorization"] == f"Bearer {TOKEN}"
    assert len(server.visits) == 1


def test_bedrock_signs_with_access_keys_or_sends_an_api_key(serve, monkeypatch):
    server = serve(Bedrock, submit("a()"), submit("b()"))
    monkeypatch.setenv("AWS_ENDPOINT_URL_BEDROCK_RUNTIME", server.url)
    with pytest.raises(ModelError, match="run `aws configure`"):
        ask(usually(server), stop=Unhurried())
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "MADEUP")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", KEY)
    ask(usually(server))
    monkeypatch.setenv("AWS_BEARER_TOKEN_BEDROCK", TOKEN)
    ask(usually(server))
    signed, keyed = (seen.headers["authorization"] for seen in server.seen)
    assert signed.startswith("AWS4-HMAC-SHA256 Credential=MADEUP/")
    assert "/us-east-1/bedrock/" in signed
    assert keyed == f"Bearer {TOKEN}"
    assert "cachePoint" in json.dumps(server.seen[0].body["system"])


@pytest.mark.parametrize(
    ("name", "variables", "url"),
    [
        ("ollama:m", {}, "http://127.0.0.1:11434/v1"),
        ("ollama:m", {"OLLAMA_HOST": "0.0.0.0"}, "http://127.0.0.1:11434/v1"),
        ("ollama:m", {"OLLAMA_HOST": ":8000"}, "http://127.0.0.1:8000/v1"),
        ("ollama:m", {"OLLAMA_HOST": "box"}, "http://box:11434/v1"),
        ("ollama:m", {"OLLAMA_HOST": "https://box/"}, "https://box/v1"),
        ("ollama:m", {"OLLAMA_HOST": "ollama.com"}, "https://ollama.com/v1"),
        ("ollama:m", {"OLLAMA_BASE_URL": "http://box:1/v1"}, "http://box:1/v1"),
        ("vertex:m", {}, "https://aiplatform.googleapis.com"),
        ("vertex:m", {"GOOGLE_CLOUD_LOCATION": "eu"}, "https://aiplatform.eu.rep.googleapis.com"),
        (
            "vertex:m",
            {"GOOGLE_CLOUD_LOCATION": "us-east5"},
            "https://us-east5-aiplatform.googleapis.com",
        ),
    ],
)
def test_an_address_comes_from_the_usual_variables(monkeypatch, name, variables, url):
    for variable, value in {"OLLAMA_API_KEY": KEY, **variables}.items():
        monkeypatch.setenv(variable, value)
    endpoint = provider_of(ModelSettings(name)).resolve(ModelSettings(name))
    assert (endpoint.url, endpoint.key) == (url, KEY if "ollama.com" in url else None)


@pytest.mark.parametrize(
    ("name", "variable"),
    [
        ("azure:m", "AZURE_OPENAI_ENDPOINT"),
        ("vertex:m", "GOOGLE_CLOUD_PROJECT"),
        ("bedrock:m", "AWS_REGION"),
    ],
)
def test_a_missing_variable_is_named(monkeypatch, name, variable):
    monkeypatch.delenv(variable, raising=False)
    with pytest.raises(LaunchError, match=f"set {variable}"):
        connect(ModelSettings(name))


@pytest.mark.parametrize(("name", "module"), [("bedrock", "boto3"), ("azure", "azure.identity")])
def test_a_missing_library_is_named_with_its_option(monkeypatch, name, module):
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", "http://127.0.0.1:1")
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(LaunchError, match=rf"gg-core\[{name}\]"):
        connect(ModelSettings(f"{name}:m"))
