"""Where a model is, and which key may go there."""

from __future__ import annotations

import hashlib
import os
import re
from contextlib import suppress
from urllib.parse import urlsplit

from attrs import field, frozen

from gg_core import LaunchError

REASONING_LEVELS = ("off", "low", "medium", "high")


@frozen
class ModelSettings:
    """Which model to reach, and how."""

    name: str
    """`provider:name`, or a bare name together with `base_url`."""
    base_url: str | None = None
    api_key_env: str | None = None
    context_window: int | None = None
    max_output_tokens: int | None = None
    reasoning: str | None = None
    """`off`, `low`, `medium` or `high`. None leaves it to the provider."""
    pictures: bool | None = None
    """Whether the model reads pictures. None finds out."""


@frozen
class Provider:
    id: str
    url: str
    key_variables: tuple[str, ...]
    url_variable: str | None = None
    """The variable that sends the provider's own client library elsewhere."""
    key_header: str = "authorization"
    key_prefix: str = "Bearer "
    default_model: str = ""
    """The model that gg offers to a user who has the provider's key."""


ANTHROPIC = Provider(
    "anthropic",
    "https://api.anthropic.com",
    ("ANTHROPIC_API_KEY",),
    "ANTHROPIC_BASE_URL",
    key_header="x-api-key",
    key_prefix="",
    default_model="claude-opus-5-6",
)
OPENAI = Provider(
    "openai",
    "https://api.openai.com/v1",
    ("OPENAI_API_KEY",),
    "OPENAI_BASE_URL",
    default_model="gpt-6.2-sol",
)
GOOGLE = Provider(
    "google",
    "https://generativelanguage.googleapis.com",
    ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
    "GOOGLE_GEMINI_BASE_URL",
    key_header="x-goog-api-key",
    key_prefix="",
    default_model="gemini-3.8-flash",
)
OPENROUTER = Provider(
    "openrouter",
    "https://openrouter.ai/api/v1",
    ("OPENROUTER_API_KEY",),
    default_model="anthropic/claude-opus-5.6",
)
COMPATIBLE = Provider("compatible", "", ())
PROVIDERS = {provider.id: provider for provider in (ANTHROPIC, GOOGLE, OPENAI, OPENROUTER)}


@frozen
class Endpoint:
    provider: Provider
    model: str
    url: str
    key: str | None = field(repr=False)
    key_variable: str | None

    @property
    def official(self) -> bool:
        return self.url == self.provider.url

    @property
    def origin(self) -> str:
        """Whose signatures a reply holds. The URL is hashed, since its path may be a secret."""
        return (
            f"{self.provider.id}:{self.model}@{hashlib.sha256(self.url.encode()).hexdigest()[:8]}"
        )


def ready_models() -> dict[str, str]:
    """Returns a current model of each provider whose key is set, with the key's variable."""
    ready = {}
    for provider in PROVIDERS.values():
        name = f"{provider.id}:{provider.default_model}"
        with suppress(LaunchError):
            if variable := resolve(ModelSettings(name)).key_variable:
                ready[name] = variable
    return ready


def resolve(settings: ModelSettings) -> Endpoint:
    if settings.reasoning not in (None, *REASONING_LEVELS):
        levels = ", ".join(REASONING_LEVELS)
        raise LaunchError(f"reasoning is {settings.reasoning!r}, and must be one of {levels}")
    provider, model = _split(settings)
    url = _url(provider, settings)
    if settings.api_key_env is not None:
        variables: tuple[str, ...] = (_checked_variable(settings.api_key_env),)
    else:
        variables = provider.key_variables if settings.base_url is None else ()
    if not variables:
        return Endpoint(provider, model, url, None, None)
    for variable in variables:
        if key := os.environ.get(variable, "").strip():
            if not re.fullmatch(r"[ -~]+", key):
                raise LaunchError(f"{variable} holds a character that no API key has")
            return Endpoint(provider, model, url, key, variable)
    raise LaunchError(f"{settings.name} needs an API key: set {' or '.join(variables)}")


def _split(settings: ModelSettings) -> tuple[Provider, str]:
    prefix, colon, rest = settings.name.partition(":")
    if colon and prefix in PROVIDERS:
        provider, model = PROVIDERS[prefix], rest
    elif settings.base_url is not None:
        provider, model = COMPATIBLE, settings.name
    else:
        problem = f"unknown provider {prefix!r}" if colon else f"{prefix!r} names no provider"
        raise LaunchError(
            f"{problem}: write provider:name with one of {', '.join(PROVIDERS)}, "
            "or give --base-url for an OpenAI-compatible server"
        )
    if not model.strip():
        raise LaunchError(f"{settings.name!r} names no model")
    return provider, model


def _url(provider: Provider, settings: ModelSettings) -> str:
    if settings.base_url is not None:
        return _checked_url(settings.base_url, "--base-url")
    variable = provider.url_variable
    if not variable or not os.environ.get(variable):
        return provider.url
    url = _checked_url(os.environ[variable], variable)
    # The usual variable may hold the gateway's key or the provider's. A guess could leak either.
    if url != provider.url and settings.api_key_env is None:
        raise LaunchError(
            f"{variable} points at {urlsplit(url).netloc}: name the variable with that server's "
            f"key in --api-key-env, or unset {variable}"
        )
    return url


def _checked_url(url: str, source: str) -> str:
    """No refusal repeats the URL, which may hold a credential."""
    url = url.strip()
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not url.isprintable() or " " in url:
        raise LaunchError(f"{source} must be an http or https URL, like http://localhost:8080/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise LaunchError(
            f"{source} may hold no password, query or fragment; a key comes from --api-key-env"
        )
    return url.rstrip("/").removesuffix("/chat/completions")


def _checked_variable(name: str) -> str:
    is_a_value = name not in os.environ and name in os.environ.values()
    if is_a_value or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise LaunchError("--api-key-env takes the name of an environment variable, not a key")
    return name
