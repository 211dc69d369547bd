"""The commands that play turns: `run`, `resume`, `exec` and the conversation."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click
from attrs import evolve

from gg_core.agent import api
from gg_core.agent.plugins import installed_plugins
from gg_core.cli.piping import read_inputs
from gg_core.cli.request import RunRequest
from gg_core.cli.starting import has_terminal, launch, resuming
from gg_core.cli.text import print_answer, print_json, print_messages
from gg_core.config.shell import ShellSettings

Command = TypeVar("Command", bound=Callable[..., Any])

_OWN_ONLY = "gg.own_options_only"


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
model_options = _together(
    click.option("--model", metavar="PROVIDER:NAME", help="Or a bare name, with --base-url."),
    click.option("--base-url", metavar="URL", help="An OpenAI-compatible server."),
    click.option("--api-key-env", metavar="NAME", help="The variable that holds the key."),
    click.option("--script", metavar="DIR", help="Take the replies from this folder's programs."),
    click.option("--context-window", type=int, metavar="TOKENS", help="The model's window."),
    click.option("--max-turns", type=int, metavar="N", help="Default: 100."),
    click.option("--max-cost", type=float, metavar="USD", help="Stop after spending this."),
    click.option("--max-time", "max_run_secs", type=float, metavar="SECS", help="For the run."),
)
_agent_options = _together(
    model_options,
    sandbox_options,
    click.option(
        "--attach", multiple=True, metavar="FILE", help="A file or picture, or - for stdin."
    ),
    click.option("--verbose", "-v", is_flag=True, help="Show every view in full."),
)
_output_options = _together(
    _json_option, click.option("--quiet", "-q", is_flag=True, help="Print only the answer.")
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

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = {name for parameter in self.params for name in parameter.opts}
        # Loading the plugins takes time, which a line with only gg's own options is spared.
        ctx.meta[_OWN_ONLY] = all(arg.partition("=")[0] in own for arg in args if arg[:1] == "-")
        return super().parse_args(ctx, args)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        *own, help_ = super().get_params(ctx)
        return [*own, *(() if ctx.meta.get(_OWN_ONLY) else self._added), help_]


def settings_from(flags: dict[str, Any]) -> dict[str, Any]:
    """Returns the keyword arguments of `open_run` for the flags that were given."""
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
@_output_options
def run(task: str, **flags: Any) -> None:
    """Run an agent on a task. With - as the TASK, it is read from standard input."""
    launch(_request(task, flags))


@click.command(cls=AgentCommand)
@click.argument("run")
@click.argument("message", required=False)
@_agent_options
@_output_options
def resume(run: str, message: str | None, **flags: Any) -> None:
    """Continue a run that was stopped, or follow up on one that finished.

    RUN is an id, a part of one, or `last` for the latest run in this folder. At a terminal, a
    finished run with no MESSAGE goes on as a conversation.
    """
    launch(resuming(_request(message, flags), run))


@click.command(cls=AgentCommand, hidden=True)
@language_option
@_agent_options
def conversation(**flags: Any) -> None:
    """Talk to an agent. This is what `gg` does with no command."""
    if not has_terminal():
        raise click.UsageError('a conversation needs a terminal; use: gg run "TASK"')
    launch(evolve(_request(None, flags), conversation=True))


@click.command("exec")
@click.argument("files", nargs=-1, required=True)
@sandbox_options
@_json_option
def execute(files: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """Run each file as one turn, and print what a model would read."""
    observer = print_json if as_json else print_messages
    turns = api.execute(files, on_event=observer, **settings_from(flags))
    sys.exit(turns[-1].outcome == "error")


def _request(message: str | None, flags: dict[str, Any]) -> RunRequest:
    as_json, quiet, verbose = (flags.pop(name, False) for name in ("as_json", "quiet", "verbose"))
    if quiet and (as_json or verbose):
        raise click.UsageError("--quiet cannot be used with --json or --verbose")
    message, attachments = read_inputs(message, flags.pop("attach"))
    observer = print_json if as_json else print_answer if quiet else None
    return RunRequest(settings_from(flags), message, attachments, observer, verbose)


COMMANDS = [run, resume, execute, conversation]
