"""Chat completions as servers other than OpenAI's really send them."""

from __future__ import annotations

import json
import re
from typing import Any

from openai.types.chat import ChatCompletion
from pydantic_ai.exceptions import ModelHTTPError, ModelRateLimitError, ModelServerError
from pydantic_ai.models.openai import OpenAIChatModel


class LenientChatModel(OpenAIChatModel):
    """Takes a call with no id or type, or with its arguments as an object instead of as text.

    It also takes null token counts, and an error in the body of a response whose status is 200.
    """

    def validate_completion(self, response: ChatCompletion) -> Any:
        if not response.choices and (error := getattr(response, "error", None)):
            raise _failure(error, self.model_name)
        if usage := response.usage:
            usage.prompt_tokens = usage.prompt_tokens or 0
            usage.completion_tokens = usage.completion_tokens or 0
            usage.total_tokens = usage.total_tokens or 0
        for choice in response.choices or ():
            for call in getattr(choice.message, "tool_calls", None) or ():
                call.id = call.id or ""
                call.type = call.type or "function"
                if call.type == "function" and not isinstance(call.function.arguments, str):
                    call.function.arguments = json.dumps(call.function.arguments or {})
        return super().validate_completion(response)


def _failure(error: object, model: str) -> ModelHTTPError:
    """Gateways put the status that they met in `code`."""
    code = str(error.get("code")) if isinstance(error, dict) else ""
    status = int(code) if re.fullmatch("[45][0-9][0-9]", code) else 200
    category = ModelServerError if status >= 500 else ModelRateLimitError if status == 429 else None
    return ModelHTTPError.for_category(category, status_code=status, model_name=model, body=error)
