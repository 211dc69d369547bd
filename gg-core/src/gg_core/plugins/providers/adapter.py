"""One request to a provider, tried again until it gets through or cannot."""

from __future__ import annotations

import random
import threading
from collections.abc import Callable
from typing import Any, cast

import httpx2
from attrs import evolve
from pydantic_ai.direct import model_request, model_request_stream
from pydantic_ai.exceptions import ModelEmptyResponseError, UserError
from pydantic_ai.messages import InstructionPart, ModelMessage, ModelResponse
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.settings import ModelSettings as LibrarySettings
from pydantic_ai.tools import ToolDefinition

from gg_core import (
    LaunchError,
    ModelError,
    Picture,
    Reply,
    Request,
    Response,
    Stop,
    StoppedError,
    WindowOverflowError,
)
from gg_core.host import wait_for
from gg_core.plugins.providers import accounting, clients
from gg_core.plugins.providers.conversation import Conversation, mark_cached_end
from gg_core.plugins.providers.endpoints import ANTHROPIC, OPENROUTER, Endpoint, ModelSettings
from gg_core.plugins.providers.errors import RequestError, broken_off, diagnose
from gg_core.plugins.providers.replies import encodable, read_reply
from gg_core.plugins.providers.streaming import Relay
from gg_core.plugins.providers.workarounds import Workarounds, find_workaround

BACKOFF_SECS = (1, 2, 4, 8, 16, 32, 60, 60)
MAX_RETRY_AFTER_SECS = 600
# A server that has never answered is more likely a wrong address than an outage.
RETRIES_BEFORE_FIRST_CONTACT = 1


class ProviderModel:
    """A `Model` that several agents may call at once."""

    def __init__(
        self, endpoint: Endpoint, settings: ModelSettings, warn: Callable[[str], object]
    ) -> None:
        self.name = settings.name
        self._endpoint, self._warn = endpoint, warn
        self._pictures = settings.pictures
        try:
            self._client = clients.build(endpoint, settings)
            self.context_window = settings.context_window or accounting.window_of(
                self._client, endpoint
            )
        except (UserError, httpx2.InvalidURL) as error:
            raise LaunchError(f"{self.name}: {error}") from None
        if endpoint.official and (deprecation := self._client.profile.get("deprecation")):
            warn(f"{settings.name} is deprecated; see {deprecation.source_url}")
        self._lock = threading.Lock()
        self._workarounds = Workarounds()
        self._reached = False

    def respond(self, request: Request, stop: Stop) -> Response:
        items = list(request.items)
        request = evolve(request, items=items)
        relay = Relay(request.on_chunk, stop) if request.on_chunk else None
        workarounds, retries = self._workarounds, 0
        while isinstance(outcome := self._send(request, workarounds, relay, stop), RequestError):
            self._reached |= not outcome.unreachable
            if outcome.overflow:
                self._learn_window(outcome.window)
                raise WindowOverflowError(f"{self.name}: {outcome.line}")
            if found := find_workaround(workarounds, outcome.refusal, items):
                workarounds, line = found
                self._warn(f"{self.name} {line}")
            else:
                self._wait(outcome, retries, stop)
                retries += 1
            if relay:
                relay.restart()
        # Only what led to a reply is kept, so that a misread refusal costs later turns nothing.
        with self._lock:
            self._workarounds |= workarounds
            self._reached = True
        if outcome.finish_reason == "content_filter":
            self._warn(f"{self.name}: the provider's content filter stopped the reply")
        taken = (s.id for item in items if isinstance(item, Reply) for s in item.submissions)
        return Response(
            read_reply(
                outcome, self._endpoint.origin, taken, [tool.name for tool in request.tools]
            ),
            accounting.usage_of(outcome, self._endpoint),
            truncated=outcome.finish_reason == "length",
        )

    def _send(
        self, request: Request, workarounds: Workarounds, relay: Relay | None, stop: Stop
    ) -> ModelResponse | RequestError:
        stop.check()
        conversation = Conversation(self._endpoint.origin, workarounds, self._reads)
        messages = conversation.render(list(request.items))
        provider, model = self._endpoint.provider, self._endpoint.model
        if provider is ANTHROPIC or (provider is OPENROUTER and model.startswith("anthropic/")):
            mark_cached_end(messages, on_results=provider is ANTHROPIC)
        options: dict[str, Any] = {
            "model_request_parameters": _parameters(request, workarounds),
            "instrument": False,
        }
        streaming = relay if not workarounds.unstreamed else None
        if streaming:
            shown = {"anthropic_eager_input_streaming": True}
            shown |= {} if workarounds.unsummarized else {"thinking_summary": True}
            options["model_settings"] = cast(LibrarySettings, shown)
        try:
            response = wait_for(self._exchange(messages, options, streaming), stop)
        except StoppedError:
            raise
        except Exception as error:  # A server's odd answer can fail anywhere in a client library.
            if streaming and isinstance(error, ModelEmptyResponseError) and not error.body:
                return RequestError("the stream was empty", refusal="no stream")
            return diagnose(error, self._endpoint)
        # Anthropic's library streams of its own accord.
        if error_ := broken_off(response, streamed=bool(streaming) or provider is ANTHROPIC):
            return error_
        if relay and not streaming:
            relay.take_whole(response)
        return response

    async def _exchange(
        self, messages: list[ModelMessage], options: dict[str, Any], relay: Relay | None
    ) -> ModelResponse:
        if relay is None:
            return await model_request(self._client, messages, **options)
        async with model_request_stream(self._client, messages, **options) as stream:
            async for event in stream:
                relay.take(event)
            return stream.get()

    def _wait(self, error: RequestError, retries: int, stop: Stop) -> None:
        allowed = len(BACKOFF_SECS) if self._reached else RETRIES_BEFORE_FIRST_CONTACT
        if not error.transient or retries >= allowed:
            tried = f" (tried {retries + 1} times)" if retries else ""
            raise ModelError(f"{self.name}: {error.line}{tried}")
        asked = error.retry_after or 0
        if asked > MAX_RETRY_AFTER_SECS:
            raise ModelError(f"{self.name}: {error.line} (it asks for a wait of {asked:.0f} s)")
        # The jitter keeps agents that were refused together from coming back together.
        seconds = max(asked, BACKOFF_SECS[retries] * random.uniform(0.75, 1))
        self._warn(
            f"{self.name}: {error.line}; retry {retries + 1} of {allowed} in {seconds:.0f} s"
        )
        stop.sleep(seconds)

    def _learn_window(self, size: int | None) -> None:
        with self._lock:
            if size is not None:
                self.context_window = min(size, self.context_window or size)

    def _reads(self, picture: Picture) -> bool:
        if self._pictures is not None:
            return self._pictures
        profile = self._client.profile
        formats = profile.get("supported_image_media_types") or {picture.media_type}
        return profile.get("supports_image_input", True) and picture.media_type in formats


def _parameters(request: Request, workarounds: Workarounds) -> ModelRequestParameters:
    # The library forces a call of an output tool, except on the models known to refuse that.
    tools = [
        ToolDefinition(
            name=tool.name,
            description=tool.description,
            parameters_json_schema=dict(tool.parameters),
            kind="output",
        )
        for tool in request.tools
    ]
    return ModelRequestParameters(
        output_mode="tool" if tools else "text",
        output_tools=tools,
        allow_text_output=workarounds.unforced or not (tools and request.tool_required),
        instruction_parts=[InstructionPart(encodable(request.system))],
    )
