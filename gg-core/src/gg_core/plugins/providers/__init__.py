"""The one adapter to real models: Anthropic, OpenAI, Google, OpenRouter and compatible servers."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from gg_core import Model, Profile, RunContext, hookimpl
from gg_core.host import progress
from gg_core.plugins.providers.endpoints import ModelSettings, ready_models, resolve

__all__ = ["connect", "ready_models"]


@hookimpl(trylast=True)
def gg_connect_model(run: RunContext, profile: Profile) -> Model | None:
    """Answers last, since it refuses a prefix that it does not know."""
    if not profile.model:
        return None
    return connect(
        ModelSettings(
            profile.model,
            profile.base_url,
            profile.api_key_env,
            profile.context_window,
            profile.max_output_tokens,
            profile.reasoning,
            profile.pictures,
        ),
        partial(run.recorder.log, "warn"),
    )


def connect(settings: ModelSettings, warn: Callable[[str], object] = progress) -> Model:
    """Sends nothing. Raises `LaunchError` for a missing key, an unknown provider or a bad URL."""
    endpoint = resolve(settings)
    # The client libraries take seconds to import, and a refusal should not wait for them.
    from gg_core.plugins.providers.adapter import ProviderModel

    return ProviderModel(endpoint, settings, warn)
