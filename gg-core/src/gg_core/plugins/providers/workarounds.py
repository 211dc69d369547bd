"""What gg gives up when a server refuses a request, learnt from the words of the refusal."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from attrs import frozen

from gg_core import Item, Message, Reply
from gg_core.plugins.providers.replies import fingerprint


@frozen
class Workarounds:
    unforced: bool = False
    padded: bool = False
    """A reply with no reasoning gets a blank one."""
    narrated: bool = False
    """A reply that this model did not sign is reported in a user message."""
    alternating: bool = False
    """User and assistant messages strictly take turns."""
    short_ids: bool = False
    unstreamed: bool = False
    unsummarized: bool = False
    """No summary of the reasoning is asked for."""
    stale: frozenset[str] = frozenset()
    """Fingerprints of the replies whose signatures no longer verify."""
    withheld: frozenset[int] = frozenset()
    """Hashes of the pictures that are described instead of shown."""

    def __or__(self, other: Workarounds) -> Workarounds:
        return Workarounds(
            self.unforced or other.unforced,
            self.padded or other.padded,
            self.narrated or other.narrated,
            self.alternating or other.alternating,
            self.short_ids or other.short_ids,
            self.unstreamed or other.unstreamed,
            self.unsummarized or other.unsummarized,
            self.stale | other.stale,
            self.withheld | other.withheld,
        )


def find_workaround(
    made: Workarounds, refusal: str, items: Sequence[Item]
) -> tuple[Workarounds, str] | None:
    """The next thing to try, with a line for the user. None when nothing new fits the refusal."""
    for more, line in _candidates(refusal, items):
        if made | more != made:
            return made | more, line
    return None


def _candidates(refusal: str, items: Sequence[Item]) -> Iterator[tuple[Workarounds, str]]:
    def says(pattern: str) -> bool:
        return re.search(pattern, refusal, re.IGNORECASE) is not None

    if says(r"tool[_ ]choice|forced (tool|function)|function.calling.(mode|config)"):
        yield Workarounds(unforced=True), "refuses a forced tool; offering it instead"
    if says(r"reasoning.summar"):
        yield Workarounds(unsummarized=True), "gives no summary of its reasoning; asking for none"
    if says(r"\bstream"):
        yield Workarounds(unstreamed=True), "does not stream; waiting for whole replies"
    if says(r"reasoning_content"):
        yield Workarounds(padded=True), "wants reasoning in every reply; adding a blank one"
    if says(r"signature|thinking`? block|`thinking`|encrypted.content|'reasoning' item|\brs_"):
        if not says(r"missing|must start with|expected `thinking`"):
            stale = (fingerprint(i) for i in items if isinstance(i, Reply) and i.native)
            yield Workarounds(stale=frozenset(stale)), "refuses its earlier reasoning; dropping it"
        yield Workarounds(narrated=True), "refuses unsigned calls; reporting them as text"
    if says(r"must alternate|role .?user.? after role .?tool"):
        yield Workarounds(alternating=True), "wants alternating roles; joining messages"
    if says(r"tool.call.ids?\b.*\blength (of )?9"):
        yield Workarounds(short_ids=True), "wants short call ids; shortening them"
    if says(r"image|\bvision|multi-?modal|content.{0,20} must be a string"):
        for pictures in _suspects(items):
            yield Workarounds(withheld=pictures), "refuses a picture; describing it instead"


def _suspects(items: Sequence[Item]) -> Iterator[frozenset[int]]:
    """The pictures since the last reply, and then all of them. One bad file blinds no model."""
    last_reply = max((n for n, item in enumerate(items) if isinstance(item, Reply)), default=0)
    for span in (items[last_reply:], items):
        yield frozenset(hash(i.picture) for i in span if isinstance(i, Message) and i.picture)
