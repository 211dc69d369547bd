"""Turns what an editor sends into a message, attachments and MCP settings."""

from __future__ import annotations

import base64
import os
from collections.abc import Sequence
from urllib.parse import urlsplit
from urllib.request import url2pathname

from acp import schema

from gg_core import Attachment
from gg_core.arm import Json


def read_prompt(blocks: Sequence[object]) -> tuple[str, list[Attachment]]:
    words: list[str] = []
    attachments: list[Attachment] = []
    for block in blocks:
        match block:
            case schema.TextContentBlock():
                words.append(block.text)
            case schema.ImageContentBlock():
                name = _name(block.uri) if block.uri else f"picture {len(attachments) + 1}"
                attachments.append(Attachment(name, base64.b64decode(block.data)))
            case schema.EmbeddedResourceContentBlock(resource=resource):
                if isinstance(resource, schema.TextResourceContents):
                    data = resource.text.encode(errors="replace")
                else:
                    data = base64.b64decode(resource.blob)
                words.append(f"@{_name(resource.uri)}")
                attachments.append(Attachment(_name(resource.uri), data))
            case schema.ResourceContentBlock():
                words.append(f"@{(name := _name(block.uri))}")
                if name != block.uri and os.path.isfile(name):
                    attachments.append(Attachment.read(name))
    text = " ".join(words).strip()
    return "See what is attached." if attachments and not text else text, attachments


def mcp_entries(servers: Sequence[object]) -> dict[str, Json]:
    """Returns the client's servers as entries of `mcpServers`, each of them optional."""
    entries: dict[str, Json] = {}
    for server in servers:
        match server:
            case schema.McpServerStdio():
                env = {each.name: each.value for each in server.env}
                entries[server.name] = {"command": server.command, "args": server.args, "env": env}
            case schema.HttpMcpServer():
                headers = {each.name: each.value for each in server.headers}
                entries[server.name] = {"url": server.url, "headers": headers}
    return {name: {**entry, "optional": True} for name, entry in entries.items()}


def _name(uri: str) -> str:
    parts = urlsplit(uri)
    return url2pathname(parts.path) if parts.scheme == "file" else uri
