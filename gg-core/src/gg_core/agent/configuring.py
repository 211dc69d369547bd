"""Reads a configuration, and finds every mistake in it."""

from __future__ import annotations

import json
import os
import typing
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import attrs
from attrs import evolve

from gg_core.agent.config import MAIN, Ceilings, Config, Options, Profile
from gg_core.agent.plugins import Plugins, Setting
from gg_core.host.folders import config_folder
from gg_core.membrane.table import Table
from gg_core.membrane.values import Checker
from gg_core.operations.describing import Describer
from gg_core.operations.files import MAX_TREE_DEPTH
from gg_core.operations.records import converter
from gg_core.operations.workspace.text import decode
from gg_core.schema.failures import LaunchError
from gg_core.schema.naming import camel, snake
from gg_core.schema.types import Field, Json, MapOf, Maybe, Record, optional

Problem: TypeAlias = tuple[str, str]
"""A locus, and what is wrong there."""

MAX_CONFIG_BYTES = 1 << 20
MIN_MEMORY_BYTES, MAX_MEMORY_BYTES = 1 << 20, 4 << 30
_NOT_KEYS = ("agents", "extensions", "folder")

# What gg's own optional plugins add, so that a configuration can be refused with the right name.
_TEAMS = ("teams", "machine", "subagents", "fork", "exec", "board", "delegation")
_PROVIDERS = {"mcpServers": "gg-mcp"} | dict.fromkeys(_TEAMS, "gg-teams")


def find_config(named: str | None) -> Path | None:
    if named is not None:
        return Path(named).resolve()
    usual = (config_folder() / name for name in ("config.toml", "config.json"))
    return next((path for path in usual if path.exists()), None)


def read_document(path: Path) -> Json:
    import tomllib

    try:
        if not path.is_file():
            raise ValueError("there is no such file")
        if path.stat().st_size > MAX_CONFIG_BYTES:
            raise ValueError(f"a configuration may take at most {MAX_CONFIG_BYTES:,} bytes")
        text = decode(path.read_bytes())
        return json.loads(text) if path.suffix.lower() == ".json" else tomllib.loads(text)
    except (OSError, ValueError, RecursionError) as error:
        raise LaunchError(f"cannot read the configuration {path}: {error}") from None


def parse(document: Json, folder: Path, plugins: Plugins) -> tuple[Config, list[Problem]]:
    """Gives the sound part of a configuration, and the mistakes in its shape."""
    settings: list[Setting] = plugins.gather("gg_register_settings")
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
        (at, _needs(at.rpartition(".")[2]) or what if "not a known key" in what else what)
        for at, what in checker.problems
    ]


def apply_options(config: Config, options: Options) -> Config:
    """Also makes every path absolute."""

    def given(*names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(options, name)) is not None}

    def absolute(path: str | None) -> Any:
        return path and os.path.abspath(config.folder / os.path.expanduser(path))

    def resolved(paths: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(os.path.realpath(absolute(path or ".")) for path in paths)

    agents = {
        name: evolve(
            profile,
            script=absolute(profile.script),
            skills_dir=absolute(profile.skills_dir),
            memories_dir=absolute(profile.memories_dir),
        )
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


def mistakes(config: Config, table: Table, plugins: Plugins) -> Iterator[Problem]:
    """What is well-formed, yet names nothing or lies out of range."""
    for limit in attrs.fields(Ceilings):
        value = getattr(config.limits, limit.name)
        if value is not None and not 0 < value < float("inf"):
            yield f"limits.{camel(limit.name)}", f"must be greater than zero, not {value}"
    memory = config.limits.max_memory_bytes
    if memory > 0 and not MIN_MEMORY_BYTES <= memory <= MAX_MEMORY_BYTES:
        yield "limits.maxMemoryBytes", f"must be from {MIN_MEMORY_BYTES} to {MAX_MEMORY_BYTES}"
    for key in ("read", "write"):
        for index, path in enumerate(getattr(config.shell, key)):
            if not os.path.exists(path):
                yield f"shell.{key}[{index}]", f'"{path}" does not exist'
    for name, profile in config.agents.items():
        for key in ("base_url", "api_key_env", "reasoning", "pictures", "max_output_tokens"):
            if name != MAIN and not profile.model and getattr(profile, key) is not None:
                yield f"agents.{name}.{camel(key)}", "needs a model beside it"
        for at, what in _profile_mistakes(profile, table, plugins):
            yield f"agents.{name}.{at}", what


def refuse(problems: Sequence[Problem], path: Path | None) -> None:
    if problems:
        lines = [f"  {at or 'the document'}: {what}" for at, what in problems]
        count = "a mistake" if len(problems) == 1 else f"{len(problems)} mistakes"
        raise LaunchError("\n".join([f"{path or 'the configuration'} has {count}:", *lines]))


def _profile_mistakes(profile: Profile, table: Table, plugins: Plugins) -> Iterator[Problem]:
    if profile.language is not None:
        try:
            plugins.arm(profile.language)
        except LaunchError as error:
            yield "language", str(error)
    if profile.model and profile.script:
        yield "script", "cannot be set together with a model"
    for key in ("context_window", "max_output_tokens"):
        if (tokens := getattr(profile, key)) is not None and tokens < 1:
            yield camel(key), f"must be greater than zero, not {tokens}"
    for key in ("skills_dir", "script"):
        if (folder := getattr(profile, key)) is not None and not os.path.isdir(folder):
            yield camel(key), f'"{folder}" is not a folder'
    if os.path.isfile(profile.memories_dir or ""):
        yield "memoriesDir", f'"{profile.memories_dir}" is not a folder'
    capabilities = table.capabilities()
    for index, name in enumerate(profile.capabilities or ()):
        if name not in capabilities:
            yield f"capabilities[{index}]", _unknown(name, "capability", sorted(capabilities))
    for index, id_ in enumerate(profile.operations or ()):
        if id_ not in table.operations:
            yield f"operations[{index}]", _not_an_operation(id_, table)

    opening, modules = profile.opening_turn, [module.id for module in table.modules]
    for index, id_ in enumerate(opening.modules):
        if id_ not in modules:
            yield f"openingTurn.modules[{index}]", _unknown(id_, "module", modules)
    for index, id_ in enumerate(opening.functions):
        at = f"openingTurn.functions[{index}]"
        if id_ in modules:
            yield at, f'"{id_}" is a module, which belongs in openingTurn.modules'
        elif id_ not in table.operations:
            yield at, _not_an_operation(id_, table)
        elif table.operations[id_].role:
            yield at, f'"{id_}" is held by role, so an opening turn cannot promise it'
    if not 1 <= opening.tree.depth <= MAX_TREE_DEPTH:
        yield (
            "openingTurn.tree.depth",
            f"must be from 1 to {MAX_TREE_DEPTH}, not {opening.tree.depth}",
        )


def _needs(name: str) -> str | None:
    plugin = _PROVIDERS.get(name)
    return plugin and f"needs the plugin {plugin}, which is not installed"


def _unknown(name: str, noun: str, known: Sequence[str]) -> str:
    needs = _needs(name) if name not in ("teams", "machine") else None
    return f'"{name}" {needs or f"is no {noun}; the choices are " + ", ".join(known)}'


def _not_an_operation(id_: str, table: Table) -> str:
    module, _, name = id_.rpartition(".")
    if module not in (m.id for m in table.modules) and (needs := _needs(module)):
        return f'"{id_}" {needs}'
    meant = [each for each, op in table.operations.items() if op.name == snake(name)]
    hint = f"; this list takes ids, as `operations` does: {' or '.join(meant)}" if meant else ""
    return f'"{id_}" is no operation{hint}'


def load(
    source: Mapping[str, Json] | None, options: Options, plugins: Plugins
) -> tuple[Config, list[Problem], Path | None]:
    """Reads the given document, or else the named file, or else the user's own if there is one."""
    path = None if source is not None else find_config(options.config)
    document = read_document(path) if path else source
    if document is None:
        return apply_options(Config(), options), [], None
    config, problems = parse(document, path.parent if path else Path.cwd(), plugins)
    return apply_options(config, options), problems, path
