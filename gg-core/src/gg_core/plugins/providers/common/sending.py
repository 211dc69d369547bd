"""One attempt at a request, through a provider's client library."""

from __future__ import annotations

import asyncio
from functools import partial
from typing import Any

from pydantic_ai.direct import model_request, model_request_stream
from pydantic_ai.exceptions import ModelEmptyResponseError
from pydantic_ai.messages import InstructionPart, ModelResponse
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.tools import ToolDefinition

from gg_core import Picture, Request, Stop, StoppedError
from gg_core.host import wait_for
from gg_core.plugins.providers.common import splicing
from gg_core.plugins.providers.common.connection import Connection, SignInError
from gg_core.plugins.providers.common.conversation import Conversation, mark_cached_end
from gg_core.plugins.providers.common.errors import RequestError, broken_off, diagnose, one_line
from gg_core.plugins.providers.common.provider import Endpoint
from gg_core.plugins.providers.common.replies import encodable
from gg_core.plugins.providers.common.settings import ModelSettings, Switch
from gg_core.plugins.providers.common.streaming import Relay
from gg_core.plugins.providers.common.workarounds import Workarounds


class Sender:
    def __init__(self, endpoint: Endpoint, settings: ModelSettings, connection: Connection) -> None:
        self._endpoint, self._settings, self._connection = endpoint, settings, connection
        self._splices = splicing.Splices()

    def origin(self, workarounds: Workarounds) -> str:
        """Returns the name of the signer of replies, which differs between OpenAI's protocols."""
        usual = Switch.RESPONSES_API in self._endpoint.provider.switches
        switched = usual != (Switch.RESPONSES_API in workarounds)
        return f"{self._endpoint.origin}/other" if switched else self._endpoint.origin

    def send(
        self,
        request: Request,
        workarounds: Workarounds,
        relay: Relay | None,
        stop: Stop,
        max_tokens: int | None = None,
    ) -> ModelResponse | RequestError:
        stop.check()
        client, provider = self._connection.client(workarounds.switches), self._endpoint.provider
        reads = partial(self._reads, client)
        new = partial(Conversation, self.origin(workarounds), workarounds, reads)
        splice = self._splices.begin(list(request.items), workarounds, new)
        if provider.marks_cache(self._endpoint):
            mark_cached_end(splice.messages, on_results=provider.marks_results)
        streaming = None if Switch.NO_STREAMING in workarounds else relay
        settings: dict[str, Any] = {"max_tokens": max_tokens} if max_tokens else {}
        if streaming:
            settings["anthropic_eager_input_streaming"] = True
        if streaming and Switch.NO_REASONING_SUMMARY not in workarounds:
            settings["thinking_summary"] = True
        options = {
            "model_settings": settings,
            "model_request_parameters": _parameters(request, workarounds),
            "instrument": False,
        }
        try:
            response = wait_for(self._exchange(client, splice, options, streaming), stop)
        except StoppedError:
            raise
        except Exception as error:  # A server's odd answer can fail anywhere in a client library.
            return self._failure(error, workarounds, streamed=bool(streaming))
        # Anthropic's library streams of its own accord.
        if (streaming or client.system == "anthropic") and broken_off(response):
            return RequestError("the reply broke off", transient=True)
        self._splices.keep(splice)
        if relay and not streaming:
            relay.take_whole(response)
        return response

    async def _exchange(
        self, client: Model, splice: splicing.Splice, options: dict[str, Any], relay: Relay | None
    ) -> ModelResponse:
        splicing.CURRENT.set(splice)
        async with asyncio.timeout(self._settings.request_timeout_secs):
            await self._connection.sign_in()
            if relay is None:
                return await model_request(client, splice.messages, **options)
            async with model_request_stream(client, splice.messages, **options) as stream:
                async for event in stream:
                    relay.take(event)
                return stream.get()

    def _failure(self, error: Exception, made: Workarounds, *, streamed: bool) -> RequestError:
        secrets, login = self._connection.secrets, self._endpoint.provider.login
        if isinstance(error, TimeoutError):
            seconds = self._settings.request_timeout_secs
            late = f"the reply took more than {seconds:g} s (requestTimeoutSecs)"
            return RequestError(late, transient=True, max_retries=1)
        if isinstance(error, SignInError) and login:
            return RequestError(f"cannot sign in ({login.advice}): {one_line(str(error), secrets)}")
        if streamed and isinstance(error, ModelEmptyResponseError) and not error.body:
            # This is how a whole reply looks to a client that asked for a stream.
            return RequestError("the stream was empty", refusal="no stream", transient=True)
        return diagnose(error, self._endpoint, made.switches, secrets)

    def _reads(self, client: Model, picture: Picture) -> bool:
        if self._settings.pictures is not None:
            return self._settings.pictures
        formats = client.profile.get("supported_image_media_types") or {picture.media_type}
        return client.profile.get("supports_image_input", True) and picture.media_type in formats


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
    forced = tools and request.tool_required and Switch.UNFORCED_TOOL not in workarounds
    return ModelRequestParameters(
        output_mode="tool" if tools else "text",
        output_tools=tools,
        allow_text_output=not forced,
        instruction_parts=[InstructionPart(encodable(request.system))],
    )
