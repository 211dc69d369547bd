"""The `gg mcp` command."""

from __future__ import annotations

from typing import Any

import click

from gg_core.cli import language_option, sandbox_options, settings_from


@click.command("mcp")
@language_option
@sandbox_options
@click.option(
    "--wait",
    type=click.FloatRange(0, 86_400),
    default=6.0,
    metavar="SECS",
    help="How long the handshake may wait for the prompt. Default: 6.",
)
def serve(wait: float, **flags: Any) -> None:
    """Serve submit_program to an MCP client, over standard input and output."""
    from gg_mcp.server.serving import serve_stdio

    serve_stdio(settings_from(flags), wait)
