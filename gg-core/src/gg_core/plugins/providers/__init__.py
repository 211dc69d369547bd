"""Real models. Each provider is a plugin beside this one, which adds the keys that they share.

This plugin also answers for a name with no prefix, which means any chat-completions server.
"""

from __future__ import annotations

import os
from collections.abc import Generator
from contextlib import suppress
from typing import Any, Literal

from gg_core import LaunchError, Model, Profile, RunContext, Setting, hookimpl
from gg_core.host import progress
from gg_core.plugins.providers import (
    anthropic,
    azure,
    bedrock,
    google,
    ollama,
    openai,
    openrouter,
    vertex,
)
from gg_core.plugins.providers.common.connecting import connect_model, connect_profile
from gg_core.plugins.providers.common.provider import Provider
from gg_core.plugins.providers.common.settings import (
    HEADERS_ENV,
    KEYS,
    ModelSettings,
    Warn,
    secret_parts,
)
from gg_core.plugins.providers.compatible import Compatible

__all__ = ["ModelSettings", "check_model", "connect", "provider_of", "ready_models"]

PROVIDERS: dict[str, Provider] = {
    plugin.PROVIDER.id: plugin.PROVIDER
    for plugin in (anthropic, google, openai, openrouter, ollama, azure, bedrock, vertex)
}


@hookimpl
def gg_register_settings() -> tuple[Setting[Any], ...]:
    return KEYS


@hookimpl(trylast=True)
def gg_connect_model(run: RunContext, name: str, profile: Profile) -> Model | None:
    """Connects a name with no known prefix. It answers last, since it refuses unknown ones."""
    if not profile.model:
        return None
    provider = provider_of(ModelSettings(profile.model, profile.base_url))
    if provider.id in PROVIDERS:
        return None  # That provider's plugin has been left out.
    return connect_profile(provider, run, name, profile)


@hookimpl(wrapper=True)
def gg_conceal(run: RunContext, text: str) -> Generator[None, str | None, str]:
    """Conceals the values of `headersEnv`, whatever their variables are called."""
    concealed = yield
    text = text if concealed is None else concealed
    for value in run.instance(_HeaderValues).values:
        text = text.replace(value, "[concealed]")
    return text


class _HeaderValues:
    def __init__(self, run: RunContext) -> None:
        tables = (HEADERS_ENV.of(profile) or {} for profile in run.config.agents.values())
        values = (os.environ.get(name, "").strip() for table in tables for name in table.values())
        self.values = secret_parts(values)


def provider_of(settings: ModelSettings) -> Provider:
    prefix, colon, _ = settings.name.partition(":")
    if colon and prefix in PROVIDERS:
        return PROVIDERS[prefix]
    if settings.base_url is not None:
        return Compatible()
    problem = f"unknown provider {prefix!r}" if colon else f"{prefix!r} names no provider"
    raise LaunchError(
        f"{problem}: write provider:name with one of {', '.join(PROVIDERS)}, "
        "or give --base-url for an OpenAI-compatible server"
    )


def connect(settings: ModelSettings, warn: Warn = progress) -> Model:
    """Returns a model, and sends nothing. Raises `LaunchError` for a bad key, prefix or URL."""
    return connect_model(provider_of(settings), settings, warn)


def ready_models() -> dict[str, str]:
    """Returns a current model of each provider whose key is set, with the key's variable."""
    ready = {}
    for provider in PROVIDERS.values():
        name = f"{provider.id}:{provider.default_model}"
        with suppress(LaunchError):
            if variable := provider.resolve(ModelSettings(name)).key_variable:
                ready[name] = variable
    return ready


def check_model(profile: Profile) -> list[tuple[Literal["error", "warn"], str]]:
    """Returns what is wrong with a profile's model, address and key, and how to mend it.

    It sends no request. It knows gg's own providers only, and not those of other plugins.
    """
    try:
        settings = ModelSettings.of(profile)
        endpoint = provider_of(settings).resolve(settings)
        from gg_core.plugins.providers.common.checking import findings

        return list(findings(endpoint, settings))
    except LaunchError as error:
        return [("error", str(error))]
