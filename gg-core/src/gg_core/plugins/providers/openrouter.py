"""The prefix `openrouter:`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gg_core import Model, Profile, RunContext, hookimpl
from gg_core.plugins.providers.common import probes
from gg_core.plugins.providers.common.connecting import connect_prefixed
from gg_core.plugins.providers.common.provider import (
    VERBATIM,
    Endpoint,
    Provider,
    Wiring,
)

if TYPE_CHECKING:
    import httpx2
    from pydantic_ai.models import Model as Client


class OpenRouter(Provider):
    id = "openrouter"
    url = "https://openrouter.ai/api/v1"
    key_variables = ("OPENROUTER_API_KEY",)
    default_model = "anthropic/claude-opus-5.6"

    def build(self, wiring: Wiring) -> Client:
        from pydantic_ai.models.openrouter import OpenRouterModel
        from pydantic_ai.providers.openrouter import OpenRouterProvider

        model, provider = wiring.endpoint.model, OpenRouterProvider(**wiring.connection)
        return OpenRouterModel(model, provider=provider, profile=VERBATIM, settings=wiring.options)

    def marks_cache(self, endpoint: Endpoint) -> bool:
        return endpoint.model.startswith("anthropic/")

    async def ask_window(self, endpoint: Endpoint, http: httpx2.AsyncClient) -> int | None:
        return await probes.from_model_list(endpoint, http)


PROVIDER = OpenRouter()


@hookimpl
def gg_connect_model(run: RunContext, name: str, profile: Profile) -> Model | None:
    return connect_prefixed(PROVIDER, run, name, profile)
