"""Looks up a name in the documentation, and offers others when there is no such entry."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from gg_core import ApiError
from gg_core.docs import AgentDocs, Entry, dotted, words_of

MAX_NAMESAKES = 3
MAX_SUGGESTIONS = 3
MIN_STEM = 3


def entries_named(docs: AgentDocs, name: str) -> list[Entry]:
    found = docs.find(name)
    if 0 < len(found) <= MAX_NAMESAKES:
        return found
    message = f"no documentation for `{name[:200]}`"
    namesakes = [entry.key for entry in found[:MAX_SUGGESTIONS]]
    if near := namesakes or _nearest(name, list(docs.readable())):
        quoted = [f"`{each}`" for each in near]
        choices = " or ".join(filter(None, (", ".join(quoted[:-1]), quoted[-1])))
        message += f"\n  Did you mean {choices}?"
    raise ApiError("not-found", message)


def _nearest(name: str, entries: Sequence[Entry]) -> list[str]:
    """Returns the names in another casing, or else with a shared stem, or else with a typo."""
    from rapidfuzz.distance import OSA

    words = words_of(dotted(name[:200]).rpartition(".")[2])
    wanted = "".join(words)
    if not wanted:
        return []
    allowed = 0 if len(wanted) < 3 else 1 if len(wanted) < 7 else 2

    def rank(entry: Entry) -> tuple[int, int] | None:
        parts = words_of(entry.name)
        candidate = "".join(parts)
        if candidate == wanted:
            return 0, 0
        stem = candidate.startswith(wanted) or wanted in parts or words[: len(parts)] == parts
        if stem and min(len(wanted), len(candidate)) >= MIN_STEM:
            return 1, not candidate.startswith(wanted)
        distance = OSA.distance(candidate, wanted, score_cutoff=allowed)
        return (2, distance) if distance <= allowed else None

    ranked = [(found, entry) for entry in entries if (found := rank(entry))]
    ranked.sort(key=lambda pair: (pair[0], pair[1].kind != "function"))
    best = [entry for found, entry in ranked if found[0] == ranked[0][0][0]]
    namesakes = Counter(entry.name for entry in entries)
    return [e.name if namesakes[e.name] == 1 else e.key for e in best[:MAX_SUGGESTIONS]]
