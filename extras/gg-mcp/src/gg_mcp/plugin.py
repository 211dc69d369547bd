"""The hooks. Importing the MCP SDK is slow, so nothing here does it until it is needed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gg_core import BoundModule, Problem, RunContext, Setting, hookimpl

if TYPE_CHECKING:
    import click

# Untyped, since entries carry other clients' keys, and a mismatch must not quote a secret.
SERVERS = Setting("mcpServers", object, private=True)


class _Attached:
    """A run's servers, each as a module or as a mistake."""

    def __init__(self, run: RunContext) -> None:
        self.modules: list[BoundModule] = []
        self.problems: list[Problem] = []
        if entries := SERVERS.of(run.config):
            from gg_mcp.client.attaching import attach, fatal_problems

            self.modules = attach(run, SERVERS.key, entries, self.problems)
            self.problems = list(fatal_problems(run, SERVERS.key, entries, self.problems))


@hookimpl
def gg_register_settings() -> list[Setting[object]]:
    return [SERVERS]


@hookimpl
def gg_register_operations(run: RunContext) -> list[BoundModule]:
    return run.instance(_Attached).modules


@hookimpl
def gg_check_config(run: RunContext) -> list[Problem]:
    return run.instance(_Attached).problems


@hookimpl
def gg_register_commands() -> list[click.Command]:
    from gg_mcp.server.command import serve

    return [serve]
