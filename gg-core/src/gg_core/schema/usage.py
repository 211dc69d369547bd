"""What a request to a model cost."""

from __future__ import annotations

from attrs import frozen


@frozen
class Usage:
    input_tokens: int = 0
    """The tokens of the whole request, cached or not."""
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost: float | None = None
    """The cost in US dollars, or None if the price is not known."""

    def lacks_price(self, *, scripted: bool) -> bool:
        """Says whether the cost is unknown. It is if a real model reports no tokens and no cost."""
        return self.cost is None if self.input_tokens else not (self.cost or scripted)

    def __add__(self, other: Usage) -> Usage:
        costs = [cost for cost in (self.cost, other.cost) if cost is not None]
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cache_read_tokens + other.cache_read_tokens,
            self.cache_write_tokens + other.cache_write_tokens,
            sum(costs) if costs else None,
        )
