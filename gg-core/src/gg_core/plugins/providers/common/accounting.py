"""Tokens and prices."""

from __future__ import annotations

import math
from contextlib import suppress

import genai_prices
from pydantic_ai.messages import ModelResponse

from gg_core import Usage
from gg_core.plugins.providers.common.provider import Endpoint

MAX_TOKENS = 20_000_000
"""A count above this is a mistake, since no model reads or writes so many at once."""


def listed(endpoint: Endpoint) -> bool:
    """Says whether the price list covers this server. A local model may borrow a famous name."""
    if not endpoint.provider.self_hosted:
        return True
    try:
        genai_prices.calc_price(genai_prices.Usage(), endpoint.model, provider_api_url=endpoint.url)
    except LookupError:
        return False
    return True


def usage_of(response: ModelResponse, *, priced: bool) -> Usage:
    used = response.usage
    counts = used.input_tokens, used.output_tokens, used.cache_read_tokens, used.cache_write_tokens
    if not all(0 <= count <= MAX_TOKENS for count in counts):
        return Usage()  # The server's counter has wrapped around.
    cost = used.cost
    if cost is None and priced:
        with suppress(LookupError, ValueError):
            cost = response.cost().total_price
    return Usage(
        used.input_tokens,
        used.output_tokens,
        used.cache_read_tokens,
        used.cache_write_tokens,
        cost=float(cost) if cost is not None and 0 <= cost < math.inf else None,
    )
