"""What a failed request means: whether to retry, to change the request, or to stop."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence

from attrs import evolve, frozen
from pydantic_ai import exceptions
from pydantic_ai.messages import ModelResponse

from gg_core import TOOL_ARGUMENT, TOOL_NAME
from gg_core.plugins.providers.common.provider import Endpoint
from gg_core.plugins.providers.common.settings import Switch

MAX_ERROR_CHARS = 600

_OVERFLOW = re.compile(
    r"context[_ ](length|size|window)[_ ](has been )?exceeded|exceed_context_size"
    r"|exceeds? (the )?(model's )?(available |maximum |max )?context|maximum context length"
    r"|(prompt|input) is too long",
    re.IGNORECASE,
)
_SIZE = re.compile(
    r"(?<!output )(?<!completion )(?<!new )\btokens?\b|\bcontext\b"
    r"|(prompt|input|sequence|model|request)s?[ _](is )?(len|too)",
    re.IGNORECASE,
)
_EXCESS = re.compile(r"\b(max|limit|exceed|too |only|longer|greater|over)", re.IGNORECASE)
_NOT_THE_WINDOW = re.compile(
    r"per (minute|day)|quota|credit|balance|(invalid|expired|unexpected) token|budget"
    r"|context deadline",
    re.IGNORECASE,
)
_WINDOW_SIZE = re.compile(
    r'(?:"n_ctx": |tokens > |tokens allowed \(?|token limit\W{1,3}'
    r"|(?:context|max\w* (?:prompt|model|input|sequence)) (?:length|size|window)"
    r"(?: is| of| only|\W){1,4})(\d{3,}|\d{1,3}(?:,\d{3})+)",
    re.IGNORECASE,
)
_UNREADABLE_CALL = re.compile(
    r"tool_use_failed|failed_generation|output_parse_failed|invalid sequence as part of tool"
    r"|(error|failed|unable)( to| while)? pars\w+ (the )?(tool|function|input at pos|model output)"
    r"|tool.call pars\w+ (failed|error)",
    re.IGNORECASE,
)
# Where a server starts to quote a reply or the request, and the fields in which it does so.
_QUOTATION = re.compile(
    rf"raw=|<tool_call|<function|{TOOL_NAME}|\b({TOOL_ARGUMENT}|input|arguments|content)\\*['\"]\s*:"
)
_QUOTING_FIELDS = ("failed_generation", "input", "arguments", "content")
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
    status: int | None = None
    refusal: str = ""
    """The server's own words, if a different request might get through."""
    transient: bool = False
    max_retries: int | None = None
    unreachable: bool = False
    retry_after: float | None = None
    unreadable_call: bool = False
    """The model replied, but the server could not make a tool call of the reply."""
    overflow: bool = False
    """The request is certainly too large."""
    suggested_switch: Switch | None = None
    """A workaround that the failure suggests, although its words do not."""

    @property
    def mentions_size(self) -> bool:
        """Whether the refusal, in whatever words, sets the request's size against a limit."""
        said = self.refusal
        return bool(
            _SIZE.search(said) and _EXCESS.search(said) and not _NOT_THE_WINDOW.search(said)
        )

    @property
    def window(self) -> int | None:
        """The size of the model's window, if the refusal gives it."""
        sizes = (int(size.replace(",", "")) for size in _WINDOW_SIZE.findall(self.refusal))
        return min(sizes, default=None)


def diagnose(
    error: Exception, endpoint: Endpoint, switches: frozenset[Switch], secrets: Sequence[str]
) -> RequestError:
    if not isinstance(error, exceptions.ModelAPIError):
        line = one_line(f"the request failed: {type(error).__name__}: {error}", secrets)
        return RequestError(line + (_login_hint(endpoint) if "Credential" in line else ""))
    status = getattr(error, "status_code", None)
    answer = getattr(error.__cause__, "response", None)
    if (answered := getattr(answer, "status_code", None)) in range(300, 400):
        return RequestError(f"HTTP {answered}: gg follows no redirect; give the final --base-url")
    connection = isinstance(error, exceptions.ModelConnectionError) and status is None
    if connection:
        cause = f"no answer from {endpoint.url.split('/')[2]}: {_root_cause(error)}"
    else:
        cause = f"HTTP {status}: {_message(error.body)}" if status else error.message
    found = RequestError(
        one_line(cause, secrets) + _hint(status, endpoint, switches),
        status,
        transient=isinstance(error, _TRANSIENT) or type(error) is exceptions.ModelAPIError,
        unreachable=connection and getattr(error, "phase", None) == "connect",
        retry_after=error.retry_after,
    )
    # Local servers answer 500 to a request that they cannot render, and OpenRouter answers 404.
    if connection or status not in (None, 200, 400, 404, 413, 415, 422, 424, 500):
        return found
    body = error.body or error.message
    own_words = _without_quotations(body)
    said = json.dumps(own_words, default=str, ensure_ascii=False)
    if _UNREADABLE_CALL.search(said):
        return evolve(found, unreadable_call=True)
    # The library reads the quotations too.
    classified = isinstance(error, exceptions.ModelContextWindowExceededError) and own_words == body
    overflow = classified or status == 413 or _OVERFLOW.search(said) is not None
    suggested_switch = (
        Switch.RESPONSES_API if status == 404 and _lacks_chat_tools(endpoint) else None
    )
    transient = found.transient or status == 500
    return evolve(
        found,
        refusal=said,
        overflow=overflow,
        suggested_switch=suggested_switch,
        transient=transient,
    )


def broken_off(response: ModelResponse) -> bool:
    """Says whether a stream ended without a reason, which would look like a shorter reply."""
    given = "finish_reason" in (response.provider_details or {})
    return not given and response.finish_reason in (None, "stop")


def one_line(text: str, secrets: Sequence[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, "[key]")
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return text if len(text) <= MAX_ERROR_CHARS else f"{text[:MAX_ERROR_CHARS]}..."


def _without_quotations(body: object) -> object:
    """Removes what an error quotes of the conversation, whose words must not steer gg."""
    if isinstance(body, dict):
        return {
            k: None if k in _QUOTING_FIELDS else _without_quotations(v) for k, v in body.items()
        }
    if isinstance(body, list):
        return [_without_quotations(each) for each in body]
    quotation = _QUOTATION.search(body) if isinstance(body, str) else None
    return quotation.string[: quotation.start()] if quotation else body


def _lacks_chat_tools(endpoint: Endpoint) -> bool:
    """Says whether OpenAI gives this model no tools in chat completions, as a gateway may not."""
    from pydantic_ai.providers.openai import OpenAIProvider

    traits = OpenAIProvider.model_profile(endpoint.model) or {}
    return bool(traits.get("openai_chat_function_tools_require_reasoning_off"))


def _root_cause(error: BaseException) -> str:
    while error.__cause__ is not None:
        error = error.__cause__
    return str(error) or type(error).__name__


def _message(body: object) -> str:
    if not isinstance(body, dict):
        return str(body or "no explanation")
    if inner := body.get("error") or body.get("Error"):
        return _message(inner)
    # OpenRouter's own message is generic, and the upstream provider's is beside it.
    metadata = body.get("metadata")
    upstream = metadata.get("raw", "") if isinstance(metadata, dict) else ""
    return f"{body.get('message') or body.get('Message') or body} {upstream}"


def _login_hint(endpoint: Endpoint) -> str:
    login = endpoint.provider.login
    return f" ({login.advice})" if login and endpoint.signs_in else ""


def _hint(status: int | None, endpoint: Endpoint, switches: frozenset[Switch]) -> str:
    if status in (401, 403):
        if endpoint.key_variable:
            return f" (the key came from {endpoint.key_variable})"
        return _login_hint(endpoint) or " (no key was sent; name its variable with --api-key-env)"
    if status in (200, 404) and not (endpoint.official and endpoint.provider.owns_library):
        if Switch.RESPONSES_API in switches:
            return f" (for chat completions, set workarounds.{Switch.RESPONSES_API} to false)"
        if not endpoint.official:
            return " (check the model's name and --base-url, which often ends in /v1)"
    return ""
