"""Says in a run's record what made it: the versions of gg and its plugins, and the settings."""

from __future__ import annotations

import functools
import importlib.metadata
import json
import platform
import re
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from gg_core import Config, Options, Plugins, Profile, Setting, hookimpl
from gg_core.arm import Json, camel

WITHHELD = "(withheld)"

# For a plugin that does not say that its setting is private.
_NAMED_AS_SECRET = re.compile(r"(key|token|password|secret|credentials?)$", re.IGNORECASE)


@hookimpl
def gg_describe_launch(plugins: Plugins, config: Config) -> dict[str, Json]:
    settings: list[Setting[Any]] = plugins.gather("gg_register_settings")
    # A distribution reads its file again for each property, and `metadata` reads it once.
    packages = [entry.dist.metadata for entry in plugins.entry_points if entry.dist]
    versions = {package["Name"]: package["Version"] for package in packages}
    return {"versions": {**_own_versions(), **versions}, "settings": _in_force(config, settings)}


@functools.cache
def _own_versions() -> dict[str, str]:
    packages = {name: importlib.metadata.version(name) for name in ("gg-core", "wasmtime")}
    return {**packages, "python": platform.python_version()}


def _in_force(config: Config, settings: Sequence[Setting[Any]]) -> Json:
    """Returns the configuration under its own keys, with the options and gg's defaults applied."""
    private = {setting.key for setting in settings if setting.private}

    def table(holder: Config | Profile) -> dict[str, object]:
        added = {k: WITHHELD if k in private else v for k, v in holder.extensions.items()}
        own = {k: v for k, v in _fields(holder).items() if k not in ("extensions", "folder")}
        return own | {camel(key): value for key, value in added.items()}

    agents = {}
    for name, profile in config.agents.items():
        address = Options(base_url=profile.base_url).without_secrets().base_url
        agents[name] = table(attrs.evolve(profile, base_url=address))
    shell = Options(shell=config.shell).without_secrets().shell
    document = {**table(config), "agents": agents, "shell": shell}
    text = json.dumps(document, default=_plain)
    return json.loads(text, parse_constant=str, object_hook=_without_secrets)


def _without_secrets(table: dict[str, Json]) -> dict[str, Json]:
    return {
        key: WITHHELD if isinstance(value, str) and _NAMED_AS_SECRET.search(key) else value
        for key, value in table.items()
    }


def _plain(value: object) -> object:
    if attrs.has(type(value)):
        return _fields(value)
    return dict(value) if isinstance(value, Mapping) else str(value)


def _fields(instance: Any) -> dict[str, object]:
    values = attrs.asdict(instance, recurse=False)
    return {camel(name): value for name, value in values.items() if value is not None}
