"""The `gg` command."""

from __future__ import annotations

import gc
import io
import os
import signal
import sys
from typing import Any, NoReturn

import click

from gg_core.agent.plugins import installed_plugins
from gg_core.cli import doctor, running, toolchains
from gg_core.cli.running import (
    AgentCommand,
    language_option,
    model_options,
    sandbox_options,
    settings_from,
)
from gg_core.cli.starting import has_terminal
from gg_core.cli.text import print_log
from gg_core.host.text import printable
from gg_core.schema.failures import InternalError, LaunchError

__all__ = [
    "AgentCommand",
    "language_option",
    "main",
    "model_options",
    "print_log",
    "sandbox_options",
    "settings_from",
]

REFUSED, FAULT = 2, 3


class _Commands(click.Group):
    """gg's commands. Plugins are loaded only for a command that is not gg's own."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *sorted(self._added())]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.commands.get(cmd_name) or self._added().get(cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With no command, gg holds a conversation, which takes the options of `gg run`."""
        own = {*ctx.help_option_names, "--version"}
        talking = args[0].startswith("-") and args[0] not in own if args else has_terminal()
        return super().parse_args(ctx, ["conversation", *args] if talking else args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # A run has said that it was stopped, so click need not.
            sys.exit(1)

    def _added(self) -> dict[str, click.Command]:
        commands = installed_plugins().gather("gg_register_commands")
        return {each.name: each for each in commands if each.name not in self.commands}


@click.group(
    cls=_Commands,
    commands=[*running.COMMANDS, *toolchains.COMMANDS, doctor.doctor],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="gg-core", prog_name="gg")
def gg() -> None:
    """An agent harness in which the model answers each turn with one whole program.

    With no command, gg holds a conversation in this folder, and takes the options of `gg run`.
    """


def main() -> None:
    gc.freeze()  # Nothing imported so far will be garbage, so no collection need walk it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        gg()
    except LaunchError as error:
        _exit(REFUSED, str(error))
    except InternalError as error:
        _exit(FAULT, f"internal error: {error}")
    except OSError as error:
        _exit(FAULT, f"the system refused a read or a write: {error}")
    except Exception as error:
        _exit(FAULT, f"internal error: {error!r} (set GG_DEBUG=1 for the traceback)")


def _exit(status: int, message: str) -> NoReturn:
    if os.environ.get("GG_DEBUG"):
        import traceback

        traceback.print_exc()
    click.echo(f"gg: {printable(message)}", err=True)
    sys.exit(status)
