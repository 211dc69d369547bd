"""The commands that play turns: `run`, `resume` and `exec`."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from gg_core.agent import api
from gg_core.agent.plugins import installed_plugins
from gg_core.cli.text import print_json, print_messages, print_stop
from gg_core.config.shell import ShellSettings
from gg_core.record.events import Event, Summary

Command = TypeVar("Command", bound=Callable[..., Any])


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


config_option = click.option("--config", metavar="FILE", help="A TOML or JSON configuration.")
language_option = click.option("--language", metavar="ARM", help="The arm to write programs for.")
unconfined_option = click.option(
    "--unconfined",
    is_flag=True,
    help="Do not confine compilers and the shell. Only for use inside a container.",
)
sandbox_options = _together(
    click.option("--workspace", metavar="DIR", help="The folder to work in. Default: this one."),
    config_option,
    click.option("--timeout", "timeout_secs", type=float, metavar="SECS", help="For each program."),
    click.option("--shell-read", multiple=True, metavar="PATH", help="Let the shell read this."),
    click.option("--shell-write", multiple=True, metavar="PATH", help="Let the shell write this."),
    click.option(
        "--shell-env", multiple=True, metavar="NAME", help="Give the shell this variable."
    ),
    click.option("--shell-network", is_flag=True, help="Let the shell use the network."),
    click.option("--shell-git", is_flag=True, help="Let the shell commit, branch and stash."),
    unconfined_option,
)
_json_option = click.option("--json", "as_json", is_flag=True, help="Print a JSON line a turn.")
_agent_options = _together(
    click.option("--model", metavar="PROVIDER:NAME", help="Or a bare name, with --base-url."),
    click.option("--base-url", metavar="URL", help="An OpenAI-compatible server."),
    click.option("--api-key-env", metavar="NAME", help="The variable that holds the key."),
    click.option("--script", metavar="DIR", help="Take the replies from this folder's programs."),
    click.option("--context-window", type=int, metavar="TOKENS", help="The model's window."),
    click.option("--max-turns", type=int, metavar="N", help="Default: 100."),
    click.option("--max-cost", type=float, metavar="USD", help="Stop after spending this."),
    click.option("--max-time", "max_run_secs", type=float, metavar="SECS", help="For the run."),
    sandbox_options,
    _json_option,
    click.option("--verbose", "-v", is_flag=True, help="Show every view in full."),
)


class AgentCommand(click.Command):
    """A command that also takes the options that plugins add through their settings."""

    @functools.cached_property
    def _added(self) -> list[click.Parameter]:
        return [
            click.Option([f"--{each.key.replace('_', '-')}"], metavar="VALUE", help=each.option)
            for each in installed_plugins().gather("gg_register_settings")
            if each.option
        ]

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        *own, help_ = super().get_params(ctx)
        return [*own, *self._added, help_]


def settings_from(flags: dict[str, Any]) -> dict[str, Any]:
    """The keyword arguments of `open_run` for the flags that were given."""
    keys = "read", "write", "env", "network", "git"
    shell = ShellSettings(**{key: flags.pop(f"shell_{key}") for key in keys})
    given = {
        name: value for name, value in flags.items() if value is not None and value is not False
    }
    return given if shell == ShellSettings() else {**given, "shell": shell}


@click.command(cls=AgentCommand)
@click.argument("task")
@language_option
@_agent_options
def run(task: str, as_json: bool, verbose: bool, **flags: Any) -> None:
    """Run an agent on a task."""
    _conclude(api.run(task, on_event=_observer(as_json, verbose), **settings_from(flags)), as_json)


@click.command(cls=AgentCommand)
@click.argument("run")
@click.argument("message", required=False)
@_agent_options
def resume(run: str, message: str | None, as_json: bool, verbose: bool, **flags: Any) -> None:
    """Continue a run that was stopped, or follow up on one that finished.

    RUN is an id, a part of one, or `last` for the latest run in this folder.
    """
    observer = _observer(as_json, verbose)
    _conclude(api.resume(run, message, on_event=observer, **settings_from(flags)), as_json)


@click.command("exec")
@click.argument("files", nargs=-1, required=True)
@sandbox_options
@_json_option
def execute(files: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """Run each file as one turn, and print what a model would read."""
    observer = print_json if as_json else print_messages
    turns = api.execute(files, on_event=observer, **settings_from(flags))
    sys.exit(turns[-1].outcome == "error")


def _observer(as_json: bool, verbose: bool) -> Callable[[Event], None]:
    if as_json:
        return print_json
    from gg_core.cli.terminal import Terminal

    return Terminal(verbose=verbose)


def _conclude(summary: Summary, as_json: bool) -> None:
    if not (summary.finished or as_json or sys.stdout.isatty()):
        print_stop(summary)
    sys.exit(not summary.finished)


COMMANDS = [run, resume, execute]
