"""Models that exist, and what `check_model` says of a profile."""

import re
from pathlib import Path

import pytest
from provider_dialects import Anthropic, Chat
from provider_server import KEY, Refuse, ask, serve_fixture  # noqa: F401
from pydantic_ai.models import known_model_names

from gg_core import ModelError, Profile
from gg_core.plugins.providers import PROVIDERS, check_model, ready_models

ROOT = Path(__file__).parents[2]
NAME = re.compile(r"\b(?:claude-(?!code)|gpt-|gemini-(?!cli)|deepseek-)[a-z0-9.-]*[a-z0-9]")
MAKERS = {"claude": "anthropic", "gpt": "openai", "gemini": "google"}


@pytest.fixture(autouse=True)
def _keys(serve, monkeypatch, tmp_path):
    for provider in PROVIDERS.values():
        for variable in provider.key_variables[:1]:
            monkeypatch.setenv(variable, KEY)
    monkeypatch.setenv("AWS_REGION", "us-east-1")
    monkeypatch.setenv("HOME", str(tmp_path))


def is_current(name):
    if maker := MAKERS.get(name.partition("-")[0]):
        # OpenRouter writes Claude's version with a dot.
        name = name.replace(".", "-") if maker == "anthropic" else name
        return check_model(Profile(model=f"{maker}:{name}")) == []
    return f"deepseek:{name}" in known_model_names()


def test_every_model_in_the_manual_is_current():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("*/README.md"), *ROOT.glob("extras/*/README.md")]
    pages += [path for path in ROOT.glob("docs/**/*") if path.suffix in (".md", ".toml", ".py")]
    texts = (page.read_text() for page in pages if page.name != "CHANGELOG.md")
    names = {name for text in texts for name in NAME.findall(text)}
    assert len(names) > 3
    assert [name for name in sorted(names) if not is_current(name)] == []
    assert not any(map(is_current, ("claude-sonnet-4-5", "gpt-5", "deepseek-reasoner")))


def test_every_model_on_offer_is_current():
    offered = ready_models()
    assert len(offered) == 5
    assert all(is_current(NAME.search(name)[0]) for name in offered)
    assert [check_model(Profile(model=name)) for name in offered] == [[]] * 5


def test_a_retired_model_is_named_with_its_replacement(serve, capsys):
    notice = "anthropic:claude-opus-4-20250514 was retired on 2026-06-15; use anthropic:claude-opus"
    model = serve(Anthropic, Refuse(404)).connect(name="anthropic:claude-opus-4-20250514")
    assert notice in capsys.readouterr().err
    with pytest.raises(ModelError, match=notice):
        ask(model)


def test_a_local_model_with_a_retired_name_is_doubted_only_if_it_fails(serve, capsys):
    model = serve(Chat, Refuse(404)).connect(name="gpt-4-32k")
    assert capsys.readouterr().err == ""
    with pytest.raises(ModelError, match="gpt-4-32k was retired on 2025-06-06; use gpt-4o"):
        ask(model)


@pytest.mark.parametrize(
    ("model", "unset", "level", "words"),
    [
        ("openai:gpt-4-32k", None, "error", "was retired on 2025-06-06; use openai:gpt-4o"),
        ("google:gemini-2.5-pro", None, "warn", "use google:gemini-3.8-flash"),
        ("anthropic:claude-opus-5.6", None, "warn", "the nearest is anthropic:claude-opus-5-6"),
        ("anthropic:claude-opus-5-6", "ANTHROPIC_API_KEY", "error", "set ANTHROPIC_API_KEY"),
        ("antropic:claude", None, "error", "unknown provider"),
        ("azure:mine", None, "error", "set AZURE_OPENAI_ENDPOINT"),
        ("vertex:gemini-3.8-flash", None, "error", "set GOOGLE_CLOUD_PROJECT"),
        ("bedrock:global.anthropic.claude-opus-5-6", "AWS_BEARER_TOKEN_BEDROCK", "warn", "aws con"),
    ],
)
def test_a_profile_is_checked_without_a_request(monkeypatch, model, unset, level, words):
    monkeypatch.delenv(unset or "NOTHING", raising=False)
    ((found, text),) = check_model(Profile(model=model))
    assert (found, words in text) == (level, True), text
