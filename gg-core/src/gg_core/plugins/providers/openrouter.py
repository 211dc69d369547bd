"""The prefix `openrouter:`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gg_core.plugins.providers.common import probes
from gg_core.plugins.providers.common.connecting import connect_hook
from gg_core.plugins.providers.common.provider import VERBATIM, ClientInputs, Endpoint, Provider

if TYPE_CHECKING:
    import httpx2
    from pydantic_ai.models import Model as Client


class OpenRouter(Provider):
    id = "openrouter"
    url = "https://openrouter.ai/api/v1"
    key_variables = ("OPENROUTER_API_KEY",)
    default_model = "anthropic/claude-opus-5.6"
    marks_results = False

    def build(self, inputs: ClientInputs) -> Client:
        from pydantic_ai.models.openrouter import OpenRouterModel
        from pydantic_ai.providers.openrouter import OpenRouterProvider

        model, provider = inputs.endpoint.model, OpenRouterProvider(**inputs.connection)
        return OpenRouterModel(model, provider=provider, profile=VERBATIM, settings=inputs.options)

    def marks_cache(self, endpoint: Endpoint) -> bool:
        return endpoint.model.startswith("anthropic/")

    async def ask_window(self, endpoint: Endpoint, http: httpx2.AsyncClient) -> int | None:
        return await probes.from_model_list(endpoint, http)


PROVIDER = OpenRouter()
gg_connect_model = connect_hook(PROVIDER)
