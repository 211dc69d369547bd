"""Finds the files that a message attaches with `@path`."""

from __future__ import annotations

import os
import re
from pathlib import Path

from attrs import evolve

from gg_core.agent.attachments import Attachment

_MENTION = re.compile(r'(?<!\S)@(?:"([^"\n]+)"|(\S+))')


def mentioned(text: str, workspace: Path) -> list[Attachment]:
    """Returns the attached files. A word that names none, such as a decorator, is only text."""
    found = {}
    for quoted, bare in _MENTION.findall(text):
        for name in (quoted,) if quoted else (bare, bare.rstrip(".,;:!?)")):
            if os.path.isfile(path := workspace / os.path.expanduser(name)):
                found[name] = evolve(Attachment.read(path), name=name)
                break
    return list(found.values())
