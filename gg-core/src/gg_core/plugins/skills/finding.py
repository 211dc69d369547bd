"""Finds an agent's skills: in its profile's folder, in the project, and among the user's own."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import platformdirs
from attrs import evolve, frozen

from gg_core import MAX_PROGRAM_BYTES, ApiError, Caller, LaunchError
from gg_core.host import decode, trace, within
from gg_core.plugins.skills.reading import Skill, has_code, is_skill_folder, read_skill
from gg_core.plugins.workspace.enclosing import enclosing_repository
from gg_core.plugins.workspace.linking import locate_for_model
from gg_core.plugins.workspace.paths import open_file

PROJECT_FOLDERS = (".agents/skills", ".claude/skills")
USER_FOLDERS = (*PROJECT_FOLDERS, ".codex/skills")
MAX_DEPTH = 4
MAX_FOLDERS = 5000
MAX_NAME_CHARS, MAX_DESCRIPTION_CHARS = 200, 1024


@frozen
class Source:
    folder: Path
    project: Path | None = None
    """The project's root, if the skills are its own. They may have only prose, and stay in it."""
    configured: bool = False


def usual_sources(workspace: Path) -> list[Source]:
    """Returns the project's folders, nearest first, and then the user's."""
    root = enclosing_repository(workspace) or workspace
    places = [each for each in (workspace, *workspace.parents) if each.is_relative_to(root)]
    own = [Path(platformdirs.user_config_dir("gg"), "skills")]
    own += (Path.home() / name for name in USER_FOLDERS)
    # What an agent can write is the project's, also when a folder of the user's leads there.
    return [
        *(Source(place / name, root) for place in places for name in PROJECT_FOLDERS),
        *(Source(each, root if each.resolve().is_relative_to(root) else None) for each in own),
    ]


def find_skills(
    caller: Caller, sources: Sequence[Source], warn: Callable[[str], None]
) -> dict[str, Skill]:
    """Returns the skills by name. The first of a name wins, and `warn` is told of every loss."""
    found: dict[str, tuple[Skill, Path]] = {}
    seen: set[Path] = set()
    for source in sources:
        for path in _candidates(source, warn):
            if (real := path.resolve()) in seen:
                continue
            try:
                skill = _read(caller, path, source, warn)
            except (OSError, ValueError, ApiError) as error:
                cause = error.message if isinstance(error, ApiError) else error
                warn(f"the skill {path} is left out: {getattr(error, 'strerror', None) or cause}")
                continue
            seen.add(real)
            if skill and skill.name in found:
                other = found[skill.name][1]
                warn(f'the skill {path} is left out: {other} is also called "{skill.name}"')
            elif skill:
                found[skill.name] = skill, path
    return {name: skill for name, (skill, _) in found.items()}


def _candidates(source: Source, warn: Callable[[str], None]) -> Iterator[Path]:
    """Yields what may be a skill. Publishers group skills in folders, some of which are hidden."""
    waiting = [(source.folder, 1)] if source.folder.is_dir() else []
    count = 0
    while waiting:
        folder, depth = waiting.pop(0)
        if (count := count + 1) > MAX_FOLDERS:
            warn(f"only {MAX_FOLDERS:,} folders in {source.folder} were searched for skills")
            return
        try:
            for path in sorted(folder.iterdir()):
                hidden = path.name.startswith(".")
                if not path.is_dir():
                    loose = depth == 1 and path.suffix.lower() == ".md" and not hidden
                    if loose and path.name.lower() != "readme.md":
                        yield path
                elif is_skill_folder(path):
                    if not hidden:
                        yield path
                elif depth < MAX_DEPTH and path.name not in (".git", "node_modules"):
                    waiting.append((path, depth + 1))
        except OSError as error:
            warn(f"skills in {folder} are left out: {error.strerror}")


def _read(caller: Caller, path: Path, source: Source, warn: Callable[[str], None]) -> Skill | None:
    # A skill of the user's may be a link into the workspace, where an agent can change it.
    real, links = trace(path)
    writable = any(within(step, [caller.workspace]) for step in (str(path), real, *links))
    bounds = source.project or (caller.workspace if writable else None)

    def read(file: Path) -> str:
        if bounds and not file.resolve().is_relative_to(bounds):
            if source.configured:
                raise LaunchError(f"{file}: a skill in the workspace may not be a link out of it")
            raise ValueError("it is a link out of the project")
        if not file.is_file() or file.stat().st_size > MAX_PROGRAM_BYTES:
            raise ValueError(f"{file.name} is not a file of at most {MAX_PROGRAM_BYTES:,} bytes")
        # `open_file` follows no link, so a command cannot swap one in after the check.
        with open_file(locate_for_model(caller, bounds, file)) if bounds else file.open("rb") as f:
            return re.sub(r"\r\n?", "\n", decode(f.read(MAX_PROGRAM_BYTES)))

    if source.project and has_code(path):
        warn(f"the code of the skill {path} is left out: name its folder in skillsDir to load it")
    skill = read_skill(path, () if source.project else caller.language.info.extensions, read)
    if skill is None:
        return None
    if len(skill.name) > MAX_NAME_CHARS:
        raise ValueError(f"its name is over {MAX_NAME_CHARS} characters")
    if len(skill.description) > MAX_DESCRIPTION_CHARS:
        warn(f"the description of the skill {path} is cut at {MAX_DESCRIPTION_CHARS:,} characters")
    leaves = bounds and skill.folder and not skill.folder.is_relative_to(bounds)
    description = skill.description[:MAX_DESCRIPTION_CHARS]
    return evolve(skill, description=description, folder=None if leaves else skill.folder)
