"""Turns a study's models, variants and languages into the launches that it compares."""

from __future__ import annotations

import copy
import json
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from attrs import frozen

from gg_core import LaunchError
from gg_core.arm import Json, digest
from gg_lab.study.bundles import Bundle
from gg_lab.study.documents import is_tables, is_text, is_texts

PROGRAMS = "programs"
"""The mode in which an agent needs a language."""


@frozen
class Choice:
    """One row of a study's results: a model, a variant and a language."""

    model: str
    variant: str
    """The variant's name, which is empty in a study without variants."""
    language: str
    """The arm's id, or for an agent that writes no programs, the name of its mode."""
    config: Mapping[str, Json]
    place: str
    """The names of the tables in the study's file that the row comes from."""


@frozen
class Setup:
    """All that gg needs for a launch, with no path of the caller's machine."""

    model: str
    variant: str
    language: str
    place: str
    config: Mapping[str, Json]
    folders: Mapping[tuple[str, str], Bundle]
    """The folders that profiles name, by profile and key."""
    free: bool
    scripted: bool
    fingerprint: str


def choices_of(study: Mapping[str, Json], home: Path, problems: list[str]) -> list[Choice]:
    choices: list[Choice] = []
    for model in study.get("models") or [""]:
        for variant in study.get("variants") or [""]:
            named = (("models", model), ("variants", variant))
            place = ", ".join(f"{table}.{name}" for table, name in named if name)
            try:
                choices += _choices(study, model, variant, place, home)
            except LaunchError as error:
                problems.append(f"{place}: {error}" if place else str(error))
    return choices


def _choices(
    study: Mapping[str, Json], model: str, variant: str, place: str, home: Path
) -> Iterator[Choice]:
    """Yields a row for each language, or only one if the variant has its own or has none."""
    of_model = study.get("models", {}).get(model, {})
    of_variant = study.get("variants", {}).get(variant, {})
    if both := sorted(of_model.keys() & of_variant.keys()):
        raise LaunchError(f"both set {', '.join(both)}")
    config = _with_absolute_paths(study.get("config", {}), home)
    agents = config.setdefault("agents", {})
    main = agents["main"] = {**agents.get("main", {}), **of_model, **of_variant}
    if "language" in main and "language" not in of_variant:
        raise LaunchError("the main agent's language comes from `languages`, or from a variant")
    if not isinstance(main.get("free", False), bool):
        raise LaunchError("free must be true or false")
    if any("memoriesDir" in each for each in agents.values()):
        raise LaunchError("memoriesDir would let one trial read another's memories")
    if not (model or "model" in main or "script" in main):
        raise LaunchError("no model is named; add a table such as [models.NAME]")
    model = model or str(main.get("model", "script"))
    if (mode := main.get("mode", PROGRAMS)) != PROGRAMS:
        yield Choice(model, variant, str(mode), config, place)
        return
    languages = [main["language"]] if "language" in main else study.get("languages")
    if not languages:
        raise LaunchError("`languages` must list the arms to write programs for")
    for language in languages:
        chosen = {**config, "agents": {**agents, "main": {**main, "language": language}}}
        yield Choice(model, variant, str(language), chosen, place)


def _with_absolute_paths(shared: Json, home: Path) -> dict[str, Json]:
    config: dict[str, Json] = copy.deepcopy(shared)
    shell = config.get("shell")
    for key in ("read", "write"):
        if isinstance(shell, dict) and is_texts(shell.get(key)):
            # A path under ~ is left for the machine that runs the trial.
            shell[key] = [path if path[0] == "~" else str(home / path) for path in shell[key]]
    servers = config.get("mcpServers", {})
    for server in servers.values() if is_tables(servers) else ():
        if "command" in server and is_text(cwd := server.get("cwd", ".")) and cwd[0] not in "~$":
            server["cwd"] = str(home / cwd)
    return config


def setup_for(choice: Choice, task: str, home: Path, packed: Callable[[Path], Bundle]) -> Setup:
    """Takes the keys that name folders out of the configuration, and packs those folders."""
    config, folders = copy.deepcopy(dict(choice.config)), {}
    placeholders = {"{task}": task, "{language}": choice.language, "{variant}": choice.variant}
    for name, profile in config["agents"].items():
        for key in ("script", "skillsDir"):
            if is_text(profile.get(key)):
                path = profile.pop(key)
                for placeholder, value in placeholders.items():
                    path = path.replace(placeholder, value)
                folders[name, key] = packed(home / os.path.expanduser(path))
    free = config["agents"]["main"].pop("free", False)
    files = sorted(digest(*key, bundle.fingerprint) for key, bundle in folders.items())
    names = filter(None, (choice.model, choice.variant))
    fingerprint = digest(*names, json.dumps(config, sort_keys=True, default=str), *files)
    return Setup(
        choice.model,
        choice.variant,
        choice.language,
        choice.place,
        config,
        folders,
        free=free,
        scripted=("main", "script") in folders,
        fingerprint=fingerprint,
    )
