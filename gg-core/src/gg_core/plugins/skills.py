"""The `skills` module, and the reading of a folder of skills."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from attrs import frozen

from gg_core import (
    MAX_PROGRAM_BYTES,
    ApiError,
    Band,
    Caller,
    LaunchError,
    Message,
    MessageHeading,
    OnUse,
    Problem,
    PromptSection,
    RunContext,
    Setting,
    Toolbox,
    hookimpl,
    load_code,
)
from gg_core.host import decode
from gg_core.plugins.workspace.paths import leads_outside

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^---[ \t]*$\n?", re.DOTALL | re.MULTILINE)

toolbox = Toolbox("skills", "Load instructions and code that were written for you.", builtin=True)

FOLDER = Setting("skills_dir", str, "agent")


@frozen
class Skill:
    name: str
    description: str
    prose: str
    code: str | None
    on_use: str | None


class _AgentSkills:
    """Each agent's skills, which are read once for each profile that it takes."""

    def __init__(self, run: RunContext) -> None:
        self._run = run
        self._read: dict[tuple[str, str], dict[str, Skill]] = {}

    def of(self, caller: Caller) -> Mapping[str, Skill]:
        key, folder = (caller.agent.id, caller.agent.profile_name), FOLDER.of(caller.agent.profile)
        if folder and key not in self._read:
            extensions = caller.language.info.extensions
            path = self._run.config.path(folder)
            self._read[key] = read_skills(path, extensions, caller.workspace)
        return self._read.get(key, {})


@hookimpl
def gg_register_operations() -> list[Toolbox]:
    return [toolbox]


@hookimpl
def gg_register_settings() -> list[Setting[str]]:
    return [FOLDER]


@hookimpl
def gg_check_config(run: RunContext) -> Iterator[Problem]:
    for name, profile in run.config.agents.items():
        if (folder := FOLDER.of(profile)) and not (path := run.config.path(folder)).is_dir():
            yield f"agents.{name}.skillsDir", f'"{path}" is not a folder'


@hookimpl
def gg_start_agent(caller: Caller) -> None:
    caller.run.instance(_AgentSkills).of(caller)


@hookimpl
def gg_prompt_sections(caller: Caller) -> Iterator[PromptSection | MessageHeading]:
    if caller.agent.holds_module("skills"):
        yield MessageHeading("Skill:")
        skills = caller.run.instance(_AgentSkills).of(caller).values()
        lines = (": ".join(filter(None, (skill.name, skill.description))) for skill in skills)
        yield PromptSection("\n".join(f"- {line}" for line in lines), "Skills")


@toolbox.operation("skills")
def use_skill(caller: Caller, name: str) -> None:
    """Loads a skill.

    A prose skill's text arrives on your next turn. For a code skill, the documentation of its
    functions arrives instead, and later programs can import its module.

    Args:
        name: A skill that the system prompt lists.

    Raises:
        not-found: There is no such skill.
        invalid-argument: The skill's code does not compile.
    """
    skills = caller.run.instance(_AgentSkills).of(caller)
    skill, owner = skills.get(name), f'the skill "{name}"'
    if skill is None:
        known = ", ".join(skills) or "none"
        raise ApiError("not-found", f'there is no skill "{name}"; the skills are: {known}')
    if skill.code is not None:
        load_code(caller, owner, name, skill.code, skill.prose)
    elif skill.prose or skill.on_use is None:
        view = Message(f"Skill: {name}", skill.prose or skill.description, Band.SKILLS, name)
        caller.window.open(view, only_if_changed=True)
    if skill.on_use is not None:
        caller.effects.append(OnUse(owner, skill.on_use))


def read_skills(folder: Path, extensions: Sequence[str], workspace: Path) -> dict[str, Skill]:
    """The skills that an agent can use: those that have prose, or code in its language."""
    skills: dict[str, Skill] = {}

    def read(path: Path) -> str:
        if leads_outside(workspace, path):
            raise LaunchError(f"{path}: a skill in the workspace may not be a link out of it")
        if not path.is_file() or path.stat().st_size > MAX_PROGRAM_BYTES:
            raise LaunchError(
                f"{path}: a skill must be a file of at most {MAX_PROGRAM_BYTES:,} bytes"
            )
        return re.sub(r"\r\n?", "\n", decode(path.read_bytes()))

    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name.lower() == "readme.md":
            continue
        files = (
            {file.name.lower().replace("_", "-"): file for file in path.iterdir()}
            if path.is_dir()
            else {}
        )
        page = files.get("skill.md", path if path.suffix.lower() == ".md" else None)
        code, on_use = (
            next((read(files[stem + end]) for end in extensions if stem + end in files), None)
            for stem in ("skill", "on-use")
        )
        fields, prose = _split(read(page)) if page else ({}, "")
        foreign = any(
            name != "skill.md" and Path(name).stem in ("skill", "on-use") for name in files
        )
        if code is None and on_use is None and (not page or (foreign and not prose)):
            continue
        name = fields.get("name") or (path.name if files else path.stem)
        if name in skills:
            raise LaunchError(f'{path}: another skill is also called "{name}"')
        description = fields.get("description") or prose.partition("\n")[0].lstrip("# ")[:200]
        skills[name] = Skill(name, description, prose, code, on_use)
    return skills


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
