"""One request to a provider, tried again until it gets through or cannot."""

from __future__ import annotations

import random
import threading
from collections.abc import Sequence

import httpx2
from pydantic_ai.direct import model_request
from pydantic_ai.exceptions import UserError
from pydantic_ai.messages import InstructionPart, ModelResponse
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.tools import ToolDefinition

from gg_core import (
    SUBMIT_PROGRAM,
    Item,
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
from gg_core.host import progress, wait_for
from gg_core.plugins.providers import accounting, clients
from gg_core.plugins.providers.conversation import Conversation, mark_cached_end
from gg_core.plugins.providers.endpoints import ANTHROPIC, OPENROUTER, Endpoint, ModelSettings
from gg_core.plugins.providers.errors import RequestError, broken_off, diagnose
from gg_core.plugins.providers.replies import encodable, read_reply
from gg_core.plugins.providers.workarounds import Workarounds, find_workaround

BACKOFF_SECS = (1, 2, 4, 8, 16, 32, 60, 60)
MAX_RETRY_AFTER_SECS = 600
# A server that has never answered is more likely a wrong address than an outage.
RETRIES_BEFORE_FIRST_CONTACT = 1

TOOL = ToolDefinition(
    name=SUBMIT_PROGRAM.name,
    description=SUBMIT_PROGRAM.description,
    parameters_json_schema=dict(SUBMIT_PROGRAM.parameters),
    kind="output",
)


class ProviderModel:
    """A `Model` that several agents may call at once."""

    def __init__(self, endpoint: Endpoint, settings: ModelSettings) -> None:
        self.name = settings.name
        self._endpoint = endpoint
        self._pictures = settings.pictures
        try:
            self._client = clients.build(endpoint, settings)
            self.context_window = settings.context_window or accounting.window_of(
                self._client, endpoint
            )
        except (UserError, httpx2.InvalidURL) as error:
            raise LaunchError(f"{self.name}: {error}") from None
        self._lock = threading.Lock()
        self._workarounds = Workarounds()
        self._reached = False

    def respond(self, request: Request, stop: Stop) -> Response:
        items = list(request.items)
        workarounds, retries = self._workarounds, 0
        while isinstance(
            outcome := self._send(request.system, items, workarounds, stop), RequestError
        ):
            self._reached |= not outcome.unreachable
            if outcome.overflow:
                self._learn_window(outcome.window)
                raise WindowOverflowError(f"{self.name}: {outcome.line}")
            if found := find_workaround(workarounds, outcome.refusal, items):
                workarounds, line = found
                progress(f"{self.name} {line}")
            else:
                self._wait(outcome, retries, stop)
                retries += 1
        # Only what led to a reply is kept, so that a misread refusal costs later turns nothing.
        with self._lock:
            self._workarounds |= workarounds
            self._reached = True
        if outcome.finish_reason == "content_filter":
            progress(f"{self.name}: the provider's content filter stopped the reply")
        taken = (s.id for item in items if isinstance(item, Reply) for s in item.submissions)
        return Response(
            read_reply(outcome, self._endpoint.origin, taken),
            accounting.usage_of(outcome, self._endpoint),
            truncated=outcome.finish_reason == "length",
        )

    def _send(
        self, system: str, items: Sequence[Item], workarounds: Workarounds, stop: Stop
    ) -> ModelResponse | RequestError:
        stop.check()
        messages = Conversation(self._endpoint.origin, workarounds, self._reads).render(items)
        provider, model = self._endpoint.provider, self._endpoint.model
        if provider is ANTHROPIC or (provider is OPENROUTER and model.startswith("anthropic/")):
            mark_cached_end(messages)
        # As an output tool it is forced, except on the models known to refuse that.
        parameters = ModelRequestParameters(
            output_mode="tool",
            output_tools=[TOOL],
            allow_text_output=workarounds.unforced,
            instruction_parts=[InstructionPart(encodable(system))],
        )
        try:
            response = wait_for(
                model_request(
                    self._client, messages, model_request_parameters=parameters, instrument=False
                ),
                stop,
            )
        except StoppedError:
            raise
        except Exception as error:  # A server's odd answer can fail anywhere in a client library.
            return diagnose(error, self._endpoint)
        return broken_off(response, self._endpoint) or response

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
        progress(f"{self.name}: {error.line}; retry {retries + 1} of {allowed} in {seconds:.0f} s")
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
