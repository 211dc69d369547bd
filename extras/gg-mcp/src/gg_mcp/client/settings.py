"""Reads one entry of `mcpServers`, in any of the spellings that other clients use.

No message here quotes a value, since any of them may be a secret.
"""

from __future__ import annotations

import itertools
import json
import math
import re
from collections.abc import Mapping
from typing import Literal
from urllib.parse import urlsplit

from attrs import field, frozen

from gg_core.arm import Json
from gg_core.plugins.secrets import Secret, embedded_secrets, secrets_in

DEFAULT_TIMEOUT_SECS = 120.0

_TRANSPORTS = {"stdio": "stdio", "local": "stdio", "sse": "sse"} | dict.fromkeys(
    ("http", "streamablehttp", "remote"), "http"
)
_OTHER_CLIENTS_KEYS = frozenset(
    {"alwaysAllow", "autoApprove", "dev", "gallery", "icon", "name", "source", "timeout"}
    | {"trust", "version", "watchPaths"}
)
_REFERENCE = re.compile(r"\$\{(?:env:)?([^{}]*?)(?::-([^{}]*))?\}|^\$([A-Z_][A-Z0-9_]*)$")
# Some hosts put the key in the address itself.
_OPAQUE = re.compile(r"(?<![\w-])(?=[\w-]*\d)[\w-]{24,}")
_FLAG = re.compile(r"-[\w-]+")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


@frozen
class Command:
    """A server that gg starts, and speaks to on its standard input and output."""

    program: str
    args: tuple[str, ...] = field(repr=False)
    env: Mapping[str, str] = field(repr=False)
    cwd: str | None


@frozen
class Address:
    url: str = field(repr=False)
    headers: Mapping[str, str] = field(repr=False)
    transport: Literal["http", "sse"]


@frozen
class Server:
    name: str
    reached_by: Command | Address
    description: str
    timeout_secs: float
    startup_timeout_secs: float
    included: tuple[str, ...] | None
    excluded: tuple[str, ...]
    secrets: frozenset[Secret] = field(repr=False)

    def offers(self, tool: str) -> bool:
        wanted = self.included is None or "*" in self.included or tool in self.included
        return wanted and tool not in self.excluded


class Entry:
    """Reads an entry key by key, and keeps what was wrong and what was never read."""

    def __init__(self, values: Mapping[str, Json], variables: Mapping[str, str]) -> None:
        self.problems: list[tuple[str, str]] = []
        """Each problem with its key, which is empty for a problem of the entry as a whole."""
        self._unread = {key: value for key, value in values.items() if value is not None}
        self._variables = variables
        self._secrets: set[Secret] = set()

    @property
    def unknown_keys(self) -> list[str]:
        return sorted(self._unread.keys() - _OTHER_CLIENTS_KEYS)

    def server(self, name: str) -> Server | None:
        """Returns the entry's server, or None if the entry is disabled or has a problem."""
        self._flag("optional")  # The plugin reads it, since it also covers an entry's mistakes.
        if self._flag("disabled") is True or self._flag("enabled") is False:
            self._unread.clear()
            return None
        reached_by = self._reached_by()
        description = self._text("description") or ""
        timeout = self._seconds("timeoutSecs", "tool_timeout_sec")
        startup = self._seconds("startupTimeoutSecs", "startup_timeout_sec")
        included = self._list(
            "includeTools", "enabledTools", "enabled_tools", "allowedTools", "tools"
        )
        excluded = self._list("excludeTools", "disabledTools", "disabled_tools") or ()
        if reached_by is None or self.problems:
            return None
        secrets = frozenset(self._secrets)
        return Server(name, reached_by, description, timeout, startup, included, excluded, secrets)

    def _reached_by(self) -> Command | Address | None:
        key, named = self._take("type", "transport", "transportType")
        transport = _TRANSPORTS.get(re.sub(r"[-_]", "", str(named)).lower())
        if named is not None and transport is None:
            self.problems.append((key, 'must be "stdio", "http" or "sse"'))
            return None
        local = "command" in self._unread
        remote = any(key in self._unread for key in ("url", "serverUrl", "httpUrl"))
        if local and (transport == "stdio" or not (transport or remote)):
            return self._command()
        if remote and transport != "stdio" and (transport or not local):
            return self._address(transport)
        needed = {"stdio": "a command", None: "either a command or a url"}.get(transport, "a url")
        self.problems.append(("", f"must have {needed}"))
        return None

    def _command(self) -> Command | None:
        listed = isinstance(self._unread["command"], list)
        words = (self._list("command") or ()) if listed else (self._text("command") or "",)
        args = (*words[1:], *(self._list("args") or ()))
        pairs = [
            f"{a}={b}" for a, b in itertools.pairwise(args) if _FLAG.fullmatch(a) and b[:1] != "-"
        ]
        for text in (*args, *pairs):
            self._secrets.update(embedded_secrets("args", text))
        env, cwd = self._map("env", "environment"), self._text("cwd")
        if not (words and words[0].strip()):
            if not self.problems:
                self.problems.append(("command", "is empty"))
            return None
        return Command(words[0].strip(), args, env, cwd)

    def _address(self, transport: str | None) -> Address | None:
        url = (self._text("url", "serverUrl", "httpUrl") or "").strip()
        headers = {k: v.strip() for k, v in self._map("headers", "http_headers").items()}
        for name, value in headers.items():
            if not (_HEADER_NAME.fullmatch(name) and value.isascii() and value.isprintable()):
                self.problems.append(("headers", "must each be one line of ASCII"))
        try:
            parts = urlsplit(url)
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid:
            if not self.problems:
                self.problems.append(("url", "must be an http or https address"))
            return None
        opaque = (Secret("url", each) for each in _OPAQUE.findall(f"{parts.path}?{parts.query}"))
        self._secrets.update(embedded_secrets("url", url), opaque)
        older = transport == "sse" or (not transport and parts.path.rstrip("/").endswith("/sse"))
        return Address(url, headers, "sse" if older else "http")

    def _take(self, *spellings: str) -> tuple[str, Json]:
        given = [(key, self._unread.pop(key)) for key in spellings if key in self._unread]
        for key, value in given[1:]:
            if value != given[0][1]:
                self.problems.append((key, f"means the same as {given[0][0]}, but differs from it"))
        return given[0] if given else (spellings[0], None)

    def _flag(self, key: str) -> bool | None:
        _, value = self._take(key)
        if value is None or isinstance(value, bool):
            return value
        self.problems.append((key, "must be true or false"))
        return None

    def _seconds(self, *spellings: str) -> float:
        key, value = self._take(*spellings)
        if type(value) in (int, float) and 0 < value < math.inf:
            return float(min(value, 1e9))
        if value is not None:
            self.problems.append((key, "must be a number of seconds greater than zero"))
        return DEFAULT_TIMEOUT_SECS

    def _text(self, *spellings: str) -> str | None:
        key, value = self._take(*spellings)
        return None if value is None else self._expanded(key, value)

    def _list(self, *spellings: str) -> tuple[str, ...] | None:
        key, values = self._take(*spellings)
        if isinstance(values, list):
            return tuple(self._expanded(f"{key}[{i}]", each) for i, each in enumerate(values))
        if values is not None:
            self.problems.append((key, "must be a list of strings"))
        return None

    def _map(self, *spellings: str) -> dict[str, str]:
        key, values = self._take(*spellings)
        if not isinstance(values, dict | None):
            self.problems.append((key, "must be a map from names to strings"))
            return {}
        given = ((name, each) for name, each in (values or {}).items() if each is not None)
        expanded = {name: self._expanded(f"{key}.{name}", each) for name, each in given}
        for name, value in expanded.items():
            self._secrets.update(secrets_in(name, value))
        return expanded

    def _expanded(self, at: str, value: Json) -> str:
        if isinstance(value, bool | int | float):
            return json.dumps(value)
        if not isinstance(value, str) or "\0" in value:
            self.problems.append((at, "must be a string, with no NUL character"))
            return ""

        def replace(found: re.Match[str]) -> str:
            name, default = found[3] or found[1], found[2]
            known = self._variables.get(name)
            if known is not None and (known or default is None):
                self._secrets.update(secrets_in(name, known))
                return known
            if default is not None:
                return default
            if name.startswith("input:"):
                self.problems.append((at, "asks for a typed input; use a ${VARIABLE} instead"))
            elif name.isidentifier() and not found[3]:
                self.problems.append((at, f"refers to the variable {name}, which is not set"))
            return found[0]

        return _REFERENCE.sub(replace, value)
