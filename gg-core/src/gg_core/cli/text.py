"""Plain and JSON output."""

from __future__ import annotations

import click

from gg_core.host.text import printable
from gg_core.record.events import Event, Log, Summary, Turn
from gg_core.schema.codec import encode

_SAID_ELSEWHERE = ("finished", "closed", "refused", "internal_error")


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def print_log(event: Event) -> None:
    if isinstance(event, Log) and event.level != "debug":
        click.echo(f"gg: {event.level}: {printable(event.text)}", err=True)


def print_stop(summary: Summary) -> None:
    click.echo(f"gg: run {summary.id} stopped: {printable(summary.summary)}", err=True)


def print_answer(event: Event) -> None:
    """Prints only the run's answer or typed result, or on standard error why it stopped."""
    if isinstance(event, Log) and event.level == "error":
        print_log(event)
    if isinstance(event, Summary) and event.finished:
        answer = event.summary if event.output is None else encode(event.output)
        click.echo(printable(answer))
    elif isinstance(event, Summary) and event.status not in _SAID_ELSEWHERE:
        print_stop(event)


def print_messages(event: Event) -> None:
    """Prints what the model would read, and on standard error what the program printed."""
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
            **({} if event.output is None else {"output": event.output}),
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
