"""Decides which parts of a named value are secret."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from urllib.parse import unquote

from attrs import field, frozen

MIN_CHARS = 6
LONG_CHARS = 12

_SECRET_NAME = re.compile(
    r"token(?![a-z])|secret|passw|passphrase|credential|cookie|signature|authorization|webhook"
    r"|mnemonic|(?<![a-z])(auth|pass|pwd|pat|sig|dsn|salt)$|keys?\d?$|(api|access|private).?key",
    re.IGNORECASE,
)
_PLAIN_NAME = re.compile(
    r"(^|[-_.])(accept|agent|backend|branch|bucket|budget|cluster|collection|count|database|db|dir"
    r"|domain|email|env|expiry|file|format|header|helper|host|id|ids|index|lang|length|level|limit"
    r"|max|method|min|mode|model|module|name|namespace|options|org|owner|path|prefix|profile|project"
    r"|provider|region|repo|schema|size|table|timeout|timezone|title|tools|toolsets|ttl|type|tz|user"
    r"|username|version|workspace|zone)$",
    re.IGNORECASE,
)
_NO_SECRET = re.compile(
    r"(true|false|yes|no|on|off|none|null|enabled|disabled|0|1|<.*>|\$\{.*\}|\$\(.*\))?$|(\.\.?|~)/",
    re.IGNORECASE,
)
_RANDOM = re.compile(
    r"(?<![A-Za-z\d])(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z\d]{12}"
    r"|^(?=.*\d)(?=.*[a-z])(?=.*[A-Z])[\w+/=-]{20,}$"
)
_ADDRESS = re.compile(r"[a-z][a-z0-9+.:-]*://[^/\s]*", re.IGNORECASE)
_LOGIN = re.compile(r"://([^/:@\s]*)(?::([^/\s]+))?@")
_BEARER = re.compile(r"(?:Bearer|Basic) +([\w.~+/=-]+)", re.IGNORECASE)
_ASSIGNED = re.compile(r"(?<![\w-])([\w-]++)(?: *= *|: +|\": *\")(?=([^\s&;\"']+))")
_SEPARATOR = r"""[ \t"'\\=:]{1,12}"""


@frozen
class Secret:
    name: str
    """The name by which the user can exempt the secret."""
    value: str = field(repr=False)
    lead: str | None = None
    """For a value that could be an ordinary word, a pattern that must come just before it."""


def secrets_in(name: str, value: str, *, only_named: bool = False) -> Iterator[Secret]:
    """Yields a value's secrets. With `only_named`, length alone does not make a value secret."""
    value = value.strip()
    yield from embedded_secrets(name, value)
    # By its first folder, since the file may not exist yet, and a key in Base64 may begin with /.
    if _NO_SECRET.match(value) or ((top := re.match(r"/[^/:]+", value)) and os.path.isdir(top[0])):
        return
    named = _is_secret_name(name)
    if _PLAIN_NAME.search(name) or (only_named and not named):
        return
    if address := _ADDRESS.match(value):
        parts = re.findall(r"[\w-]{16,}", value[address.end() :])
        yield from (Secret(name, part) for part in parts if _RANDOM.search(part))
    elif "\n" in value:
        lines = (line.strip() for line in value.splitlines() if not line.startswith("-----"))
        yield from (Secret(name, line) for line in lines if len(line) >= LONG_CHARS)
    elif named:
        yield _judged(name, value, _after(name))
    elif len(value) >= LONG_CHARS:
        yield Secret(name, value, None if _RANDOM.search(value) else _after(name))


def embedded_secrets(name: str, text: str) -> Iterator[Secret]:
    """Yields the login in an address, the token after `Bearer`, and the value in `api_key=...`."""
    for user, password in _LOGIN.findall(text):
        if not _NO_SECRET.match(password):
            for form in {password, unquote(password)}:
                yield _judged(name, form, re.escape(f"://{user}:"))
        if len(user) >= 16 and _RANDOM.search(user):
            yield Secret(name, user)
    for token in _BEARER.findall(text):
        yield _judged(name, token, "(?i:Bearer|Basic) +")
    for inner, value in _ASSIGNED.findall(text):
        plain = _NO_SECRET.match(value) or value.lower() in ("bearer", "basic")
        if _is_secret_name(inner) and not plain:
            yield from (_judged(name, form, _after(inner)) for form in {value, unquote(value)})


def _is_secret_name(name: str) -> bool:
    return bool(_SECRET_NAME.search(name)) and not _PLAIN_NAME.search(name)


def _judged(name: str, value: str, lead: str) -> Secret:
    ordinary = len(value) < LONG_CHARS and (len(value) < MIN_CHARS or _is_words(value))
    return Secret(name, value, lead if ordinary or len(set(value)) < 4 else None)


def _is_words(value: str) -> bool:
    """Says whether a value is like `postgres`, `change-me` or `100000`, and not like `hunter2`."""
    return value.isdigit() or bool(
        re.fullmatch(r"([A-Z]?[a-z]++|[A-Z]++)([-_. ][A-Za-z]++)*", value)
    )


def _after(name: str) -> str:
    return rf"(?<![A-Za-z\d]){re.escape(name)}{_SEPARATOR}"
