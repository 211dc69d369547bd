"""The `gg acp` command. Importing the protocol's SDK is slow, so that waits until it is run."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from gg_core import hookimpl

if TYPE_CHECKING:
    import click


@hookimpl
def gg_register_commands() -> list[click.Command]:
    import click

    from gg_core.cli import (
        AgentCommand,
        language_option,
        model_options,
        sandbox_options,
        settings_from,
    )

    @click.command(cls=AgentCommand)
    @language_option
    @model_options
    @sandbox_options
    def acp(**flags: Any) -> None:
        """Serve the Agent Client Protocol to an editor, over standard input and output."""
        import asyncio

        from gg_acp.server import serve

        asyncio.run(serve(settings_from(flags)))

    return [acp]
