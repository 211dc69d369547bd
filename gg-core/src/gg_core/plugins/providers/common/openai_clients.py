"""The two protocols of OpenAI's library, which several providers speak."""

from __future__ import annotations

from typing import cast

from openai import AsyncOpenAI
from pydantic_ai.models import Model
from pydantic_ai.models.openai import OpenAIResponsesModel, OpenAIResponsesModelSettings
from pydantic_ai.profiles import merge_profile
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers import Provider

from gg_core.plugins.providers.common.lenient import LenientChatModel
from gg_core.plugins.providers.common.provider import VERBATIM, ClientInputs
from gg_core.plugins.providers.common.settings import Switch


def openai_client(inputs: ClientInputs, provider: Provider[AsyncOpenAI]) -> Model:
    model = inputs.endpoint.model
    if Switch.RESPONSES_API in inputs.switches:
        # Reasoning travels encrypted in the window, so the server need not keep the conversation.
        stateless = cast(OpenAIResponsesModelSettings, {**inputs.options, "openai_store": False})
        return OpenAIResponsesModel(model, provider=provider, profile=VERBATIM, settings=stateless)
    common = OpenAIModelProfile(
        supports_thinking=True,
        supports_cache=False,
        openai_supports_strict_tool_definition=False,
        openai_chat_streaming_repeats_usage_totals=True,
        openai_chat_supports_max_completion_tokens=Switch.MAX_COMPLETION_TOKENS in inputs.switches,
        # OpenAI refuses such a request, but a gateway may translate it. The server decides.
        openai_chat_function_tools_require_reasoning_off=False,
    )
    profile = merge_profile(VERBATIM, common)
    return LenientChatModel(model, provider=provider, profile=profile, settings=inputs.options)
