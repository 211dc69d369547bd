"""Turns a call's value into the text that the model reads."""

from __future__ import annotations

import json
from collections.abc import Callable

from gg_core import MAX_TEXT_VIEW_BYTES
from gg_core.arm import Json
from gg_core.plugins.secrets import conceal_value


def result_text(value: Json, conceal: Callable[[str], str]) -> str:
    """Returns a result as text. It conceals first, since escaping or cutting disguises a secret."""
    match value := conceal_value(value, conceal):
        case None:
            text = "ok"
        case str():
            text = value or "(empty)"
        case list() if value:
            text = "\n".join(map(_compact, value))
        case dict() if value:
            text = "\n".join(_field(key, each) for key, each in value.items() if each is not None)
        case _:
            text = _compact(value)
    data = text.encode()
    if len(data) <= MAX_TEXT_VIEW_BYTES:
        return text
    kept = data[:MAX_TEXT_VIEW_BYTES].decode(errors="ignore")
    return f"{kept}\n… {len(data) - MAX_TEXT_VIEW_BYTES} more bytes were dropped. Ask for less."


def _field(key: str, value: Json) -> str:
    """Returns one field as text. Text of several lines, such as output, is left unescaped."""
    if isinstance(value, str) and "\n" in value:
        lines = value.removesuffix("\n")
        return f"<{key}>\n{lines}\n</{key}>"
    return f"{key}: {_compact(value)}"


def _compact(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
