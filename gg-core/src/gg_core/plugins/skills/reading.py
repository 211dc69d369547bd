"""Reads one skill from its file or folder."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from attrs import frozen

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^---[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_CODE_STEMS = ("skill", "on-use")


@frozen
class Skill:
    name: str
    description: str
    prose: str
    code: str | None
    on_use: str | None
    folder: Path | None
    """The skill's folder, if it has other files there that the prose may refer to."""
    manual: bool
    """Whether only the user may invoke the skill."""


def is_skill_folder(path: Path) -> bool:
    return any(Path(name).stem in _CODE_STEMS for name in _files(path))


def has_code(path: Path) -> bool:
    return any(name != "skill.md" and Path(name).stem in _CODE_STEMS for name in _files(path))


def read_skill(path: Path, extensions: Sequence[str], read: Callable[[Path], str]) -> Skill | None:
    """Returns None for a skill that has neither prose nor code in one of these extensions."""
    files = _files(path)
    page = files.get("skill.md") if files else path
    code, on_use = (
        next((read(files[stem + end]) for end in extensions if stem + end in files), None)
        for stem in _CODE_STEMS
    )
    fields, prose = _split(read(page)) if page else ({}, "")
    if code is None and on_use is None and (not page or (has_code(path) and not prose)):
        return None
    bundled = any(Path(name).stem not in _CODE_STEMS for name in files)
    return Skill(
        fields.get("name") or (path.name if files else path.stem),
        fields.get("description") or prose.partition("\n")[0].lstrip("# ")[:200],
        prose,
        code,
        on_use,
        path.resolve() if bundled else None,
        manual=fields.get("disable-model-invocation", "").lower() in ("true", "yes", "on", "1"),
    )


def _files(path: Path) -> dict[str, Path]:
    listed = path.iterdir() if path.is_dir() else ()
    return {file.name.lower().replace("_", "-"): file for file in listed}


def _split(text: str) -> tuple[dict[str, str], str]:
    import yaml

    found = _FRONT_MATTER.match(text)
    if found is None:
        return {}, text.strip()
    try:
        fields = yaml.load(found[1], yaml.BaseLoader) or {}
    except yaml.YAMLError:
        fields = {}
        for entry in re.finditer(r"(?m)^([\w-]+):(.*(?:\n(?:[ \t].*)?$)*)", found[1]):
            try:
                fields |= yaml.load(f"{entry[1]}: {entry[2]}", yaml.BaseLoader)
            except yaml.YAMLError:
                # People write `description: Use when: ...`, which YAML forbids but is clear.
                fields[entry[1]] = entry[2]
    if not isinstance(fields, dict):
        return {}, text.strip()
    texts = {key: " ".join(text.split()) for key, text in fields.items() if isinstance(text, str)}
    return texts, text[found.end() :].strip()
