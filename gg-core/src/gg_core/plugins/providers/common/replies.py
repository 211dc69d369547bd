"""A model's reply as gg keeps it.

`Reply.native` is written to the record, so its shape is gg's own and not a library's. A release
that cannot read it still has the reply's text and programs, and loses only the reasoning.
"""

from __future__ import annotations

import hashlib
import json
import re
import secrets
from collections.abc import Collection, Iterable
from typing import Literal

import cattrs
from attrs import frozen
from pydantic_ai.messages import ModelResponse, TextPart, ThinkingPart, ToolCallPart
from pydantic_core import to_jsonable_python

from gg_core import TOOL_ARGUMENT, TOOL_NAME, Reply, Submission
from gg_core.arm import Json

FORMAT = 1
PORTABLE_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,39}")
MAX_MALFORMED_CHARS = 1000
# What a provider says about a whole reply, and needs to be told again in later requests.
KEPT_DETAILS = ("input_transformations",)

_converter = cattrs.Converter(omit_if_default=True)


@frozen
class Part:
    """One part of a reply. Those of kind `call` stand for the reply's submissions, in order."""

    kind: Literal["text", "reasoning", "call"]
    text: str = ""
    """For a malformed call, its arguments as JSON."""
    tool: str = TOOL_NAME
    id: str | None = None
    signature: str | None = None
    provider: str | None = None
    details: Json = None


@frozen
class Native:
    format: int
    origin: str
    provider: str | None
    parts: list[Part]
    details: Json = None


def read_reply(
    response: ModelResponse, origin: str, taken_ids: Iterable[str], offered: Collection[str]
) -> Reply:
    # A call that was cut short can still be valid JSON, holding half a program.
    unfinished = response.finish_reason in ("length", "content_filter", "error")
    taken = set(taken_ids)
    parts, submissions = [], []
    for part in response.parts:
        if not isinstance(part, TextPart | ThinkingPart | ToolCallPart):
            continue
        source = {
            "id": part.id,
            "provider": part.provider_name,
            "details": to_jsonable_python(part.provider_details),
        }
        if isinstance(part, TextPart):
            parts.append(Part("text", encodable(part.content), **source))
        elif isinstance(part, ThinkingPart):
            text = encodable(part.content)
            parts.append(Part("reasoning", text, signature=part.signature, **source))
        else:
            call_id = encodable(part.tool_call_id)
            if not call_id or call_id in taken:
                call_id = _new_id()
            taken.add(call_id)
            tool = part.tool_name
            whole = tool in offered and not (unfinished and part is response.parts[-1])
            submission = _submission(call_id, part) if whole else Submission(call_id)
            submissions.append(submission)
            mistake = _malformed(part) if submission == Submission(call_id) else ""
            tool = tool if tool in offered or PORTABLE_NAME.fullmatch(tool) else "unknown"
            parts.append(Part("call", mistake, tool, **source))
    details = {k: v for k, v in (response.provider_details or {}).items() if k in KEPT_DETAILS}
    native = Native(FORMAT, origin, response.provider_name, parts, details or None)
    return Reply(_text(parts), tuple(submissions), _converter.unstructure(native))


def unreadable_reply() -> Reply:
    """Stands for a reply whose call the server could not read. It plays as a malformed call."""
    return Reply(submissions=(Submission(_new_id()),))


def native_of(reply: Reply, origin: str) -> Native | None:
    """Returns the reply's native form, if this model wrote it and it still matches the reply."""
    stored = reply.native
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        return None
    try:
        native = _converter.structure(stored, Native)
    except cattrs.BaseValidationError:
        return None
    calls = sum(part.kind == "call" for part in native.parts)
    intact = calls == len(reply.submissions) and _text(native.parts) == reply.text
    return native if intact and native.origin == origin else None


def fingerprint(reply: Reply) -> str:
    return hashlib.sha256(json.dumps(reply.native, sort_keys=True).encode()).hexdigest()


def encodable(text: str) -> str:
    """Returns the text without lone surrogates, which no request can carry."""
    return text.encode(errors="replace").decode()


def _new_id() -> str:
    return f"call_{secrets.token_hex(12)}"


def _text(parts: list[Part]) -> str:
    return "\n\n".join(part.text for part in parts if part.kind == "text" and part.text.strip())


def _submission(call_id: str, call: ToolCallPart) -> Submission:
    if call.tool_name != TOOL_NAME:
        written = call.args or {}
        arguments = written if isinstance(written, str) else json.dumps(written, ensure_ascii=False)
        return Submission(call_id, tool=call.tool_name, arguments=encodable(arguments))
    program = call.args_as_dict().get(TOOL_ARGUMENT)
    valid = isinstance(program, str) and program == encodable(program)
    return Submission(call_id, program if valid else None)


def _malformed(call: ToolCallPart) -> str:
    """Returns a malformed call's arguments for the model to see, unless they are long."""
    try:
        arguments = encodable(json.dumps(call.args_as_dict(), ensure_ascii=False, allow_nan=False))
    except ValueError:
        return ""
    return arguments if len(arguments) <= MAX_MALFORMED_CHARS else ""
