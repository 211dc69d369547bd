"""The commands that look after arms: `arms`, `setup`, `docs` and `cache`."""

from __future__ import annotations

from typing import Any, get_args

import click

from gg_core.agent import api
from gg_core.agent.launch import open_run
from gg_core.agent.plugins import installed_plugins
from gg_core.arm.calling import Arm
from gg_core.arm.messages import ToolchainStatus
from gg_core.cli.running import config_option, language_option, unconfined_option
from gg_core.cli.text import print_log
from gg_core.docs.entries import Kind
from gg_core.docs.pages import entry_page
from gg_core.host.cache import clear_cache, list_cache
from gg_core.host.confinement import proven_bubblewrap
from gg_core.host.folders import cache_folder
from gg_core.host.text import printable
from gg_core.schema.failures import InternalError, LaunchError


def toolchain_status(arm: Arm) -> ToolchainStatus:
    """Asks an arm about its toolchain. An arm that fails to answer is reported as missing."""
    try:
        status: ToolchainStatus = arm.call("gg_toolchain_status")
    except (InternalError, LaunchError) as error:
        return ToolchainStatus(False, str(error), installable=False)
    return status


@click.command()
def arms() -> None:
    """List the installed arms and the state of their toolchains."""
    plugins = installed_plugins()
    for skipped in plugins.skipped:
        click.echo(f"gg: warn: {printable(skipped)}", err=True)
    if not plugins.arms:
        click.echo('No arm is installed. In a clone of gg, run: pip install ".[python]"')
    for id_, arm in plugins.arms.items():
        status = toolchain_status(arm)
        state = "ready" if status.ready else "not set up" if status.installable else "missing"
        click.echo(printable(f"{id_:<12}{arm.info.extensions[0]:<7}{state:<12}{status.detail}"))


@click.command()
@click.argument("names", metavar="[ARM]...", nargs=-1)
@config_option
@unconfined_option
def setup(names: tuple[str, ...], **flags: Any) -> None:
    """Install toolchains ahead of their first use. With no ARM, every one that gg can install."""
    plugins = installed_plugins()
    chosen = (
        [plugins.arm(name) for name in names] or [*plugins.arms.values()] or [plugins.arm(None)]
    )
    if not flags["unconfined"]:
        proven_bubblewrap()
    for arm in chosen:
        status: ToolchainStatus = arm.call("gg_toolchain_status")
        if names or status.ready or status.installable:
            api.setup(arm.info.id, on_event=print_log, **flags)
            click.echo(f"{arm.info.id} is ready")
        else:
            click.echo(f"{arm.info.id} was left out: {printable(status.detail)}")


@click.command()
@click.argument("query", nargs=-1)
@click.option("--module", "modules", multiple=True, metavar="NAME", help="Only this module.")
@click.option("--kind", type=click.Choice(get_args(Kind)), help="Only entries of this kind.")
@click.option("--offset", type=click.IntRange(0), default=0, help="The hits to skip.")
@language_option
@config_option
@unconfined_option
def docs(
    query: tuple[str, ...], modules: tuple[str, ...], kind: Any, offset: int, **flags: Any
) -> None:
    """Search and read an arm's documentation as the model does.

    A name opens its page, and any other QUERY is searched for. With none, the modules are listed.
    """
    from gg_core.plugins.docs.results import results_page
    from gg_core.plugins.docs.searching import Query, search

    text = " ".join(query)
    with open_run(recorded=False, on_event=print_log, **flags) as run:
        docs = run.agent().language.docs
        entries = [] if modules or kind or offset else docs.find(text)
        for entry in entries:
            page = entry_page(entry, docs)
            click.echo(printable(f"Documentation: {entry.key}\n----\n{page}\n"))
        if not entries:
            kind = kind or (None if text or modules else "module")
            found = search(docs, Query(text, modules, None, kind, offset))
            click.echo(printable(results_page(found)))


@click.group(invoke_without_command=True)
@click.pass_context
def cache(context: click.Context) -> None:
    """List or clear the cache of toolchains."""
    if context.invoked_subcommand is None:
        context.invoke(list_entries)


@cache.command("list")
def list_entries() -> None:
    """List the entries with their sizes."""
    sizes = {entry.name: entry.size_bytes for entry in list_cache()}
    for name, size in (*sizes.items(), (f"in {cache_folder()}", sum(sizes.values()))):
        click.echo(f"{size / 1e6:9.1f} MB  {printable(name)}")


@cache.command("clear")
@click.argument("prefix", default="")
def clear_entries(prefix: str) -> None:
    """Remove every entry, or those whose names start with PREFIX. They are rebuilt when needed."""
    click.echo(f"Removed {len(clear_cache(prefix))} of the entries in {cache_folder()}")


COMMANDS = [docs, arms, setup, cache]
