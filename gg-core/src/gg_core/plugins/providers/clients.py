"""One pydantic-ai model for each provider, over an HTTP client that alone holds the key."""

from __future__ import annotations

import warnings
from typing import Any, cast
from urllib.parse import urlsplit

import httpx2
from pydantic_ai.exceptions import DeprecatedModelWarning
from pydantic_ai.models import Model
from pydantic_ai.profiles import ModelProfile, merge_profile
from pydantic_ai.settings import ModelSettings as LibrarySettings

from gg_core.plugins.providers.endpoints import (
    ANTHROPIC,
    GOOGLE,
    OPENAI,
    OPENROUTER,
    Endpoint,
    ModelSettings,
)

# A reasoning model, or a local one on a CPU, can be silent for a long time.
TIMEOUT = httpx2.Timeout(1800, connect=10)
# Given no key, each client library takes one from the environment.
PLACEHOLDER_KEY = "unused"
PROTOCOL_HEADERS = (
    "accept",
    "anthropic-beta",
    "anthropic-version",
    "content-",
    "host",
    "user-agent",
)
# The library would otherwise rewrite text that looks like a chat template's tokens, and the model
# would not see the bytes of its own programs and files.
VERBATIM = ModelProfile(may_tokenize_special_tokens_in_content=False)


def build(endpoint: Endpoint, settings: ModelSettings) -> Model:
    builders = {ANTHROPIC: _anthropic, OPENAI: _openai, GOOGLE: _google, OPENROUTER: _openrouter}
    # The library retries nothing, and adds no words of its own to the system prompt.
    options: dict[str, Any] = {"max_retries": 0, "framing_announcement": "never", "cache": True}
    if settings.max_output_tokens is not None:
        options["max_tokens"] = settings.max_output_tokens
    if settings.reasoning is not None:
        options["thinking"] = settings.reasoning != "off" and settings.reasoning
    client = builders.get(endpoint.provider, _compatible)(endpoint, cast(LibrarySettings, options))
    # Said once, and without the library's file and line.
    warnings.filterwarnings("ignore", category=DeprecatedModelWarning)
    return client


def _connection(endpoint: Endpoint) -> dict[str, Any]:
    provider = endpoint.provider
    # The libraries add organisation ids and custom headers from the environment. Those are meant
    # for the library's own maker, and OpenRouter is reached through OpenAI's library.
    at_home = endpoint.official and provider is not OPENROUTER

    async def authorize(request: httpx2.Request) -> None:
        for name in list(request.headers):
            if name == provider.key_header or not (at_home or name.startswith(PROTOCOL_HEADERS)):
                del request.headers[name]
        if endpoint.key:
            request.headers[provider.key_header] = provider.key_prefix + endpoint.key

    client = httpx2.AsyncClient(
        timeout=TIMEOUT,
        follow_redirects=False,  # A redirect would carry the key to another server.
        event_hooks={"request": [authorize]},
        mounts=_without_proxy(endpoint.url),
    )
    return {"base_url": endpoint.url, "api_key": PLACEHOLDER_KEY, "http_client": client}


def _without_proxy(url: str) -> dict[str, None]:
    """A server on this machine is reached directly, whatever proxy the environment names."""
    host = urlsplit(url).hostname
    patterns = {
        "localhost": "all://localhost",
        "127.0.0.1": "all://127.0.0.1",
        "::1": "all://[::1]",
    }
    return {patterns[host]: None} if host in patterns else {}


def _anthropic(endpoint: Endpoint, options: LibrarySettings) -> Model:
    from pydantic_ai.models.anthropic import AnthropicModel, AnthropicStaleThinkingBlockWarning
    from pydantic_ai.providers.anthropic import AnthropicProvider

    # Closing a view changes the prefix by design, and the library recovers from that.
    warnings.filterwarnings("ignore", category=AnthropicStaleThinkingBlockWarning)
    provider = AnthropicProvider(**_connection(endpoint))
    return AnthropicModel(endpoint.model, provider=provider, profile=VERBATIM, settings=options)


def _openai(endpoint: Endpoint, options: LibrarySettings) -> Model:
    from pydantic_ai.models.openai import OpenAIResponsesModel, OpenAIResponsesModelSettings
    from pydantic_ai.providers.openai import OpenAIProvider

    # Reasoning travels encrypted in the window, so the provider need not keep the conversation.
    stateless = cast(OpenAIResponsesModelSettings, {**options, "openai_store": False})
    provider = OpenAIProvider(**_connection(endpoint))
    return OpenAIResponsesModel(
        endpoint.model, provider=provider, profile=VERBATIM, settings=stateless
    )


def _google(endpoint: Endpoint, options: LibrarySettings) -> Model:
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.providers.google import GoogleProvider

    provider = GoogleProvider(**_connection(endpoint))
    return GoogleModel(endpoint.model, provider=provider, profile=VERBATIM, settings=options)


def _openrouter(endpoint: Endpoint, options: LibrarySettings) -> Model:
    from pydantic_ai.models.openrouter import OpenRouterModel
    from pydantic_ai.providers.openrouter import OpenRouterProvider

    provider = OpenRouterProvider(**_connection(endpoint))
    return OpenRouterModel(endpoint.model, provider=provider, profile=VERBATIM, settings=options)


def _compatible(endpoint: Endpoint, options: LibrarySettings) -> Model:
    from pydantic_ai.profiles.openai import OpenAIModelProfile, openai_model_profile
    from pydantic_ai.providers.openai import OpenAIProvider

    from gg_core.plugins.providers.lenient import LenientChatModel

    # Only OpenAI's own reasoning models, behind a gateway, insist on the newer field.
    newer_field = bool(openai_model_profile(endpoint.model).get("openai_supports_reasoning"))
    profile = OpenAIModelProfile(
        supports_thinking=True,
        supports_cache=False,
        openai_chat_streaming_repeats_usage_totals=True,
        openai_supports_strict_tool_definition=False,
        openai_chat_supports_max_completion_tokens=newer_field,
    )
    provider = OpenAIProvider(**_connection(endpoint))
    return LenientChatModel(
        endpoint.model,
        provider=provider,
        profile=merge_profile(VERBATIM, profile),
        settings=options,
    )
