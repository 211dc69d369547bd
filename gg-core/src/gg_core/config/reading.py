"""Reads a configuration, and applies a command line's options to it."""

from __future__ import annotations

import json
import os
import typing
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from gg_core.config.mistakes import needed_plugin
from gg_core.config.shape import MAIN, Config, Options, Problem, Profile, Setting
from gg_core.host.folders import config_folder
from gg_core.host.text import decode
from gg_core.membrane.describing import Describer
from gg_core.membrane.records import converter
from gg_core.membrane.values import Checker
from gg_core.schema.failures import LaunchError
from gg_core.schema.naming import camel
from gg_core.schema.types import Field, Json, MapOf, Maybe, Record, optional

MAX_CONFIG_BYTES = 1 << 20
_NOT_KEYS = ("agents", "extensions", "folder")


def load(
    source: Mapping[str, Json] | None,
    additions: Mapping[str, Mapping[str, Json]],
    options: Options,
    settings: Sequence[Setting[Any]],
) -> tuple[Config, list[Problem], Path | None]:
    """Reads the given document, or else the named file, or else the user's own if there is one."""
    path = None if source is not None else find_config(options.config)
    document = read_document(path) if path else source
    for key, entries in additions.items():
        document = {**(document or {}), key: {**entries, **(document or {}).get(key, {})}}
    config, problems = Config(), list[Problem]()
    if document is not None:
        config, problems = _parse(document, path.parent if path else Path.cwd(), settings)
    if options.settings:
        config, more = _with_settings(config, options.settings, settings)
        problems += more
    return _with_options(config, options), problems, path


def user_config() -> Path:
    """Returns the user's own configuration file, or where it would be."""
    return find_config(None) or config_folder() / "config.toml"


def find_config(named: str | None) -> Path | None:
    if named is not None:
        return Path(named).resolve()
    usual = (config_folder() / name for name in ("config.toml", "config.json"))
    return next((path for path in usual if path.exists()), None)


def read_document(path: Path) -> Json:
    import tomllib

    try:
        if not path.is_file():
            raise ValueError("there is no such file, or it is a folder or a pipe")
        if path.stat().st_size > MAX_CONFIG_BYTES:
            raise ValueError(f"a configuration may take at most {MAX_CONFIG_BYTES:,} bytes")
        text = decode(path.read_bytes())
        return json.loads(text) if path.suffix.lower() == ".json" else tomllib.loads(text)
    except (OSError, ValueError, RecursionError) as error:
        raise LaunchError(f"cannot read the configuration {path}: {error}") from None


def _parse(
    document: Json, folder: Path, settings: Sequence[Setting[Any]]
) -> tuple[Config, list[Problem]]:
    """Returns the sound part of a configuration, and the mistakes in its shape."""
    describer = Describer(camel)

    def fields(cls: type, scope: str) -> tuple[Field, ...]:
        hints = typing.get_type_hints(cls)
        own = {name: hint for name, hint in hints.items() if name not in _NOT_KEYS}
        own |= {setting.key: setting.type for setting in settings if setting.scope == scope}
        described = ((n, describer.describe(h, n, module="", inbound=True)) for n, h in own.items())
        return tuple(Field(camel(name), optional(type_), origin=name) for name, type_ in described)

    def build(cls: Any, values: dict[str, Json], scope: str) -> Any:
        added = {
            setting.key: converter().structure(values.pop(setting.key), setting.type)
            for setting in settings
            if setting.scope == scope and setting.key in values
        }
        return evolve(converter().structure(values, cls), extensions=added)

    agents = Field("agents", Maybe(MapOf(Record("", "Profile", "", fields(Profile, "agent")))))
    checker = Checker(inbound=True)
    values = checker.fields([agents, *fields(Config, "run")], document)
    profiles = {name: build(Profile, v, "agent") for name, v in values.pop("agents", {}).items()}
    config = evolve(build(Config, values, "run"), agents=profiles, folder=folder)
    return config, [
        (at, needed_plugin(at.rpartition(".")[2]) or what if "not a known key" in what else what)
        for at, what in checker.problems
    ]


def _with_settings(
    config: Config, given: Mapping[str, str], settings: Sequence[Setting[Any]]
) -> tuple[Config, list[Problem]]:
    """Applies the options that plugins added, which are checked as their keys would be."""
    for_agent = {setting.key for setting in settings if setting.scope == "agent"}
    for_run = {camel(key): value for key, value in given.items() if key not in for_agent}
    for_main = {camel(key): value for key, value in given.items() if key in for_agent}
    parsed, problems = _parse({**for_run, "agents": {MAIN: for_main}}, config.folder, settings)
    main = config.agents.get(MAIN, Profile())
    main = evolve(main, extensions={**main.extensions, **parsed.agents[MAIN].extensions})
    extensions = {**config.extensions, **parsed.extensions}
    return evolve(config, agents={**config.agents, MAIN: main}, extensions=extensions), problems


def _with_options(config: Config, options: Options) -> Config:
    """Applies gg's own options, and makes every path absolute."""

    def given(*names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(options, name)) is not None}

    def resolved(paths: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(os.path.realpath(config.path(path)) for path in paths)

    agents = {
        name: evolve(profile, script=profile.script and str(config.path(profile.script)))
        for name, profile in {MAIN: Profile(), **config.agents}.items()
    }
    if (options.model or options.script) and (agents[MAIN].model or agents[MAIN].script):
        # An address and a key belong to the model beside which they were written.
        agents[MAIN] = evolve(
            agents[MAIN], model=None, script=None, base_url=None, api_key_env=None
        )
    elif options.base_url:
        agents[MAIN] = evolve(agents[MAIN], api_key_env=None)
    chosen = given("language", "model", "base_url", "api_key_env", "script", "context_window")
    agents[MAIN] = evolve(agents[MAIN], **chosen)
    shell = config.shell + options.shell
    return evolve(
        config,
        agents=agents,
        limits=evolve(
            config.limits, **given("timeout_secs", "max_turns", "max_run_secs", "max_cost")
        ),
        shell=evolve(shell, read=resolved(shell.read), write=resolved(shell.write)),
    )
