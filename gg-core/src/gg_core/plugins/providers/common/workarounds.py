"""What gg gives up when a server refuses a request, learnt from the words of the refusal."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from attrs import frozen

from gg_core import Item, Message, Picture, Reply
from gg_core.plugins.providers.common.errors import RequestError
from gg_core.plugins.providers.common.replies import fingerprint
from gg_core.plugins.providers.common.settings import Switch

_SIGNATURE = r"signature|thinking`? block|`thinking`|encrypted.content|'reasoning' item|\brs_"
_UNSIGNED = r"missing|must start with|expected `thinking`"
_PICTURE = r"image|\bvision|multi-?modal|content.{0,20} must be a string"
_CAUSES = {
    Switch.RESPONSES_API: (
        r"(use|only supported in) (the )?(/?v1/responses|responses api)",
        "takes tools only through the Responses API; using that",
    ),
    Switch.MAX_COMPLETION_TOKENS: (
        r"use .?max_completion_tokens",
        "wants the newer name for the output limit; using that",
    ),
    Switch.UNFORCED_TOOL: (
        r"tool[_ ]?choice|forced (tool|function)|function.calling.(mode|config)",
        "refuses a forced tool; offering it instead",
    ),
    Switch.NO_REASONING_SUMMARY: (
        r"reasoning.summar|thinking.{0,12}display",
        "gives no summary of its reasoning; asking for none",
    ),
    Switch.NO_STREAMING: (r"(?<![a-z])stream", "does not stream; waiting for whole replies"),
    Switch.BLANK_REASONING: (
        r"reasoning_content",
        "wants reasoning in every reply; adding a blank one",
    ),
    Switch.NARRATED_CALLS: (_SIGNATURE, "refuses unsigned calls; reporting them as text"),
    Switch.ALTERNATING_ROLES: (
        r"must alternate|role .?user.? after role .?tool",
        "wants alternating roles; joining messages",
    ),
    Switch.SHORT_CALL_IDS: (
        r"tool.call.ids?\b.*\blength (of )?9",
        "wants short call ids; shortening them",
    ),
}


@frozen
class Workarounds:
    switches: frozenset[Switch] = frozenset()
    stale: frozenset[str] = frozenset()
    """Fingerprints of the replies whose signatures no longer verify."""
    withheld: frozenset[int] = frozenset()
    """Hashes of the pictures that are described instead of shown."""

    def __contains__(self, switch: Switch) -> bool:
        return switch in self.switches

    def __or__(self, other: Workarounds) -> Workarounds:
        return Workarounds(
            self.switches | other.switches, self.stale | other.stale, self.withheld | other.withheld
        )


def find_workaround(
    made: Workarounds, error: RequestError, items: Sequence[Item], barred: frozenset[Switch]
) -> tuple[Workarounds, str] | None:
    """Returns the next workarounds to try, with a line for the user, or None if none fits."""
    for more, line in _candidates(error, items, barred):
        if made | more != made:
            return made | more, line
    return None


def _candidates(
    error: RequestError, items: Sequence[Item], barred: frozenset[Switch]
) -> Iterator[tuple[Workarounds, str]]:
    def says(pattern: str) -> bool:
        return re.search(pattern, error.refusal, re.IGNORECASE) is not None

    earlier, newest = _pictures(items)
    if error.status == 413:
        # The model has seen the earlier pictures, so they go first if that frees the most.
        for suspects in (max(earlier, newest, key=_bytes), earlier + newest):
            yield _without(suspects), "refuses a request this large; describing pictures instead"
    if error.overflow:
        return
    if says(_SIGNATURE) and not says(_UNSIGNED) and Switch.DROP_REASONING not in barred:
        stale = (fingerprint(i) for i in items if isinstance(i, Reply) and i.native)
        yield Workarounds(stale=frozenset(stale)), "refuses its earlier reasoning; dropping it"
    for switch, (cause, line) in _CAUSES.items():
        if switch not in barred and (says(cause) or switch is error.suggested_switch):
            yield Workarounds(frozenset({switch})), f"{line} (workarounds.{switch})"
    if says(_PICTURE):
        # The newest go first, so that one bad file does not hide the pictures before it.
        for suspects in (newest, earlier + newest):
            yield _without(suspects), "refuses a picture; describing it instead"


def _pictures(items: Sequence[Item]) -> tuple[list[Picture], list[Picture]]:
    """Returns the pictures before the last reply, and those after it."""
    last_reply = max((n for n, item in enumerate(items) if isinstance(item, Reply)), default=0)
    earlier, newest = (
        [item.picture for item in span if isinstance(item, Message) and item.picture]
        for span in (items[:last_reply], items[last_reply:])
    )
    return earlier, newest


def _bytes(pictures: list[Picture]) -> int:
    return sum(len(picture.base64) for picture in pictures)


def _without(pictures: list[Picture]) -> Workarounds:
    return Workarounds(withheld=frozenset(map(hash, pictures)))
