"""The things that a window holds."""

from __future__ import annotations

import base64
import re
from enum import StrEnum
from typing import TypeAlias

from attrs import frozen

from gg_core.schema.types import Json

# This overestimates prose, since windows mostly hold code and data.
BYTES_PER_TOKEN = 3
TOKENS_PER_ITEM = 8
TOKENS_PER_PICTURE = 1600
MAX_TEXT_VIEW_BYTES = 65_536
MAX_PICTURE_BYTES = 8 << 20

# The formats that every provider accepts. Each signature is one that text cannot begin with.
_PICTURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a.{0,7}[\0-\x08\x80-\xff]",
    "image/webp": rb"RIFF....WEBPVP8",
}


class Band(StrEnum):
    TASK = "Task"
    FILE = "FileView"
    TEXT = "TextView"
    DOCS = "DocsView"
    SEARCH = "SearchResults"
    SKILLS = "Skills"
    MEMORIES = "Memories"
    TASKS = "Tasks"
    HISTORY = "History"


@frozen
class Picture:
    media_type: str
    base64: str


@frozen
class Message:
    """Something that gg shows the model."""

    heading: str
    body: str
    band: Band = Band.HISTORY
    selector: str | None = None
    """The key of a live view. A message in the history has none."""
    region: str = ""
    """The lines of a paged file view, which are part of its key."""
    picture: Picture | None = None

    @property
    def text(self) -> str:
        return f"{self.heading}\n----\n{self.body}"


@frozen
class Submission:
    """One tool call in a reply."""

    id: str
    program: str | None = None
    """The source, or None if the call was not a well-formed `submit_program`."""
    tool: str | None = None
    """The name of any other tool that the request offered."""
    arguments: str | None = None
    """That tool's arguments, as the JSON text that the model wrote."""


@frozen
class Reply:
    """What the model said, or what gg said for it in the opening turn."""

    text: str = ""
    submissions: tuple[Submission, ...] = ()
    native: Json = None
    """The provider's own form, reasoning and signatures included. None if gg wrote the reply."""


@frozen
class Result:
    """The one answer to a submission."""

    submission: str
    text: str


Item: TypeAlias = Message | Reply | Result


def picture_type(head: bytes) -> str | None:
    """Returns the media type of a file that starts like a picture that a model can be shown."""
    return next((name for name, mark in _PICTURES.items() if re.match(mark, head, re.S)), None)


def picture_from(data: bytes) -> Picture | None:
    """Returns None unless the data is a picture of a kind and a size that a model can be shown."""
    media_type = picture_type(data) if len(data) <= MAX_PICTURE_BYTES else None
    return Picture(media_type, base64.b64encode(data).decode()) if media_type else None


def band_of(item: Item) -> Band:
    return item.band if isinstance(item, Message) else Band.HISTORY


def estimate_tokens(text: str) -> int:
    return TOKENS_PER_ITEM + len(text.encode(errors="replace")) // BYTES_PER_TOKEN


def tokens_of(item: Item) -> int:
    match item:
        case Message():
            return estimate_tokens(item.text) + (TOKENS_PER_PICTURE if item.picture else 0)
        case Reply():
            programs = (each.program or each.arguments or "" for each in item.submissions)
            return sum(map(estimate_tokens, (item.text, *programs)))
        case Result():
            return estimate_tokens(item.text)
