"""Reads the keys of a study's or a task's file, and collects every mistake."""

from __future__ import annotations

import difflib
import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from attrs import frozen

from gg_core import LaunchError, read_document
from gg_core.arm import Json


@frozen
class Key:
    expected: str
    fits: Callable[[Any], object]
    required: bool = False


def is_text(value: Json) -> bool:
    return isinstance(value, str) and bool(value.strip())


def is_texts(value: Json) -> bool:
    return isinstance(value, list) and bool(value) and all(map(is_text, value))


def is_positive(value: Json) -> bool:
    return type(value) in (int, float) and 0 < value < math.inf


def is_tables(value: Json) -> bool:
    return isinstance(value, dict) and all(isinstance(each, dict) for each in value.values())


def read_keys(path: Path, keys: Mapping[str, Key], problems: list[str]) -> dict[str, Json]:
    """Returns a file's valid values, and adds each mistake to `problems`."""
    document = read_document(path)
    if not isinstance(document, dict):
        raise LaunchError(f"{path} must hold a table of keys")
    sound = {}
    for name, value in document.items():
        if name not in keys:
            near = difflib.get_close_matches(name, keys, 1)
            hint = f"did you mean {near[0]}?" if near else f"the keys are {', '.join(keys)}"
            problems.append(f"{name}: is not a known key; {hint}")
        elif keys[name].fits(value):
            sound[name] = value
        else:
            problems.append(f"{name}: must be {keys[name].expected}")
    missing = (name for name, key in keys.items() if key.required and name not in document)
    problems += (f"{name}: is required" for name in missing)
    return sound


def refuse(subject: object, problems: list[str]) -> None:
    if distinct := list(dict.fromkeys(problems)):
        count = "a mistake" if len(distinct) == 1 else f"{len(distinct)} mistakes"
        lines = (problem.replace("\n", "\n  ") for problem in distinct)
        raise LaunchError("\n  ".join([f"{subject} has {count}:", *lines]))
