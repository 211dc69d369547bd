"""Shows a model a file or a picture that a person sends with a message."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from attrs import field, frozen

from gg_core.host.text import decode
from gg_core.schema.failures import LaunchError
from gg_core.window.items import MAX_TEXT_VIEW_BYTES, Band, Message, picture_from

MAX_ATTACHMENT_BYTES = 64 << 20


@frozen
class Attachment:
    name: str
    data: bytes = field(repr=False)

    def __attrs_post_init__(self) -> None:
        if len(self.data) > MAX_ATTACHMENT_BYTES:
            raise LaunchError(f"{self.name} is over the limit of 64 MiB for an attachment")

    @staticmethod
    def read(path: str | Path) -> Attachment:
        try:
            with open(os.path.expanduser(path), "rb") as file:
                return Attachment(os.fspath(path), file.read(MAX_ATTACHMENT_BYTES + 1))
        except OSError as error:
            raise LaunchError(f"cannot attach {path}: {error.strerror}") from None

    def view(self, temporary: Path) -> Message:
        """What is too large to show, or is not text, is saved where a program can read it."""
        picture, size = picture_from(self.data), len(self.data)
        if picture:
            body = f"A picture ({picture.media_type}, {size} bytes)."
        elif size > MAX_TEXT_VIEW_BYTES or "\0" in (body := decode(self.data)):
            descriptor, path = tempfile.mkstemp(Path(self.name).suffix[:20], "attached-", temporary)
            with open(descriptor, "wb") as file:
                file.write(self.data)
            body = f"Its {size} bytes are not shown. A program can read /tmp/{Path(path).name}."
        name = " ".join(os.fsencode(self.name).decode(errors="replace").splitlines())
        return Message(f"Attached: {name}", body, Band.FILE, name, "attached", picture)
