"""The prefix `anthropic:`, for Claude through the Messages API."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gg_core.plugins.providers.common.connecting import connect_hook
from gg_core.plugins.providers.common.provider import ClientInputs, Endpoint, Provider

if TYPE_CHECKING:
    from pydantic_ai.models import Model as Client


class Anthropic(Provider):
    id = listed_as = "anthropic"
    url, url_variable = "https://api.anthropic.com", "ANTHROPIC_BASE_URL"
    key_variables = ("ANTHROPIC_API_KEY",)
    key_header, key_prefix = "x-api-key", ""
    default_model = "claude-opus-5-6"
    owns_library = True

    def build(self, inputs: ClientInputs) -> Client:
        from pydantic_ai.providers.anthropic import AnthropicProvider

        from gg_core.plugins.providers.common.anthropic_clients import anthropic_client

        return anthropic_client(inputs, AnthropicProvider(**inputs.connection))

    def marks_cache(self, endpoint: Endpoint) -> bool:
        return True


PROVIDER = Anthropic()
gg_connect_model = connect_hook(PROVIDER)
