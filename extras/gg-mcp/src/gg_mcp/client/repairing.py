"""Repairs what servers get slightly wrong, since the SDK refuses a whole answer for one mistake."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Awaitable, Callable
from typing import Any

import pydantic
from mcp import types

from gg_core.arm import Json

_PART: pydantic.TypeAdapter[types.ContentBlock] = pydantic.TypeAdapter(types.ContentBlock)


class Repairer:
    """A middleware for the SDK's client. `notes` says what had to be left out or left untyped."""

    def __init__(self) -> None:
        self.notes: list[str] = []

    async def __call__(self, message: Any, call_next: Callable[[Any], Awaitable[Any]]) -> Any:
        result = await call_next(message)
        repair = {
            "initialize": _initialize_result,
            "tools/list": self._listing,
            "tools/call": _call_result,
        }
        return repair[message.method](result) if message.method in repair else result

    def _listing(self, result: dict[str, Json]) -> dict[str, Json]:
        listed = result.get("tools")
        tools = [self._tool(each) for each in listed] if isinstance(listed, list) else []
        cursor = result.get("nextCursor")
        more = {} if cursor in (None, "", False) else {"nextCursor": str(cursor)}
        rest = {key: value for key, value in result.items() if key != "nextCursor"}
        return {**rest, "tools": list(filter(None, tools)), **more}

    def _tool(self, tool: Json) -> dict[str, Json] | None:
        if not (isinstance(tool, dict) and isinstance(name := tool.get("name"), str) and name):
            self.notes.append("a tool with no name is left out")
            return None
        texts = {
            key: tool[key] for key in ("title", "description") if isinstance(tool.get(key), str)
        }
        repaired = {"name": name, **texts, "inputSchema": _object_schema(tool.get("inputSchema"))}
        if isinstance(output := tool.get("outputSchema"), dict) and output.get("type") == "object":
            repaired["outputSchema"] = _object_schema(output)
        elif output:
            self.notes.append(f'the result of "{name}" is untyped, since its schema is no object')
        if tool.get("execution") == {"taskSupport": "required"}:
            self.notes.append(f'"{name}" is left out, since it runs only as a background task')
            return None
        return repaired


def _initialize_result(result: dict[str, Json]) -> dict[str, Json]:
    info = _mapping(result.get("serverInfo"))
    capabilities = _mapping(result.get("capabilities"))
    instructions = result.get("instructions")
    return {
        "protocolVersion": result.get("protocolVersion"),
        "capabilities": {"tools": {}} if capabilities.get("tools") not in (None, False) else {},
        "serverInfo": {key: str(info.get(key, "")) for key in ("name", "version")},
        "instructions": instructions if isinstance(instructions, str) else "",
    }


def _object_schema(declared: Json) -> dict[str, Json]:
    """Returns a well-formed schema of an object. An empty schema allows any keys."""
    if isinstance(declared, str):
        with contextlib.suppress(ValueError):
            declared = json.loads(declared)
    schema = dict(_mapping(declared))
    if not schema.keys() - {"$schema", "title", "description"}:
        schema["additionalProperties"] = True
    properties, required = dict(_mapping(schema.get("properties"))), schema.get("required")
    required = list(required) if isinstance(required, list) else []
    if isinstance(properties.get("required"), list):
        required += properties.pop("required")
    properties = {key: _mapping(each) for key, each in properties.items()}
    required += (key for key, each in properties.items() if each.get("required") is True)
    names = list(dict.fromkeys(key for key in required if isinstance(key, str)))
    return {**schema, "type": "object", "properties": properties, "required": names}


def _call_result(result: dict[str, Json]) -> dict[str, Json]:
    if result.get("resultType", "complete") != "complete":
        return result
    content = result.get("content")
    parts = content if isinstance(content, list) else [] if content is None else [content]
    repaired = {
        **result,
        "content": list(map(_part, parts)),
        "isError": result.get("isError") in (True, "true", "True"),
    }
    if not isinstance(structured := result.get("structuredContent"), dict | None):
        repaired["structuredContent"] = {"result": structured}
    return repaired


def _part(part: Json) -> Json:
    """Returns a valid part of a result. One that the protocol does not know becomes text."""
    part = {k: v for k, v in part.items() if v is not None} if isinstance(part, dict) else part
    try:
        _PART.validate_python(part, by_name=False)
        if "type" in part:
            return part
    except pydantic.ValidationError:
        pass
    shown = part.get("text", part) if isinstance(part, dict) else part
    text = shown if isinstance(shown, str) else json.dumps(shown, ensure_ascii=False)
    return {"type": "text", "text": text}


def _mapping(value: Json) -> dict[str, Json]:
    return value if isinstance(value, dict) else {}
