"""Git's ignore rules, applied one folder at a time.

A folder holds the rules that can still match below it, each cut down to the segments that are
left. So a name costs one match, however many rules and ignore files there are.
"""

from __future__ import annotations

import fnmatch
import functools
import re
from collections.abc import Callable, Iterator

from attrs import evolve, frozen

_ANY_DEPTH = "**"
_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": " \t",
    "digit": "0-9",
    "lower": "a-z",
    "space": " \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}


@frozen(cache_hash=True)
class Rule:
    segments: tuple[str, ...]
    """Patterns for `fnmatch`, which never backtracks without bound, or `**`."""
    ignores: bool
    folders_only: bool


def parse(text: str) -> Iterator[Rule]:
    for line in text.split("\n"):
        line = line.removesuffix("\r")
        pattern = line.rstrip(" ")
        if pattern.endswith("\\") and pattern != line:
            pattern += " "
        body = pattern.removeprefix("!").removesuffix("/")
        if not body or pattern.startswith("#"):
            continue
        segments = [_for_fnmatch(segment) for segment in body.removeprefix("/").split("/")]
        if "/" not in body:
            segments.insert(0, _ANY_DEPTH)
        if segments[-1] == _ANY_DEPTH:
            segments.append("*")
        yield Rule(tuple(segments), not pattern.startswith("!"), pattern.endswith("/"))


def descend(rules: tuple[Rule, ...], folder: str) -> tuple[Rule, ...]:
    """The rules that hold inside a folder."""
    heads, anywhere = _onward(rules)
    if not any(fnmatch.fnmatchcase(folder, head) for head in heads):
        return anywhere
    inside = []
    for rule in rules:
        if rule.segments[0] == _ANY_DEPTH:
            inside.append(rule)
        head, *rest = _here(rule)
        if rest and fnmatch.fnmatchcase(folder, head):
            inside.append(evolve(rule, segments=tuple(rest)))
    # Of two equal rules the later one decides.
    return tuple(reversed(dict.fromkeys(reversed(inside))))


@functools.lru_cache(maxsize=256)
def matcher(rules: tuple[Rule, ...], *, folders: bool) -> Callable[[str], bool]:
    """Tells whether the name of a folder, or of anything else, is ignored."""
    last_first = [
        rule for rule in reversed(rules) if len(_here(rule)) == 1 and folders >= rule.folders_only
    ]
    if not last_first:
        return lambda _: False
    match = re.compile(
        "|".join(f"{fnmatch.translate(rule.segments[-1])}()" for rule in last_first)
    ).match

    def ignored(name: str) -> bool:
        found = match(name)
        return found is not None and last_first[(found.lastindex or 0) - 1].ignores

    return ignored


@functools.lru_cache(maxsize=256)
def _onward(rules: tuple[Rule, ...]) -> tuple[set[str], tuple[Rule, ...]]:
    """Returns the folders that some rule names, and the rules for every other folder."""
    heads = {_here(rule)[0] for rule in rules if len(_here(rule)) > 1}
    return heads, tuple(rule for rule in rules if rule.segments[0] == _ANY_DEPTH)


def _here(rule: Rule) -> tuple[str, ...]:
    """Returns the segments that are left when each leading `**` matches nothing."""
    segments = rule.segments
    while segments[0] == _ANY_DEPTH:
        segments = segments[1:]
    return segments


def _for_fnmatch(segment: str) -> str:
    def respell(found: re.Match[str]) -> str:
        if escaped := found[1]:
            return f"[{escaped}]" if escaped in "*?[" else escaped
        return _CLASSES.get(found[2], "") if found[2] else "[!"

    return re.sub(r"\\(.)|\[:(\w+):\]|\[\^", respell, segment)
