"""Chat completions as servers other than OpenAI's really send them."""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import AsyncIterator
from typing import Any

from openai.types import CompletionUsage
from openai.types.chat import ChatCompletion, ChatCompletionChunk
from openai.types.chat.chat_completion_chunk import (
    ChoiceDelta,
    ChoiceDeltaToolCall,
    ChoiceDeltaToolCallFunction,
)
from pydantic_ai.exceptions import ModelHTTPError, ModelRateLimitError, ModelServerError
from pydantic_ai.models.openai import OpenAIChatModel, OpenAIStreamedResponse


class LenientChatModel(OpenAIChatModel):
    """Takes a call with no id or type, or with its arguments as an object instead of as text.

    It also takes null token counts, and an error in the body of a response whose status is 200.
    """

    @property
    def streamed_response_cls(self) -> type[OpenAIStreamedResponse]:
        return _LenientStream

    def validate_completion(self, response: ChatCompletion) -> Any:
        if not response.choices and (error := getattr(response, "error", None)):
            raise _failure(error, self.model_name)
        response.choices = response.choices or []
        _repair_counts(response.usage)
        for choice in response.choices:
            for call in getattr(choice.message, "tool_calls", None) or ():
                call.id = call.id or ""
                call.type = call.type or "function"
                if call.type == "function" and not isinstance(call.function.arguments, str):
                    call.function.arguments = json.dumps(call.function.arguments or {})
        return super().validate_completion(response)


class _LenientStream(OpenAIStreamedResponse):
    """Also takes calls that share an index or have none, and a name that every piece repeats."""

    async def validate_chunks(self) -> AsyncIterator[ChatCompletionChunk]:
        calls = itertools.count()
        latest: dict[int | None, tuple[int, str | None]] = {}
        async for chunk in super().validate_chunks():
            _repair_counts(chunk.usage)
            for choice in chunk.choices or ():
                choice.delta = choice.delta or ChoiceDelta()
                for call in choice.delta.tool_calls or ():
                    function = call.function = call.function or ChoiceDeltaToolCallFunction()
                    if not isinstance(function.arguments, str | None):
                        function.arguments = json.dumps(function.arguments)
                    known = latest.get(call.index)
                    if known is None or (function.name and _starts_call(call, known[1])):
                        latest[call.index] = next(calls), call.id
                    else:
                        function.name = call.id = None
                    call.index = latest[call.index][0]
            yield chunk


def _starts_call(piece: ChoiceDeltaToolCall, open_id: str | None) -> bool:
    """Says whether a piece that names a tool is a new call, although its index is in use."""
    if piece.id:
        return piece.id != open_id
    return piece.index is None


def _repair_counts(usage: CompletionUsage | None) -> None:
    if usage is None:
        return
    for name in ("prompt_tokens", "completion_tokens", "total_tokens"):
        if type(count := getattr(usage, name, None)) is not int or count < 0:
            setattr(usage, name, 0)


def _failure(error: object, model: str) -> ModelHTTPError:
    """Returns the error in a response's body. Gateways put the upstream status in `code`."""
    code = str(error.get("code")) if isinstance(error, dict) else ""
    status = int(code) if re.fullmatch("[45][0-9][0-9]", code) else 200
    category = ModelServerError if status >= 500 else ModelRateLimitError if status == 429 else None
    return ModelHTTPError.for_category(category, status_code=status, model_name=model, body=error)
