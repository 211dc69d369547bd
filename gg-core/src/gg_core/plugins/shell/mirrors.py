"""Copies of package managers' settings that keep mirrors and certificates, and no credential."""

from __future__ import annotations

import configparser
import fnmatch
import json
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias
from xml.etree import ElementTree

Values: TypeAlias = dict[str, str]
"""The plain values among the kept settings, by their dotted keys."""

# A bare `git@` is only ssh's user. A password may hold a slash, and a proxy may have no scheme.
_LOGIN = re.compile(
    r"(?<=://)(?!git@)(?:[^/\s:]*:(?!\d+/)[^\s,|]*|[^/\s]*)@|^[^/\s:]+:[^/\s]*@|(?<=[\w/])\?\w+=\S*"
)


def without_logins(text: str) -> str:
    return _LOGIN.sub("", text)


def matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)


def filtered(format_: str, texts: Sequence[str], kept: Sequence[str]) -> tuple[str, Values]:
    """Returns one file with only the kept keys. `texts` are in rising order of precedence."""
    values: Values = {}

    def keep(key: str, value: str) -> str | None:
        if not matches(key, kept):
            return None
        values[key] = without_logins(value)
        return values[key]

    try:
        return _FORMATS[format_](texts, keep), values
    except (ValueError, configparser.Error, ElementTree.ParseError):
        # The package manager cannot read such a file outside either.
        return "", {}


_Keep: TypeAlias = Callable[[str, str], "str | None"]


def _lines(texts: Sequence[str], keep: _Keep) -> str:
    lines = []
    for key, value in re.findall(r"(?m)^\s*([^\s=]+)[ \t]*=[ \t]*(.*?)\s*$", "\n".join(texts)):
        if (kept := keep(key, value)) is not None:
            lines.append(f"{key}={kept}\n")
    return "".join(lines)


def _ini(texts: Sequence[str], keep: _Keep) -> str:
    parser, lines = configparser.RawConfigParser(), []
    for text in texts:
        parser.read_string(text)
    for section in parser.sections():
        lines.append(f"[{section}]\n")
        for key, value in parser.items(section):
            if (kept := keep(key.replace("_", "-"), " ".join(value.split()))) is not None:
                lines.append(f"{key} = {kept}\n")
    return "".join(lines)


def _toml(texts: Sequence[str], keep: _Keep) -> str:
    table = {key: value for text in texts for key, value in tomllib.loads(text).items()}
    return "".join(f"{pair}\n" for pair in _toml_pairs(table, "", keep))


def _toml_pairs(table: Mapping[str, Any], prefix: str, keep: _Keep) -> Iterator[str]:
    for name, value in table.items():
        if text := _toml_value(value, prefix + name, keep):
            yield f"{json.dumps(without_logins(name), ensure_ascii=False)} = {text}"


def _toml_value(value: object, key: str, keep: _Keep) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(_toml_pairs(value, f"{key}.", keep))
        return pairs and f"{{{pairs}}}"
    if isinstance(value, list):
        items = ", ".join(filter(None, (_toml_value(item, key, keep) for item in value)))
        return items and f"[{items}]"
    if (kept := keep(key, str(value))) is None:
        return ""
    # These are written alike in JSON and in TOML.
    return json.dumps(value if isinstance(value, int | float) else kept, ensure_ascii=False)


def _xml(texts: Sequence[str], keep: _Keep) -> str:
    def copy(element: ElementTree.Element, prefix: str) -> str:
        name = element.tag.rpartition("}")[2]
        if len(element):
            inner = "".join(copy(child, f"{prefix}{name}.") for child in element)
        else:
            kept = keep(prefix + name, (element.text or "").strip()) or ""
            inner = kept.replace("&", "&amp;").replace("<", "&lt;")
        return inner and f"<{name}>{inner}</{name}>"

    return copy(ElementTree.fromstring(texts[-1].strip()), "")


_FORMATS = {"lines": _lines, "ini": _ini, "toml": _toml, "xml": _xml}
