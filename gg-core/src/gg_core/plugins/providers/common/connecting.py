"""How a provider's plugin answers `gg_connect_model`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from attrs import evolve

from gg_core import MAIN, Model, Profile, RunContext, hookimpl
from gg_core.plugins.providers.common.provider import Provider
from gg_core.plugins.providers.common.settings import ModelSettings, Warn


def connect_hook(provider: Provider) -> Callable[[RunContext, str, Profile], Model | None]:
    """Returns a `gg_connect_model` that answers for the names with the provider's prefix."""

    @hookimpl
    def gg_connect_model(run: RunContext, name: str, profile: Profile) -> Model | None:
        ours = (profile.model or "").startswith(f"{provider.id}:")
        return connect_profile(provider, run, name, profile) if ours else None

    return gg_connect_model


def connect_profile(provider: Provider, run: RunContext, name: str, profile: Profile) -> Model:
    settings, warn = ModelSettings.of(profile), partial(run.recorder.log, "warn")
    written = run.config.agents.get(name, profile)
    switched = (written.model, written.base_url) != (profile.model, profile.base_url)
    overridden = name == MAIN and bool(run.options.model or run.options.base_url)
    # Headers may hold a key, so they belong to the model beside which they were written.
    if (switched or overridden) and (settings.headers or settings.headers_env):
        warn("the profile's headers are not sent, since another model or address replaces its own")
        settings = evolve(settings, headers={}, headers_env={})
    if switched:
        settings = evolve(settings, workarounds={})
    return connect_model(provider, settings, warn)


def connect_model(provider: Provider, settings: ModelSettings, warn: Warn) -> Model:
    endpoint = provider.resolve(settings)
    # The client libraries take seconds to import, and a refusal should not wait for them.
    from gg_core.plugins.providers.common.model import ProviderModel

    return ProviderModel(endpoint, settings, warn)
