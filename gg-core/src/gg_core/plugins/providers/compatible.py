"""A name with no prefix, for any server that speaks chat completions."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from gg_core.plugins.providers.common import probes
from gg_core.plugins.providers.common.provider import ClientInputs, Endpoint, Provider
from gg_core.plugins.providers.common.settings import ModelSettings, Switch

if TYPE_CHECKING:
    import httpx2
    from pydantic_ai.models import Model as Client


class Compatible(Provider):
    id = "compatible"
    self_hosted = True

    def build(self, inputs: ClientInputs) -> Client:
        from pydantic_ai.providers.openai import OpenAIProvider

        from gg_core.plugins.providers.common.openai_clients import openai_client

        return openai_client(inputs, OpenAIProvider(**inputs.connection))

    def expected_switches(self, endpoint: Endpoint, settings: ModelSettings) -> set[Switch]:
        from pydantic_ai.profiles.openai import openai_model_profile

        expected = {Switch.UNFORCED_TOOL} if _is_reasoning_claude(settings) else set()
        if openai_model_profile(endpoint.model).get("openai_supports_reasoning"):
            expected.add(Switch.MAX_COMPLETION_TOKENS)
        return expected

    async def ask_window(self, endpoint: Endpoint, http: httpx2.AsyncClient) -> int | None:
        return (
            await probes.from_model_list(endpoint, http)
            or await probes.from_llama_cpp(endpoint, http)
            or await probes.from_ollama(endpoint, http)
        )


def _is_reasoning_claude(settings: ModelSettings) -> bool:
    """Says whether the model is a reasoning Claude, which a forced tool silently stops."""
    from pydantic_ai.profiles.anthropic import anthropic_model_profile

    if not (name := re.search(r"claude.*", settings.name.lower())):
        return False
    if settings.reasoning is not None:
        return settings.reasoning != "off"
    traits = anthropic_model_profile(name[0].replace(".", "-")) or {}
    return traits.get("thinking_enabled_by_default", False) or "thinking" in name[0]
