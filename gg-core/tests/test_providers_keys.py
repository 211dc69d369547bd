"""Which server a name means, and where a key may go."""

import json
import subprocess
import sys
import traceback

import pytest
from provider_dialects import DIALECTS, Chat, Responses, submit
from provider_server import KEY, Refuse, ask, serve_fixture  # noqa: F401

from gg_core import LaunchError, ModelError
from gg_core.plugins.providers import ModelSettings, connect, provider_of, ready_models

pytestmark = pytest.mark.usefixtures("serve")
every_dialect = pytest.mark.parametrize("dialect", DIALECTS)

AMBIENT = {
    "ANTHROPIC_API_KEY": "ambient",
    "ANTHROPIC_AUTH_TOKEN": "ambient",
    "ANTHROPIC_CUSTOM_HEADERS": "X-Gateway-Key: ambient",
    "GEMINI_API_KEY": "ambient",
    "OPENAI_API_KEY": "ambient",
    "OPENAI_ADMIN_KEY": "ambient",
    "OPENAI_CUSTOM_HEADERS": "X-Gateway-Key: ambient\nAuthorization: Bearer ambient",
    "OPENAI_ORG_ID": "ambient",
    "OPENAI_PROJECT_ID": "ambient",
    "OPENROUTER_API_KEY": "ambient",
}


@pytest.mark.parametrize(
    ("name", "variable", "host"),
    [
        ("anthropic:claude", "ANTHROPIC_API_KEY", "api.anthropic.com"),
        ("openai:gpt", "OPENAI_API_KEY", "api.openai.com"),
        ("google:gemini", "GOOGLE_API_KEY", "generativelanguage.googleapis.com"),
        ("google:gemini", "GEMINI_API_KEY", "generativelanguage.googleapis.com"),
        ("openrouter:a/b:free", "OPENROUTER_API_KEY", "openrouter.ai"),
    ],
)
def test_a_provider_takes_its_own_key(monkeypatch, name, variable, host):
    with pytest.raises(LaunchError, match=f"^{name} needs an API key: set .*{variable}"):
        connect(ModelSettings(name))
    monkeypatch.setenv(variable, f"{KEY}\r\n")
    endpoint = provider_of(ModelSettings(name)).resolve(ModelSettings(name))
    assert (endpoint.key, endpoint.url.split("/")[:3]) == (KEY, ["https:", "", host])
    assert endpoint.model == name.partition(":")[2]
    assert KEY not in repr(endpoint)


@every_dialect
@pytest.mark.parametrize("named", [None, "TEST_KEY"])
def test_another_address_gets_only_the_key_that_was_named(serve, monkeypatch, dialect, named):
    for name, value in AMBIENT.items():
        monkeypatch.setenv(name, value)
    server = serve(dialect, submit("a()", thought="Hm."))
    reply = ask(server.connect(api_key_env=named)).reply
    headers = server.seen[0].headers
    assert "ambient" not in repr(server.seen)
    sent = headers.get(dialect.key_header, "").removeprefix("Bearer ")
    assert sent == (KEY if named else "")
    assert repr(server.seen).count(KEY) == bool(named)
    assert KEY not in json.dumps(reply.native)
    assert server.url not in json.dumps(reply.native)


def test_an_address_in_the_environment_gets_no_key_unasked(serve, monkeypatch):
    server = serve(Responses, submit("a()"))
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "ambient")
    with pytest.raises(LaunchError, match=r"OPENAI_BASE_URL points at 127.*--api-key-env"):
        server.connect(base_url=None, api_key_env=None)
    ask(server.connect(base_url=None))
    assert server.seen[0].headers["authorization"] == f"Bearer {KEY}"


@every_dialect
def test_a_redirect_is_not_followed(serve, dialect):
    elsewhere = serve(dialect)
    location = elsewhere.url.removesuffix(dialect.prefix) + dialect.path
    server = serve(dialect, Refuse(307, b"Moved", {"location": location}))
    with pytest.raises(ModelError, match="follows no redirect"):
        ask(server.connect())
    assert elsewhere.seen == []


def test_a_local_server_is_not_reached_through_a_proxy(serve, monkeypatch):
    proxy, server = serve(Chat), serve(Chat, submit("a()"))
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
    ask(server.connect())
    assert (len(proxy.seen), len(server.seen)) == (0, 1)


@every_dialect
def test_a_key_that_the_server_repeats_is_in_no_error(serve, dialect, capsys):
    server = serve(dialect, Refuse(503, f"No room for {KEY}"), Refuse(401, f"Bad key {KEY}"))
    with pytest.raises(
        ModelError, match=r"Bad key \[key\] \(the key came from TEST_KEY\)"
    ) as error:
        ask(server.connect())
    printed = capsys.readouterr().err
    assert "No room for [key]" in printed
    assert KEY not in printed + "".join(traceback.format_exception(error.value))


def test_a_server_that_wants_a_key_says_how_to_give_one(serve):
    with pytest.raises(ModelError, match=r"no key was sent.*--api-key-env"):
        ask(serve(Chat, Refuse(401)).connect(api_key_env=None))


@pytest.mark.parametrize("suffix", ["/", "/chat/completions"])
def test_an_address_may_be_pasted_whole(serve, suffix):
    server = serve(Chat, submit("a()"))
    ask(server.connect(base_url=server.url + suffix))
    assert server.seen[0].body["model"] == "qwen3:8b"


LOCAL = "http://127.0.0.1:1/v1"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (ModelSettings("antropic:claude"), "unknown provider 'antropic'.*anthropic, google"),
        (ModelSettings("gpt"), "names no provider.*--base-url"),
        (ModelSettings("openai:"), "names no model"),
        (ModelSettings("", LOCAL), "names no model"),
        (ModelSettings("m", ""), "http or https URL"),
        (ModelSettings("m", "localhost:8080"), "http or https URL"),
        (ModelSettings("m", "ftp://localhost"), "http or https URL"),
        (ModelSettings("m", "http://localhost:port"), "http or https URL"),
        (ModelSettings("m", "http://[::1"), "http or https URL"),
        (ModelSettings("m", "http://local host"), "http or https URL"),
        (ModelSettings("m", "http://127.0.0.999"), "Invalid IPv4 address"),
        (ModelSettings("m", f"http://me:{KEY}@localhost"), "no password"),
        (ModelSettings("m", f"{LOCAL}?key={KEY}"), "no password, query"),
        (ModelSettings("m", LOCAL, "UNSET_KEY"), "set UNSET_KEY"),
        (ModelSettings("m", LOCAL, KEY), "name of an environment variable"),
        (ModelSettings("m", LOCAL, "ODD_KEY"), "ODD_KEY holds a character"),
        (ModelSettings("m", LOCAL, reasoning="lots"), "off, low, medium, high"),
        (ModelSettings("openrouter:claude", LOCAL), "openrouter:claude"),
    ],
)
def test_a_bad_setting_is_one_line_with_no_key(monkeypatch, settings, words):
    monkeypatch.setenv("ODD_KEY", f"{KEY}\nmore")
    with pytest.raises(LaunchError, match=words) as caught:
        connect(settings)
    assert str(caught.value).isprintable()
    assert KEY not in str(caught.value)


def test_the_client_libraries_load_only_when_a_model_is_used():
    check = "import sys, gg_core.plugins.providers; sys.exit('pydantic_ai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_the_models_on_offer_are_those_whose_keys_are_set(monkeypatch):
    assert ready_models() == {}
    for variable in ("ANTHROPIC_API_KEY", "GEMINI_API_KEY", "OPENAI_API_KEY"):
        monkeypatch.setenv(variable, KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", LOCAL)
    offered = {name.partition(":")[0]: variable for name, variable in ready_models().items()}
    assert offered == {"anthropic": "ANTHROPIC_API_KEY", "google": "GEMINI_API_KEY"}
