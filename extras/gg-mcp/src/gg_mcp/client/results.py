"""What a program receives from a tool, and what the model is shown."""

from __future__ import annotations

import base64
import json

from mcp import types

from gg_core import ApiError, Band, Caller, Message, Section, picture_from
from gg_core.arm import Field, Json, ListOf, Maybe, Record, Scalar, Type, digest
from gg_core.plugins.json_schema import JSON, Types, from_schema, one_line
from gg_core.plugins.secrets import Concealer

MAX_PICTURES_PER_TURN = 10

_SHOWN = Section("mcp", tuple[int, list[str]])["pictures"]
"""The last turn that showed pictures, and their labels."""
_STRING = Scalar("string")


def output_type(types_: Types) -> Type:
    """Returns the result type of a tool that declares none."""
    parts = (
        Field("kind", _STRING, 'One of "image", "audio", "resource" and "resource_link".'),
        Field("mime_type", Maybe(_STRING), "The media type."),
        Field("uri", Maybe(_STRING), "A resource's address."),
        Field("text", Maybe(_STRING), "A text resource's contents, or what a link leads to."),
        Field("data", Maybe(_STRING), "Binary contents, in Base64."),
    )
    module = types_.module
    attachment = types_.declare(Record(module, "Attachment", "A part that is not text.", parts))
    fields = (
        Field("text", _STRING, "The text parts, joined by line breaks."),
        Field("structured", Maybe(JSON), "The structured content, if there was any."),
        Field("attachments", ListOf(attachment), "The other parts. Pictures also open as views."),
    )
    return types_.declare(Record(module, "ToolOutput", "What a tool gave back.", fields))


def value_of(result: types.CallToolResult, declared: Type | None, concealer: Concealer) -> Json:
    text = concealer.text("\n".join(part.text for part in result.content if part.type == "text"))
    structured = concealer.value(result.structured_content)
    if result.is_error:
        details = "" if structured is None else json.dumps(structured, ensure_ascii=False)
        raise ApiError("io-error", text or details or "the tool failed, and did not say why")
    if declared is None:
        attachments = [_attachment(part) for part in result.content if part.type != "text"]
        return {"text": text, "structured": structured, "attachments": concealer.value(attachments)}
    if structured is None and "structured_content" not in result.model_fields_set:
        try:
            structured = concealer.value(json.loads(text))
        except (ValueError, RecursionError):
            why = "the tool ran, but gave only text in place of the result that it declares"
            raise ApiError("io-error", f"{why}: {text}") from None
    return from_schema(declared, structured)


def show_pictures(
    caller: Caller, operation: str, arguments: dict[str, Json], result: types.CallToolResult
) -> None:
    """Opens a view of each picture in a result, since a program has no way to do so itself."""
    for part in result.content:
        if part.type == "text":
            continue
        attachment = _attachment(part)
        if attachment["data"] and (attachment["mime_type"] or "").startswith("image/"):
            call = one_line(json.dumps(arguments, ensure_ascii=False), 200)
            _show(caller, operation, call, attachment["data"])


def _show(caller: Caller, operation: str, call: str, encoded: str) -> None:
    label = f"picture {digest(encoded)[:8]}"
    source = f"{caller.respell(f'`{operation}`')} gave for {call}"
    turn, labels = caller.state.get(_SHOWN) or (None, [])
    labels = labels if turn == caller.turn else []
    if label not in labels and len(labels) >= MAX_PICTURES_PER_TURN:
        label, picture = "more pictures", None
        body = f"Tools gave more pictures than the {MAX_PICTURES_PER_TURN} that one turn shows."
    else:
        caller.state.put(_SHOWN, (caller.turn, sorted({*labels, label})))
        try:
            picture = picture_from(base64.b64decode(encoded))
        except ValueError:
            picture = None
        body = f"A picture that {source}."
        if picture is None:
            body += " It cannot be shown: it is not PNG, JPEG, GIF or WebP, or is too large."
    caller.window.open(Message(f"View: {label}", body, Band.TEXT, label, picture=picture))


def _attachment(part: types.ContentBlock) -> dict[str, str | None]:
    inner = getattr(part, "resource", part)

    def first(*names: str) -> str | None:
        return next((v for name in names if (v := getattr(inner, name, None)) is not None), None)

    return {
        "kind": part.type,
        "mime_type": first("mime_type"),
        "uri": first("uri"),
        "text": first("text", "description", "name"),
        "data": first("data", "blob"),
    }
