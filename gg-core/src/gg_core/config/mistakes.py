"""Finds what is well formed in a configuration, yet names nothing or lies out of range."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import attrs

from gg_core.config.shape import MAIN, Ceilings, Config, Problem, Profile
from gg_core.membrane.table import Table
from gg_core.schema.failures import LaunchError
from gg_core.schema.naming import camel, snake

MIN_MEMORY_BYTES, MAX_MEMORY_BYTES = 1 << 20, 4 << 30

# What gg's own optional plugins add, so that a configuration can be refused with the right name.
_TEAMS = ("teams", "machine", "subagents", "fork", "exec", "board", "delegation")
_PLUGINS = {"mcpServers": "gg-mcp", "mode": "gg-tools"} | dict.fromkeys(_TEAMS, "gg-teams")


def mistakes(config: Config, table: Table, find_arm: Callable[[str], object]) -> Iterator[Problem]:
    for limit in attrs.fields(Ceilings):
        value = getattr(config.limits, limit.name)
        if value is not None and not 0 < value < float("inf"):
            yield f"limits.{camel(limit.name)}", f"must be greater than zero, not {value}"
    memory = config.limits.max_memory_bytes
    if memory > 0 and not MIN_MEMORY_BYTES <= memory <= MAX_MEMORY_BYTES:
        yield "limits.maxMemoryBytes", f"must be from {MIN_MEMORY_BYTES} to {MAX_MEMORY_BYTES}"
    for name, profile in config.agents.items():
        for key in ("base_url", "api_key_env", "reasoning", "pictures", "max_output_tokens"):
            if name != MAIN and not profile.model and getattr(profile, key) is not None:
                yield f"agents.{name}.{camel(key)}", "needs a model beside it"
        for at, what in _profile_mistakes(profile, table, find_arm):
            yield f"agents.{name}.{at}", what


def refuse(problems: Sequence[Problem], path: Path | None) -> None:
    if problems:
        lines = [f"  {at or 'the document'}: {what}" for at, what in problems]
        count = "a mistake" if len(problems) == 1 else f"{len(problems)} mistakes"
        raise LaunchError("\n".join([f"{path or 'the configuration'} has {count}:", *lines]))


def needed_plugin(name: str) -> str | None:
    plugin = _PLUGINS.get(name)
    return plugin and f"needs the plugin {plugin}, which is not installed"


def unknown_name(name: str, noun: str, known: Sequence[str]) -> str:
    """Words the mistake of naming a module or a capability that does not exist."""
    needs = needed_plugin(name) if name not in ("teams", "machine") else None
    return f'"{name}" {needs or f"is no {noun}; the choices are " + ", ".join(known)}'


def unknown_operation(id_: str, table: Table) -> str:
    """Words the mistake of naming an operation that does not exist."""
    module, _, name = id_.rpartition(".")
    if module not in table.bound and (needs := needed_plugin(module)):
        return f'"{id_}" {needs}'
    meant = [each for each, op in table.operations.items() if op.name == snake(name)]
    hint = f"; this list takes ids, as `operations` does: {' or '.join(meant)}" if meant else ""
    return f'"{id_}" is no operation{hint}'


def _profile_mistakes(
    profile: Profile, table: Table, find_arm: Callable[[str], object]
) -> Iterator[Problem]:
    if profile.language is not None:
        try:
            find_arm(profile.language)
        except LaunchError as error:
            yield "language", str(error)
    if profile.model and profile.script:
        yield "script", "cannot be set together with a model"
    for key in ("context_window", "max_output_tokens"):
        if (tokens := getattr(profile, key)) is not None and tokens < 1:
            yield camel(key), f"must be greater than zero, not {tokens}"
    if profile.script is not None and not Path(profile.script).is_dir():
        yield "script", f'"{profile.script}" is not a folder'
    capabilities = table.capabilities()
    for index, name in enumerate(profile.capabilities or ()):
        if name not in capabilities:
            yield f"capabilities[{index}]", unknown_name(name, "capability", sorted(capabilities))
    for index, id_ in enumerate(profile.operations or ()):
        if id_ not in table.operations:
            yield f"operations[{index}]", unknown_operation(id_, table)
