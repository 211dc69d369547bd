"""Adds `gg new-arm`. It is a package of its own so that gg starts without loading the gates."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gg_core.arm import hookimpl

if TYPE_CHECKING:
    import click


@hookimpl
def gg_register_commands() -> list[click.Command]:
    from gg_new_arm.command import new_arm

    return [new_arm]
