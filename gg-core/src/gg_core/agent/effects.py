"""What an operation asks the loop to do to the agent once the program has ended.

A program that fails loses every effect but `OnUse`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, TypeAlias

from attrs import frozen

from gg_core.schema.types import Json


@frozen
class Ending:
    summary: str
    verdict: Literal["approved", "changes_requested"] | None = None
    items: tuple[str, ...] = ()
    output: Json = None


@frozen
class HandOver:
    """A program that runs next, in this turn, as if the model had submitted it."""

    source: str


@frozen
class OnUse:
    """A script that runs once in this turn. It may show things, but cannot end the agent."""

    owner: str
    """What the script belongs to, as a sentence would name it."""
    source: str


@frozen
class Compaction:
    summary: str | None
    """What replaces the earlier turns. Without one, every open view stays in place."""


@frozen
class AtClose:
    """A function to call once the turn is recorded, with whether the turn ended the agent."""

    apply: Callable[[bool], None]


Effect: TypeAlias = Ending | HandOver | OnUse | Compaction | AtClose
