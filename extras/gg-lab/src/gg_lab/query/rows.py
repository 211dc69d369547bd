"""One record as rows of the tables in schema.sql."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from gg_core import Usage, events
from gg_core.arm import Json
from gg_lab.overview import INCOMPLETE, Overview, overview_of

Row: TypeAlias = dict[str, Json]


def rows_of(run: str, record: Sequence[events.Event]) -> Iterator[tuple[str, Row]]:
    """Yields each row of a record, with the name of its table."""
    yield "runs", _run(overview_of(run, record))
    agents: dict[str, Row] = {}
    turns: dict[tuple[str, int], Row] = {}

    def place(event: events.Replied | events.CodeExecution) -> Row:
        language = agents.get(event.agent, {}).get("language")
        return {"run": run, "agent": event.agent, "turn": event.turn, "language": language}

    for position, event in enumerate(record, 1):
        match event:
            case events.AgentStarted():
                agents[event.agent] = {
                    "run": run,
                    "agent": event.agent,
                    "parent": event.parent,
                    "profile": event.profile,
                    "language": event.language,
                    "model": event.model,
                    "task": agents.get(event.agent, {}).get("task") or event.task,
                    "status": INCOMPLETE,
                }
            case events.AgentEnded() if event.agent in agents:
                outcome = event.outcome
                agents[event.agent] |= {"status": outcome.status, "summary": outcome.summary}
            case events.Summary():
                for agent in agents.values():
                    if agent["status"] == INCOMPLETE:
                        agent["status"] = event.status
            case events.Replied():
                # An agent that had ended goes on when it is sent a message.
                agents.get(event.agent, {}).update(status=INCOMPLETE, summary=None)
                # A reply is paid for even if its turn never ends.
                turns[event.agent, event.turn] = {
                    **place(event),
                    **_usage(event.usage),
                    "model": agents.get(event.agent, {}).get("model"),
                    "outcome": INCOMPLETE,
                    "text": event.reply.text,
                    "modelMs": event.model_ms,
                }
            case events.Turn() if (event.agent, event.turn) in turns:
                turns[event.agent, event.turn] |= _turn(event)
            case events.CodeExecution():
                yield "programs", place(event) | _program(event)
            case events.Called():
                yield "calls", {"run": run, "position": position, **_call(event)}
    yield from (("agents", row) for row in agents.values())
    yield from (("turns", row) for row in turns.values())


def _run(run: Overview) -> Row:
    shared: Row = {"status": run.status, "turns": run.turns, "durationMs": run.duration_ms}
    return {
        **shared,
        **_usage(run.usage),
        "id": run.id,
        "started": run.started or None,
        "language": run.language,
        "model": run.model,
        "task": run.task,
        "workspace": run.workspace,
        "resumptions": run.resumptions,
        "versions": run.versions,
        "toolchains": run.toolchains,
        "settings": run.settings,
        "summary": {
            **shared,
            "summary": run.summary,
            "usage": _usage(run.usage),
            "errors": run.errors,
            "undocumentedCalls": _undocumented(run.undocumented),
            "changedFiles": run.changed_files,
        },
    }


def _turn(turn: events.Turn) -> Row:
    return {
        "outcome": turn.outcome,
        "error": turn.error,
        "errorType": turn.error_type,
        "compileMs": turn.compile_ms,
        "durationMs": turn.duration_ms,
        "undocumentedCalls": _undocumented(turn.undocumented_calls.operations),
        "bands": turn.bands,
    }


def _program(program: events.CodeExecution) -> Row:
    return {
        "origin": program.origin,
        "source": program.source,
        "errorType": program.error_type,
        "line": program.line,
        "compileMs": program.compile_ms,
        "durationMs": program.duration_ms,
    }


def _call(call: events.Called) -> Row:
    return {
        "agent": call.agent,
        "turn": call.turn,
        "operation": call.operation,
        "arguments": call.arguments,
        "result": call.result,
        "code": call.code,
        "durationMs": call.duration_ms,
    }


def _usage(usage: Usage) -> Row:
    return {
        "inputTokens": usage.input_tokens,
        "outputTokens": usage.output_tokens,
        "cacheReadTokens": usage.cache_read_tokens,
        "cacheWriteTokens": usage.cache_write_tokens,
        "cost": usage.cost,
    }


def _undocumented(operations: Mapping[str, int]) -> Row:
    return {"calls": sum(operations.values()), "operations": operations}
