"""Anthropic's protocol, which Anthropic and Vertex AI speak."""

from __future__ import annotations

import warnings

from pydantic_ai.models import Model
from pydantic_ai.models.anthropic import AnthropicModel, AnthropicStaleThinkingBlockWarning
from pydantic_ai.providers.anthropic import AnthropicProvider

from gg_core.plugins.providers.common.provider import VERBATIM, ClientInputs


def anthropic_client(inputs: ClientInputs, provider: AnthropicProvider) -> Model:
    # Closing a view changes the prefix by design, and the library recovers from that.
    warnings.filterwarnings("ignore", category=AnthropicStaleThinkingBlockWarning)
    model = inputs.endpoint.model
    return AnthropicModel(model, provider=provider, profile=VERBATIM, settings=inputs.options)
