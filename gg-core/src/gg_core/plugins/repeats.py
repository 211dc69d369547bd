"""Stops a model that gets nowhere: it repeats one reply, or writes its calls as text."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict

from attrs import define

from gg_core import (
    TOOL_ARGUMENT,
    Band,
    Caller,
    Item,
    Message,
    Reply,
    RunContext,
    hookimpl,
)
from gg_core.host import cut_line, printable

TOLD_AT, STOPPED_AT = 3, 6
"""The number of identical turns in a row at which the model is told, and then stopped."""
MAX_CALLS_AS_TEXT = 3

_CALL_AS_TEXT = re.compile(
    r"<tool_call>|<function=|<invoke name=|\[TOOL_CALLS\]|to=functions\."
    rf'|\{{\s*"{TOOL_ARGUMENT}"\s*:|"name"\s*:\s*"\w+"\s*,\s*"(arguments|parameters)"\s*:'
)


@define
class _Streak:
    digest: bytes = b""
    """A hash of the last turn: the reply's calls, and all that the model was shown for them."""
    like_turns: int = 0
    calls_as_text: int = 0


class Streaks:
    """Each agent's streak. It is not recorded, so a run that is resumed starts afresh."""

    def __init__(self, run: RunContext) -> None:
        self.by_agent: dict[str, _Streak] = defaultdict(_Streak)


@hookimpl
def gg_close_turn(caller: Caller) -> None:
    """Tells the user of a call that came as text, which in a conversation looks like an answer."""
    streak = _streak(caller)
    reply, _ = _last_turn(caller)
    cause = _call_as_text(reply) if reply and reply.native is not None else None
    streak.calls_as_text = streak.calls_as_text + 1 if cause else 0
    if cause and streak.calls_as_text == 1:
        caller.run.recorder.log("warn", cause)


@hookimpl
def gg_before_request(caller: Caller) -> str | None:
    """Judges the turn that has just closed, by all that the model is about to be shown for it."""
    streak = _streak(caller)
    reply, shown = _last_turn(caller)
    # gg wrote a reply with no native form, as it does for a script. A task is a fresh start.
    fresh = any(isinstance(item, Message) and item.band is Band.TASK for item in shown)
    if reply is None or reply.native is None or fresh:
        streak.digest, streak.calls_as_text = b"", 0
        return None
    if streak.calls_as_text >= MAX_CALLS_AS_TEXT:
        streak.calls_as_text = 0
        return f"in {MAX_CALLS_AS_TEXT} replies in a row, {_call_as_text(reply)}"
    return _judge_repeat(caller, streak, reply, shown)


def _streak(caller: Caller) -> _Streak:
    return caller.run.instance(Streaks).by_agent[caller.agent.id]


def _call_as_text(reply: Reply) -> str | None:
    """Returns the cause and the cure, if a reply has a call in its text and none beside it."""
    if reply.submissions or not (call := _CALL_AS_TEXT.search(reply.text)):
        return None
    arrived = cut_line(printable(" ".join(reply.text[max(call.start() - 40, 0) :].split())), 200)
    return (
        "the model's tool call arrived as text, which gg never runs. Its server does not parse "
        "this model's calls: start llama-server with --jinja, or vLLM with "
        "--enable-auto-tool-choice and --tool-call-parser, or choose a model with tool support. "
        f"What arrived: {arrived}"
    )


def _judge_repeat(caller: Caller, streak: _Streak, reply: Reply, shown: list[Item]) -> str | None:
    """Tells the model that it repeats itself, or returns the reason for stopping it."""
    calls = [(each.program, each.tool, each.arguments) for each in reply.submissions]
    # A program's result is only its id, which is new each time.
    ran_tools = any(each.tool for each in reply.submissions)
    results = [
        (item.text, item.picture) if isinstance(item, Message) else item.text
        for item in shown
        if isinstance(item, Message) or ran_tools
    ]
    digest = hashlib.sha256(ascii((calls or reply.text, results)).encode()).digest()
    streak.like_turns = streak.like_turns + 1 if digest == streak.digest else 1
    streak.digest = digest
    if streak.like_turns >= STOPPED_AT:
        streak.digest = b""
        return (
            f"the model gave the same reply, with the same result, {STOPPED_AT} times in a row, "
            "although it was told so"
        )
    if streak.like_turns >= TOLD_AT:
        told = (
            f"You have given the same reply {streak.like_turns} times in a row, with the same "
            f"result. Do something different; at {STOPPED_AT} times, you are stopped."
        )
        caller.window.append(Message("Notice", told))
    return None


def _last_turn(caller: Caller) -> tuple[Reply | None, list[Item]]:
    """Returns the window's last reply, and what follows it."""
    shown: list[Item] = []
    for item in reversed(list(caller.window.items.values())):
        if isinstance(item, Reply):
            return item, shown
        shown.append(item)
    return None, shown
