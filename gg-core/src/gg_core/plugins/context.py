"""The `context` module: making room in the window."""

from __future__ import annotations

import itertools
import re

from attrs import frozen

from gg_core import (
    ARCHIVE,
    MAX_TEXT_VIEW_BYTES,
    ApiError,
    Caller,
    Compaction,
    Message,
    MessageHeading,
    Section,
    Toolbox,
    check_size,
    hookimpl,
)

CAPABILITY = "agent-managed-context"
EXCERPT_CHARS = 1200
SIGNAL_STEPS = 10
ADVICE_FROM = 0.7
FILES_LISTED = 5

_LAST_SIGNAL = Section("window", int)["fullness"]

toolbox = Toolbox("context", "Make room in your window, and search what has left it.", builtin=True)


@frozen
class ArchiveHit:
    """Something that has left your window.

    Attributes:
        heading: The message's heading, or "Reply" for what you wrote.
        excerpt: The text around the first match.
    """

    heading: str
    excerpt: str


@hookimpl
def gg_register_operations() -> list[Toolbox]:
    return [toolbox]


@hookimpl
def gg_prompt_sections(caller: Caller) -> list[MessageHeading]:
    return [MessageHeading("Context")] if caller.agent.holds_module("context") else []


@hookimpl
def gg_describe_archive(caller: Caller) -> str | None:
    if "context.search_archive" not in caller.agent.grant:
        return None
    return caller.respell("`context.search_archive` finds what was in them.")


@hookimpl
def gg_close_turn(caller: Caller, room: int | None) -> list[Message]:
    """Tells the model about its window whenever that crosses a tenth of its room."""
    if CAPABILITY not in caller.agent.capabilities or room is None:
        return []
    window = caller.window
    share = window.tokens / max(room, 1)
    step = min(int(share * SIGNAL_STEPS), SIGNAL_STEPS)
    if step == (caller.state.get(_LAST_SIGNAL) or 0):
        return []
    caller.state.put(_LAST_SIGNAL, step)
    bands = ", ".join(f"{band} {tokens}" for band, tokens in window.tokens_by_band().items())
    lines = [f"Your window is {share:.0%} full: about {window.tokens} of {room} tokens.", bands]
    if files := window.tokens_by_file().most_common(FILES_LISTED):
        lines.append("Largest files: " + ", ".join(f"{path} {tokens}" for path, tokens in files))
    if share >= ADVICE_FROM and "context.compact" in caller.agent.grant:
        lines.append(
            caller.respell(
                "Close views, or summarise with `context.compact`. "
                "When the window is full, its oldest turns are archived without a summary."
            )
        )
    return [Message("Context", "\n".join(lines))]


@toolbox.operation(CAPABILITY)
def compact(caller: Caller, summary: str) -> None:
    """Replaces your earlier turns and their views with a summary, if this program succeeds.

    The task, skills, memories, the task list, documentation and this turn stay. The rest goes to
    the archive.

    Args:
        summary: All that you will need to go on: findings, decisions and next steps.

    Raises:
        invalid-argument: The summary is empty.
        limit-exceeded: It is over 65,536 bytes.
    """
    if not summary.strip():
        raise ApiError("invalid-argument", "the summary is empty")
    check_size("the summary", summary, MAX_TEXT_VIEW_BYTES)
    _request(caller, Compaction(summary))


@toolbox.operation(CAPABILITY)
def archive_thread(caller: Caller) -> None:
    """Moves your earlier turns to the archive, if this program succeeds.

    Programs, errors and replaced views leave the window. Every open view stays.
    """
    if not any(isinstance(effect, Compaction) for effect in caller.effects):
        _request(caller, Compaction(None))


@toolbox.operation(CAPABILITY)
def search_archive(caller: Caller, query: str, limit: int = 10) -> list[ArchiveHit]:
    """Finds the archived messages that have every word of a query, newest first.

    Args:
        query: The words, in any case.
        limit: The most hits to give.

    Raises:
        invalid-argument: The query is empty, or `limit` is not from 1 to 100.
    """
    words = [re.compile(re.escape(word), re.IGNORECASE) for word in query.split()]
    if not words:
        raise ApiError("invalid-argument", "the query is empty")
    if not 1 <= limit <= 100:
        raise ApiError("invalid-argument", f"`limit` must be from 1 to 100, not {limit}")
    matches = (
        (heading, text)
        for _, (heading, text) in caller.state.items(ARCHIVE, newest_first=True)
        if all(word.search(heading) or word.search(text) for word in words)
    )
    hits = []
    for heading, text in itertools.islice(matches, limit):
        found = words[0].search(text)
        start = max((found.start() if found else 0) - EXCERPT_CHARS // 3, 0)
        end = start + EXCERPT_CHARS
        excerpt = "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
        hits.append(ArchiveHit(heading, excerpt))
    return hits


def _request(caller: Caller, compaction: Compaction) -> None:
    caller.effects[:] = [*(e for e in caller.effects if not isinstance(e, Compaction)), compaction]
