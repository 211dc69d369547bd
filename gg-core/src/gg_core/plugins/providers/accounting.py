"""Tokens, prices and window sizes."""

from __future__ import annotations

from contextlib import suppress

from genai_prices.data_snapshot import get_snapshot
from pydantic_ai.messages import ModelResponse
from pydantic_ai.models import Model

from gg_core import Usage
from gg_core.plugins.providers.endpoints import COMPATIBLE, Endpoint


def listed(endpoint: Endpoint) -> bool:
    """Whether the price list speaks for this server. A local model may borrow a famous name."""
    if endpoint.provider is not COMPATIBLE:
        return True
    try:
        get_snapshot().find_provider_model(endpoint.model, None, None, endpoint.url)
    except LookupError:
        return False
    return True


def window_of(client: Model, endpoint: Endpoint) -> int | None:
    return client.context_window if listed(endpoint) else None


def usage_of(response: ModelResponse, endpoint: Endpoint) -> Usage:
    used = response.usage
    cost = used.cost
    if cost is None and listed(endpoint):
        with suppress(LookupError, ValueError):
            cost = response.cost().total_price
    counts = used.input_tokens, used.output_tokens, used.cache_read_tokens, used.cache_write_tokens
    if not all(0 <= count < 1 << 32 for count in counts):
        return Usage()  # The server's counter has wrapped around.
    return Usage(*counts, None if cost is None else float(cost))
