"""Plain and JSON output."""

from __future__ import annotations

import re

import click

from gg_core.agent.events import Event, Log, Summary, Turn
from gg_core.schema.codec import encode

# Control characters, and the marks that reorder text on the screen.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SAID_ELSEWHERE = ("finished", "closed", "refused", "internal_error")


def printable(text: str) -> str:
    """Spells out whatever a terminal would obey rather than show."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def print_log(event: Event) -> None:
    if isinstance(event, Log) and event.level != "debug":
        click.echo(f"gg: {event.level}: {printable(event.text)}", err=True)


def print_stop(summary: Summary) -> None:
    click.echo(f"gg: run {summary.id} stopped: {printable(summary.summary)}", err=True)


def print_messages(event: Event) -> None:
    """What the model would read on standard output, and what the program printed on the other."""
    print_log(event)
    if isinstance(event, Turn):
        if event.logs:
            click.echo(printable(event.logs).rstrip("\n"), err=True)
        for message in event.messages:
            click.echo(printable(message.text).rstrip("\n") + "\n")
        if event.summary is not None:
            click.echo(f"Finished: {printable(event.summary)}")


def print_json(event: Event) -> None:
    print_log(event)
    if isinstance(event, Summary) and event.status not in _SAID_ELSEWHERE:
        print_stop(event)
    if isinstance(event, Turn):
        line = {
            "turn": event.turn,
            "agent": event.agent,
            "outcome": event.outcome,
            **({} if event.summary is None else {"summary": event.summary}),
            "error": event.error,
            "errorType": event.error_type,
            "text": event.text,
            "messages": [{"heading": each.heading, "body": each.body} for each in event.messages],
            "logs": event.logs,
            "undocumentedCalls": event.undocumented_calls,
            "usage": event.usage,
            "compileMs": event.compile_ms,
            "durationMs": event.duration_ms,
        }
        click.echo(encode(line))
