"""What a failed request means: wait, ask for less, or give up."""

from __future__ import annotations

import json
import re

from attrs import frozen
from pydantic_ai import exceptions
from pydantic_ai.messages import ModelResponse

from gg_core.plugins.providers.endpoints import OPENAI, Endpoint

MAX_ERROR_CHARS = 600

_OVERFLOW = re.compile(
    r"context[_ ](length|size|window)[_ ](has been )?exceeded|exceed_context_size"
    r"|exceeds? (the )?(model's )?(available |maximum |max )?context|maximum context length"
    r"|(prompt|input) is too long|greater than the context length"
    r"|longer than the m\w+.{0,20} length",
    re.IGNORECASE,
)
_WINDOW_SIZE = re.compile(
    r'(?:"n_ctx": |maximum context length is |tokens > |tokens allowed \(?|context size \()(\d{3,})'
)
_TRANSIENT = (
    exceptions.ModelRateLimitError,
    exceptions.ModelUnavailableError,
    exceptions.ModelServerError,
    exceptions.ModelConnectionError,
    exceptions.ModelEmptyResponseError,
)


@frozen
class RequestError:
    line: str
    """One printable line, with no key in it."""
    refusal: str = ""
    """All that the server said, if a different request might get through."""
    transient: bool = False
    unreachable: bool = False
    retry_after: float | None = None
    overflow: bool = False
    window: int | None = None


def diagnose(error: Exception, endpoint: Endpoint) -> RequestError:
    if not isinstance(error, exceptions.ModelAPIError):
        return RequestError(_line(f"the request failed: {type(error).__name__}: {error}", endpoint))
    status = getattr(error, "status_code", None)
    answer = getattr(error.__cause__, "response", None)
    if (answered := getattr(answer, "status_code", None)) in range(300, 400):
        return RequestError(f"HTTP {answered}: gg follows no redirect; give the final --base-url")
    said = json.dumps(error.body, default=str) if error.body else error.message
    connection = isinstance(error, exceptions.ModelConnectionError) and status is None
    if connection:
        cause = f"no answer from {_host(endpoint)}: {_root_cause(error)}"
    elif status:
        cause = f"HTTP {status}: {_message(error.body)}"
    else:
        cause = error.message
    # Local servers answer 500 to a request that they cannot render, and OpenRouter answers 404.
    refused = not connection and status in (None, 200, 400, 404, 413, 415, 422, 500)
    overflow = isinstance(error, exceptions.ModelContextWindowExceededError) or (
        refused and (status == 413 or _OVERFLOW.search(said) is not None)
    )
    size = _WINDOW_SIZE.search(said) if overflow else None
    return RequestError(
        _line(cause, endpoint) + _hint(status, endpoint),
        refusal=said if refused else "",
        transient=isinstance(error, _TRANSIENT) or type(error) is exceptions.ModelAPIError,
        unreachable=connection and getattr(error, "phase", None) == "connect",
        retry_after=error.retry_after,
        overflow=overflow,
        window=int(size[1]) if size else None,
    )


def broken_off(response: ModelResponse, *, streamed: bool) -> RequestError | None:
    """A stream that just ends looks like a shorter reply, so its reason for ending must arrive."""
    details = response.provider_details or {}
    if streamed and "finish_reason" not in details and response.finish_reason in (None, "stop"):
        return RequestError("the reply broke off", transient=True)
    return None


def _host(endpoint: Endpoint) -> str:
    return endpoint.url.split("/")[2]


def _root_cause(error: BaseException) -> str:
    while error.__cause__ is not None:
        error = error.__cause__
    return str(error) or type(error).__name__


def _message(body: object) -> str:
    if not isinstance(body, dict):
        return str(body or "no explanation")
    if "error" in body:
        return _message(body["error"])
    # OpenRouter's own message is generic, and the upstream provider's is beside it.
    metadata = body.get("metadata")
    upstream = metadata.get("raw", "") if isinstance(metadata, dict) else ""
    return f"{body.get('message') or body} {upstream}"


def _hint(status: int | None, endpoint: Endpoint) -> str:
    if status in (401, 403):
        if endpoint.key_variable:
            return f" (the key came from {endpoint.key_variable})"
        return " (no key was sent; name its variable with --api-key-env)"
    if status in (200, 404) and not endpoint.official:
        if endpoint.provider is OPENAI:
            return " (openai: means the Responses API; leave it out for chat completions)"
        return " (check the model's name and --base-url, which often ends in /v1)"
    return ""


def _line(text: str, endpoint: Endpoint) -> str:
    if endpoint.key:
        text = text.replace(endpoint.key, "[key]")
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return text if len(text) <= MAX_ERROR_CHARS else f"{text[:MAX_ERROR_CHARS]}..."
