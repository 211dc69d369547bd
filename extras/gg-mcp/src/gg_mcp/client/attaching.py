"""Starts the servers in `mcpServers`, and makes a module of each."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from attrs import evolve

from gg_core import ApiError, BoundModule, Problem, RunContext, Stop
from gg_core.arm import Json, snake
from gg_core.host import wait_for
from gg_core.plugins.secrets import Concealer, Secrets
from gg_mcp.client import processes
from gg_mcp.client.settings import Command, Entry, Server

if TYPE_CHECKING:
    from gg_mcp.client.connection import Connection, Listing

_QUIET = logging.NullHandler()


def attach(run: RunContext, key: str, entries: Json, problems: list[Problem]) -> list[BoundModule]:
    """Returns the servers' modules. Each mistake or failure to start goes into `problems`."""
    if not isinstance(entries, dict):
        problems.append((key, "must be a map from names to servers"))
        return []
    servers = sorted(_servers(run, key, entries, problems), key=lambda server: snake(server.name))
    if not servers:
        return []
    from gg_mcp.client.connection import Connection
    from gg_mcp.client.modules import bind

    # With no handler, the SDK's log would print a server's own text, secrets and all.
    logging.getLogger("mcp").addHandler(_QUIET)
    # Any server may come across the secrets of another, as in the configuration file itself.
    secrets = [secret for server in servers for secret in server.secrets]
    run.instance(Secrets).add(secrets)
    concealer = Concealer(secrets, run.instance(Secrets).exempt)
    connections = [Connection(server, concealer) for server in servers]
    run.closing.callback(lambda: wait_for(_close(connections), Stop()))
    modules = []
    for each, listing in zip(connections, wait_for(_list(connections), run.stop), strict=True):
        name = each.server.name
        if isinstance(listing, ApiError):
            problems.append((f"{key}.{name}", listing.message.replace("\n", "\n    ")))
            continue
        modules.append(bind(snake(name), each, listing))
        for note in dict.fromkeys(each.repairer.notes):
            run.recorder.log("warn", f"{key}.{name}: {note}")
        known = {"*", *(tool.name for tool in listing.tools)}
        for tool in sorted({*(each.server.included or ()), *each.server.excluded} - known):
            run.recorder.log(
                "warn", f'{key}.{name} names the tool "{tool}", which the server does not have'
            )
        if not modules[-1].module.operations:
            run.recorder.log("warn", f"{key}.{name} offers no tools, so it has no module")
    return modules


def fatal_problems(
    run: RunContext, key: str, entries: Json, problems: list[Problem]
) -> Iterator[Problem]:
    """Yields the problems that refuse the launch, and only warns of an optional server's."""
    named = entries.items() if isinstance(entries, dict) else ()
    optional = [
        f"{key}.{n}." for n, e in named if isinstance(e, dict) and e.get("optional") is True
    ]
    for at, what in problems:
        if f"{at}.".startswith(tuple(optional)):
            run.recorder.log("warn", f"{at} is left out: {what}")
        else:
            yield at, what


def _servers(
    run: RunContext, key: str, entries: dict[str, Json], problems: list[Problem]
) -> Iterator[Server]:
    variables = processes.variables_for(run.workspace)
    taken: dict[str, str] = {}
    for name, values in entries.items():
        at = f"{key}.{name}"
        if not isinstance(values, dict):
            problems.append((at, "must be a map with a command or a url"))
            continue
        entry = Entry(values, variables)
        server = entry.server(name)
        problems += [(f"{at}.{where}".rstrip("."), what) for where, what in entry.problems]
        if server is None:
            continue
        for unknown in entry.unknown_keys:
            run.recorder.log("warn", f"{at}.{unknown} means nothing to gg, and is ignored")
        if (other := taken.setdefault(snake(name).replace("_", ""), name)) != name:
            problems.append((at, f'would have the same module name as "{other}"'))
        elif not isinstance(command := server.reached_by, Command):
            yield server
        elif processes.is_ancestor(command):
            run.recorder.log(
                "warn", f"{at} is left out, since it is the command that started this gg"
            )
        else:
            try:
                folders = run.config.folder, run.workspace
                command = processes.resolved(command, snake(name), *folders, variables)
            except processes.UnstartableError as error:
                where, what = error.args
                problems.append((f"{at}.{where}", Concealer(server.secrets).text(what)))
            else:
                yield evolve(server, reached_by=command)


async def _list(connections: Iterable[Connection]) -> list[Listing | ApiError]:
    async def attempt(connection: Connection) -> Listing | ApiError:
        try:
            return await connection.list_tools()
        except ApiError as error:
            return error

    return await asyncio.gather(*map(attempt, connections))


async def _close(connections: Iterable[Connection]) -> None:
    await asyncio.gather(*(connection.close() for connection in connections))
