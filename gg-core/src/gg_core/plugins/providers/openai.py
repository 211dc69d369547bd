"""The prefix `openai:`, for OpenAI through the Responses API."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gg_core.plugins.providers.common.connecting import connect_hook
from gg_core.plugins.providers.common.provider import ClientInputs, Provider
from gg_core.plugins.providers.common.settings import Switch

if TYPE_CHECKING:
    from pydantic_ai.models import Model as Client


class OpenAI(Provider):
    id = listed_as = "openai"
    url, url_variable = "https://api.openai.com/v1", "OPENAI_BASE_URL"
    key_variables = ("OPENAI_API_KEY",)
    default_model = "gpt-6.2-sol"
    owns_library = True
    switches = frozenset({Switch.RESPONSES_API, Switch.MAX_COMPLETION_TOKENS})

    def build(self, inputs: ClientInputs) -> Client:
        from pydantic_ai.providers.openai import OpenAIProvider

        from gg_core.plugins.providers.common.openai_clients import openai_client

        return openai_client(inputs, OpenAIProvider(**inputs.connection))


PROVIDER = OpenAI()
gg_connect_model = connect_hook(PROVIDER)
