"""Keeping a window within its model's: the fullness signal, the archive, and compaction."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gg_core.agent.model import ModelError
from gg_core.host.trimming import BoundedOutput, cut_line
from gg_core.operations import context
from gg_core.window.items import BYTES_PER_TOKEN, Band, Message, Reply, band_of, tokens_of

if TYPE_CHECKING:
    from gg_core.agent.loop import Agent

SURVIVORS = (Band.TASK, Band.SKILLS, Band.MEMORIES, Band.TASKS, Band.DOCS)
SIGNAL_STEPS = 10
ADVICE_FROM = 0.7
FILES_LISTED = 5
REMARKS_KEPT = 20
MAX_NOTICE_CHARS = 1 << 17


def signal_fullness(agent: Agent) -> None:
    """Tells the model about its window whenever that crosses a tenth of its room."""
    if context.CAPABILITY not in agent.capabilities or (room := agent.room()) is None:
        return
    window = agent.window
    share = window.tokens / max(room, 1)
    step = min(int(share * SIGNAL_STEPS), SIGNAL_STEPS)
    if step == agent.state.get("window", "fullness", 0):
        return
    agent.state.put("window", "fullness", step)
    bands = ", ".join(f"{band} {tokens}" for band, tokens in window.tokens_by_band().items())
    lines = [f"Your window is {share:.0%} full: about {window.tokens} of {room} tokens.", bands]
    if files := window.tokens_by_file().most_common(FILES_LISTED):
        lines.append("Largest files: " + ", ".join(f"{path} {tokens}" for path, tokens in files))
    if share >= ADVICE_FROM and "context.compact" in agent.grant:
        lines.append(
            agent.caller.respell(
                "Close views, or summarise with `context.compact`. "
                "When the window is full, its oldest turns are archived without a summary."
            )
        )
    window.append(Message("Context", "\n".join(lines)))


def compact(agent: Agent, summary: str | None, *, before: int) -> None:
    """Archives the turns before this one. With a summary, their views go too."""
    leaving = [
        id_
        for id_, item in agent.window.items.items()
        if _opening_end(agent) < id_ < before
        and (
            band_of(item) is Band.HISTORY
            or (summary is not None and band_of(item) not in SURVIVORS)
        )
    ]
    if summary is not None:
        agent.state.put("window", "summary", summary)
        agent.state.put("window", "remarks", None)
    _archive(agent, leaving)
    _leave_notice(agent, leaving, MAX_NOTICE_CHARS)


def make_room(agent: Agent, room: int) -> None:
    """Compacts automatically, to half of `room`, giving up the least needed things first."""
    window, opening_end = agent.window, _opening_end(agent)
    allowance = room // 6
    turns: list[list[int]] = [[]]
    for id_, item in window.items.items():
        if id_ > opening_end and band_of(item) not in SURVIVORS:
            if isinstance(item, Reply):
                turns.append([])
            turns[-1].append(id_)

    leaving: list[int] = []
    left = window.tokens
    for turn in turns[:-1]:
        if left + allowance <= room // 2:
            break
        leaving += turn
        left -= sum(tokens_of(window.items[id_]) for id_ in turn)
    remarks = agent.state.get("window", "remarks", [])
    replies = [item for id_ in leaving if isinstance(item := window.items[id_], Reply)]
    remarks += [cut_line(" ".join(reply.text.split()), 300) for reply in replies if reply.text]
    agent.state.put("window", "remarks", remarks[-REMARKS_KEPT:] or None)
    _archive(agent, leaving)
    _leave_notice(agent, leaving, allowance * BYTES_PER_TOKEN)
    if window.tokens > room:
        _shed(agent, room)


def _shed(agent: Agent, room: int) -> None:
    """When the last turn alone is too much: its largest messages, then programs, then pages."""
    items = agent.window.items
    opening = [id_ for id_ in items if id_ <= _opening_end(agent)]
    later = [id_ for id_ in items if id_ > _opening_end(agent)]
    thread = [id_ for id_ in later if not isinstance(items[id_], Message)]
    views = [id_ for id_ in later if id_ not in thread and band_of(items[id_]) not in SURVIVORS]
    views += [id_ for id_ in opening if band_of(items[id_]) is Band.TEXT]
    views.sort(key=lambda id_: -tokens_of(items[id_]))
    kept = [
        id_
        for band in (*SURVIVORS[:0:-1], Band.SEARCH)
        for id_ in items
        if band_of(items[id_]) is band
    ]
    follow_ups = [id_ for id_ in later if band_of(items[id_]) is Band.TASK][:-1]
    # A small message is not given up for the sake of a huge program or page.
    large = [id_ for id_ in views if tokens_of(items[id_]) > room // 50]
    groups = [[id_] for id_ in large]
    if thread and sum(tokens_of(items[id_]) for id_ in thread) > room // 4:
        groups.append(thread)
    rest = dict.fromkeys((*views[len(large) :], *follow_ups, *kept))
    groups += [[id_] for id_ in rest if id_ not in large]
    lost: list[str] = []

    def notice() -> Message:
        names = cut_line("; ".join(lost), 400)
        return Message("Notice", f"These did not fit your window and were archived: {names}")

    for group in groups:
        if agent.window.tokens + tokens_of(notice()) <= room:
            break
        first = items[group[0]]
        lost.append(first.heading if isinstance(first, Message) else "your programs")
        _archive(agent, group)
    agent.window.append(notice())
    if agent.window.tokens > room:
        raise ModelError("the system prompt and the task do not fit the model's window")


def _archive(agent: Agent, ids: Iterable[int]) -> None:
    for id_ in ids:
        item = agent.window.items[id_]
        entry = None
        if isinstance(item, Message):
            entry = item.heading, item.body
        elif isinstance(item, Reply):
            parts = (item.text, *(submission.program for submission in item.submissions))
            entry = "Reply", "\n".join(filter(None, parts))
        if entry:
            agent.state.put("archive", str(agent.state.next_number("archive")), entry)
        agent.window.remove(id_)


def _leave_notice(agent: Agent, archived: list[int], max_chars: int) -> None:
    """Puts what is known of the archived turns where the first of them stood."""
    if not archived:
        return
    text = "Your earlier turns were archived."
    if "context.search_archive" in agent.grant:
        text += agent.caller.respell(" `context.search_archive` finds what was in them.")
    if summary := agent.state.get("window", "summary"):
        # Both ends, since the next steps usually come last.
        fitted = BoundedOutput(max(max_chars, 2))
        fitted.write(summary.encode())
        text += f"\n\nYour last summary:\n{fitted.text()}"
    remarks = "\n".join(f"- {remark}" for remark in agent.state.get("window", "remarks", []))
    if remarks := remarks[max(len(remarks) - max_chars + len(text), 0) :]:
        text += f"\n\nThe last things that you said in them:\n{remarks}"
    agent.window.insert(archived[0], Message("Notice", text))


def _opening_end(agent: Agent) -> int:
    """The opening turn stays, since it is the model's example of a reply."""
    return int(agent.state.get("window", "opening_end", -1))
