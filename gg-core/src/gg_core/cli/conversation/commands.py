"""The slash commands. Each runs on the agent's thread, between turns."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from gg_core.agent.compaction import REMARKS, REMARKS_KEPT, SUMMARY, compact
from gg_core.agent.session import Session
from gg_core.cli.text import plural
from gg_core.host.trimming import cut_line
from gg_core.schema.failures import LaunchError
from gg_core.window.items import Reply

if TYPE_CHECKING:
    from gg_core.cli.rendering import Screen

KEYS = (
    "@PATH attaches a file or a picture. Alt-Enter starts a new line.",
    "What you enter while the agent works reaches it when its turn closes.",
    "Esc or Ctrl-C stops the turn. Ctrl-D leaves.",
)


def _diff(session: Session, screen: Screen, turn: str) -> None:
    """Show what the conversation changed, or with a number, what that turn did."""
    from gg_core.plugins import checkpoints

    if text := checkpoints.diff(session.run.context, _number(turn) if turn else None):
        screen.diff(text)
    else:
        screen.say("Nothing has changed.")


def _undo(session: Session, screen: Screen, turn: str) -> None:
    """Undo the last turn that changed files, or with a number, all after that turn."""
    from gg_core.plugins import checkpoints

    run = session.run.context
    undone = checkpoints.undo(run, _number(turn)) if turn else checkpoints.undo_last_turn(run)
    screen.say("\n".join(undone.lines()))


def _redo(session: Session, screen: Screen, _argument: str) -> None:
    """Take back the last undo."""
    from gg_core.plugins import checkpoints

    screen.say("\n".join(checkpoints.redo(session.run.context).lines()))


def _model(session: Session, screen: Screen, words: str) -> None:
    """Show the model, or change it: /model PROVIDER:NAME, or /model NAME URL [KEY_VARIABLE]."""
    if words:
        session.switch(
            **dict(zip(("model", "base_url", "api_key_env"), words.split(), strict=False))
        )
    screen.say(f"The model is {session.run.models[session.agent.info.profile_name].name}.")


def _language(session: Session, screen: Screen, arm: str) -> None:
    """Show the language of the agent's programs, or change it: /language ARM."""
    if not session.agent.language.info.extensions:
        raise LaunchError("this agent calls tools, so it has no language")
    if arm:
        session.switch(language=arm)
        session.agent.warm_up()
    installed = ", ".join(session.run.context.hooks.arms)
    screen.say(f"The language is {session.agent.language.info.id}. The arms are {installed}.")


def _compact(session: Session, screen: Screen, _argument: str) -> None:
    """Archive the earlier turns and their views. Your messages and the agent's last words stay."""
    agent = session.agent
    items, before = agent.window.items, agent.window.tokens
    said = [item.text for item in items.values() if isinstance(item, Reply) and item.text.strip()]
    said[:0] = agent.state.get(REMARKS) or ()
    if agent.outcome and agent.outcome.finished and agent.outcome.summary not in said:
        said.append(agent.outcome.summary)
    lines = (f"- {cut_line(text, 2000)}" for text in said[-REMARKS_KEPT:])
    summary = "\n".join(filter(None, (agent.state.get(SUMMARY), *lines)))
    compact(agent.caller, summary, before=max(items, default=0) + 1)
    agent.checkpoint()
    screen.say(f"The window went from about {before:,} tokens to {agent.window.tokens:,}.")


def _cost(session: Session, screen: Screen, _argument: str) -> None:
    """Show the turns, tokens and cost so far."""
    from gg_core.cli.rendering import describe_usage

    totals = session.run.context.recorder.totals
    used = describe_usage(totals.usage) or "no tokens reported"
    if totals.usage.input_tokens and totals.usage.cost is None:
        used += "; the price is not known"
    screen.say(f"{plural(totals.turns, 'turn')}: {used}.")
    screen.say(f"The window holds about {session.agent.window.tokens:,} tokens.")


def _help(_session: Session, screen: Screen, _argument: str) -> None:
    """Show this list."""
    screen.table(HELP.items())
    screen.say("\n".join(("", *KEYS)))


def _number(text: str) -> int:
    if not text.isdecimal():
        raise LaunchError(f'"{text}" is not the number of a turn')
    return int(text)


COMMANDS: dict[str, Callable[[Session, Screen, str], None]] = {
    "/diff": _diff,
    "/undo": _undo,
    "/redo": _redo,
    "/model": _model,
    "/language": _language,
    "/compact": _compact,
    "/cost": _cost,
    "/help": _help,
}
HELP = {name: command.__doc__ or "" for name, command in COMMANDS.items()}
