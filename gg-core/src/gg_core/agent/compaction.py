"""Keeps a window within its model's, by moving what it can spare to the archive."""

from __future__ import annotations

from collections.abc import Iterable

from gg_core.agent.caller import Caller
from gg_core.agent.model import ModelError
from gg_core.host.trimming import BoundedOutput, cut_line
from gg_core.record.state import Section
from gg_core.window.items import BYTES_PER_TOKEN, Band, Message, Reply, band_of, tokens_of

SURVIVORS = (Band.TASK, Band.SKILLS, Band.MEMORIES, Band.TASKS, Band.DOCS)
REMARKS_KEPT = 20
MAX_NOTICE_CHARS = 1 << 17

ARCHIVE = Section("archive", tuple[str, str])
"""The heading and the text of each message and reply that has left the window."""
OPENING_END = Section("window", int)["opening_end"]
SUMMARY = Section("window", str)["summary"]
REMARKS = Section("window", list[str])["remarks"]


def compact(caller: Caller, summary: str | None, *, before: int) -> None:
    """Archives the turns before this one. With a summary, their views go too."""
    leaving = [
        id_
        for id_, item in caller.window.items.items()
        if _opening_end(caller) < id_ < before
        and (
            band_of(item) is Band.HISTORY
            or (summary is not None and band_of(item) not in SURVIVORS)
        )
    ]
    if summary is not None:
        caller.state.put(SUMMARY, summary)
        caller.state.put(REMARKS, None)
    _archive(caller, leaving)
    _leave_notice(caller, leaving, MAX_NOTICE_CHARS)


def make_room(caller: Caller, room: int) -> None:
    """Compacts automatically, to half of `room`, giving up the least needed things first."""
    window, opening_end = caller.window, _opening_end(caller)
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
    remarks = caller.state.get(REMARKS) or []
    replies = [item for id_ in leaving if isinstance(item := window.items[id_], Reply)]
    remarks += [cut_line(" ".join(reply.text.split()), 300) for reply in replies if reply.text]
    caller.state.put(REMARKS, remarks[-REMARKS_KEPT:] or None)
    _archive(caller, leaving)
    _leave_notice(caller, leaving, allowance * BYTES_PER_TOKEN)
    if window.tokens > room:
        _shed(caller, room)


def _shed(caller: Caller, room: int) -> None:
    """Archives from a last turn that is itself too large: messages, then programs, then pages."""
    items = caller.window.items
    opening = [id_ for id_ in items if id_ <= _opening_end(caller)]
    later = [id_ for id_ in items if id_ > _opening_end(caller)]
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
        if caller.window.tokens + tokens_of(notice()) <= room:
            break
        first = items[group[0]]
        lost.append(first.heading if isinstance(first, Message) else "your programs")
        _archive(caller, group)
    caller.window.append(notice())
    if caller.window.tokens > room:
        raise ModelError("the system prompt and the task do not fit the model's window")


def _archive(caller: Caller, ids: Iterable[int]) -> None:
    for id_ in ids:
        item = caller.window.items[id_]
        entry = None
        if isinstance(item, Message):
            entry = item.heading, item.body
        elif isinstance(item, Reply):
            parts = (item.text, *(each.program or each.arguments for each in item.submissions))
            entry = "Reply", "\n".join(filter(None, parts))
        if entry:
            caller.state.put(ARCHIVE[caller.state.next_number(ARCHIVE)], entry)
        caller.window.remove(id_)


def _leave_notice(caller: Caller, archived: list[int], max_chars: int) -> None:
    """Puts what is known of the archived turns where the first of them stood."""
    if not archived:
        return
    hint = caller.run.hooks.call("gg_describe_archive", caller=caller)
    text = f"Your earlier turns were archived. {hint or ''}".strip()
    if summary := caller.state.get(SUMMARY):
        # Both ends are kept, since the next steps usually come last.
        fitted = BoundedOutput(max(max_chars, 2))
        fitted.write(summary.encode())
        text += f"\n\nYour last summary:\n{fitted.text()}"
    remarks = "\n".join(f"- {remark}" for remark in caller.state.get(REMARKS) or [])
    if remarks := remarks[max(len(remarks) - max_chars + len(text), 0) :]:
        text += f"\n\nThe last things that you said in them:\n{remarks}"
    caller.window.insert(archived[0], Message("Notice", text))


def _opening_end(caller: Caller) -> int:
    """Returns the last id of the opening turn, which stays as the model's example of a reply."""
    return -1 if (id_ := caller.state.get(OPENING_END)) is None else id_
