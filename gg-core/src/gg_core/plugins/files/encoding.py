"""Turns a file's new text into bytes, or refuses where that would damage the file."""

from __future__ import annotations

from typing import BinaryIO

from gg_core import ApiError, picture_type
from gg_core.host import BOM
from gg_core.plugins.workspace.paths import quoted
from gg_core.plugins.workspace.text import SAMPLE_BYTES, Encoding, encoding_of


def require_text(file: BinaryIO, name: str, encoding: str | None) -> Encoding:
    file.seek(0)
    picture = encoding is None and picture_type(file.read(SAMPLE_BYTES))
    if picture or (found := encoding_of(file, encoding)) is None:
        raise ApiError(
            "invalid-argument",
            f"{quoted(name)} is a {'picture' if picture else 'binary file'}, which text would "
            "destroy; if it is text, read it with `encoding`, or else delete it first",
        )
    return found


def exact_text(data: bytes, encoding: Encoding, name: str, errors: str = "strict") -> str:
    """Returns the text of a file, provided that it would be saved as the same bytes."""
    body = data[len(encoding.bom) :]
    try:
        if (text := body.decode(encoding.codec, errors)).encode(encoding.codec, errors) == body:
            return text
        where = ""
    except UnicodeError as error:
        before = body[: getattr(error, "start", 0)].decode(encoding.codec, "replace")
        where = f", first on line {len(before.split(chr(10)))}"
    raise ApiError(
        "invalid-argument",
        f"{quoted(name)} has bytes that would not come back the same from {encoding.name}{where}, "
        "so nothing was changed; give its real `encoding`, or one to convert it to",
    )


def encoded(text: str, encoding: Encoding, name: str, before: str = "") -> bytes:
    """Returns a file's bytes. `before` is its present text, whose characters are safe to keep."""
    errors = "surrogateescape" if encoding.codec == "utf-8" else "strict"
    try:
        body = (text.removeprefix(BOM) if encoding.bom else text).encode(encoding.codec, errors)
    except UnicodeEncodeError as error:
        raise ApiError(
            "invalid-argument",
            f"{quoted(name)} is in {encoding.name}, which has no "
            f"{quoted(error.object[error.start])}; "
            '`files.write_file` with `encoding` "utf-8" converts it',
        ) from None
    added = sorted(set(text) - set(before)) if encoding.rivals else ()
    for rival in encoding.rivals:
        for each in added:
            if each.encode(rival, "ignore") != each.encode(encoding.codec):
                raise ApiError(
                    "invalid-argument",
                    f"{quoted(name)} may be in {encoding.name} or in {rival}, which differ over "
                    f"{quoted(each)}, so nothing was changed; give its `encoding`",
                )
    return encoding.bom + body
