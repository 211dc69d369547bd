"""The `skills` module: instructions and code that an agent loads when it needs them."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from gg_core import (
    ApiError,
    Band,
    Caller,
    Message,
    MessageHeading,
    OnUse,
    Problem,
    PromptSection,
    RunContext,
    Setting,
    Toolbox,
    events,
    hookimpl,
)
from gg_core.plugins.code_modules import load_code
from gg_core.plugins.skills.finding import Source, find_skills, usual_sources
from gg_core.plugins.skills.reading import Skill

FOLDER = Setting("skills_dir", str, "agent")
FIND = Setting("find_skills", bool, "agent")
MAX_LISTED_CHARS = 32_000
"""The most that descriptions add to the prompt. Later skills are listed by name alone."""

toolbox = Toolbox("skills", "Load instructions and code that were written for you.", builtin=True)


class _RunSkills:
    """Each agent's skills, which are read once for each profile and language that it takes."""

    def __init__(self, run: RunContext) -> None:
        self._run = run
        self._read: dict[tuple[str, ...], dict[str, Skill]] = {}
        self.warn_once = functools.cache(functools.partial(run.recorder.log, "warn"))

    def of(self, caller: Caller) -> Mapping[str, Skill]:
        agent, language = caller.agent, caller.language.info
        if not agent.holds_module("skills"):
            return {}
        if (key := (agent.id, agent.profile_name, language.id)) not in self._read:
            folder = FOLDER.of(agent.profile)
            sources = [Source(self._run.config.path(folder), configured=True)] if folder else []
            sources += [] if FIND.of(agent.profile) is False else usual_sources(caller.workspace)
            self._read[key] = {}  # A plugin that judges a link may ask for the readable folders.
            self._read[key] = find_skills(caller, sources, self.warn_once)
        return self._read[key]


@hookimpl
def gg_register_operations() -> list[Toolbox]:
    return [toolbox]


@hookimpl
def gg_register_settings() -> list[Setting[Any]]:
    return [FOLDER, FIND]


@hookimpl
def gg_check_config(run: RunContext) -> Iterator[Problem]:
    for name, profile in run.config.agents.items():
        if (folder := FOLDER.of(profile)) and not (path := run.config.path(folder)).is_dir():
            yield f"agents.{name}.skillsDir", f'"{path}" is not a folder'


@hookimpl
def gg_start_agent(caller: Caller) -> None:
    caller.run.instance(_RunSkills).of(caller)


@hookimpl
def gg_readable_folders(caller: Caller) -> list[Path]:
    folders = (skill.folder for skill in caller.run.instance(_RunSkills).of(caller).values())
    return [each for each in folders if each and not each.is_relative_to(caller.workspace)]


@hookimpl
def gg_prompt_sections(caller: Caller) -> Iterator[PromptSection | MessageHeading]:
    if not caller.agent.holds_module("skills"):
        return
    yield MessageHeading("Skill:")
    found = caller.run.instance(_RunSkills)
    lines, bare, room = [], [], MAX_LISTED_CHARS
    for skill in (each for each in found.of(caller).values() if not each.manual):
        room -= len(skill.description)
        bare += [skill.name] * (room < 0)
        lines.append(
            f"- {skill.name}" + f": {skill.description}" * bool(skill.description and room >= 0)
        )
    if bare:
        found.warn_once(f"the prompt has no room for these skills' descriptions: {', '.join(bare)}")
    yield PromptSection("\n".join(lines), "Skills")
    if any(skill.manual for skill in found.of(caller).values()):
        yield PromptSection(
            "The user may name a further skill to load, as $NAME or /NAME.", "Skills"
        )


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
    skills = caller.run.instance(_RunSkills).of(caller)
    skill, owner = skills.get(name), f'the skill "{name}"'
    if skill is None or (skill.manual and not _user_named(caller.run, name)):
        known = ", ".join(name for name, each in skills.items() if not each.manual) or "none"
        raise ApiError("not-found", f'there is no skill "{name}"; the skills are: {known}')
    prose = skill.prose
    if skill.folder:
        where = f"This skill's other files are in {skill.folder}. Its relative paths start there."
        prose = f"{prose}\n\n{where}".lstrip()
    if skill.code is not None:
        load_code(caller, owner, name, skill.code, prose)
    elif prose or skill.on_use is None:
        view = Message(f"Skill: {name}", prose or skill.description, Band.SKILLS, name)
        caller.window.open(view, only_if_changed=True)
    if skill.on_use is not None:
        caller.effects.append(OnUse(owner, skill.on_use))


def _user_named(run: RunContext, name: str) -> bool:
    mention = re.compile(rf"(?<!\S)[$/]{re.escape(name)}(?![\w/-])")
    return any(map(mention.search, _users_words(run)))


def _users_words(run: RunContext) -> Iterator[str]:
    """Reads the record, since in the window the task also holds the project's instructions."""
    first = None
    for event in run.recorder.history():
        match event:
            case events.AgentStarted(parent=None):
                first = event.agent
                yield event.task or ""
            case events.Posted(sender="user"):
                yield event.text
            case events.Checkpoint() if event.agent == first:
                added = (change.message for change in event.window if change.id)
                yield from (each.body for each in added if each and each.heading == "Task")
