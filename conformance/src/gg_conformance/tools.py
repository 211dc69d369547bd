"""Offers a user's tools, some of them hostile, as a plugin that notes each call."""

from __future__ import annotations

import enum
import functools
from collections.abc import Callable, Iterable
from typing import Any, Literal

from attrs import frozen

from gg_conformance import hostile
from gg_conformance.examples import without_defaults
from gg_core import BoundModule, Toolbox, hookimpl
from gg_core.arm import Json, Module, Operation

FIELD_NAMES = ("get-item", "get_item", "a.b", "class", "3d")


class Speed(enum.Enum):
    """How soon a parcel must arrive."""

    STANDARD = "standard"
    NEXT_DAY = "next-day"


@frozen
class Address:
    """Where a parcel goes."""

    city: str
    post_code: str | None = None


@frozen
class Item:
    """One kind of thing in a parcel."""

    name: str
    count: int


@frozen
class Parcel:
    """Things that travel together."""

    address: Address
    items: list[Item]
    speed: Speed


@frozen
class Receipt:
    """Proof that a parcel was sent."""

    parcel: Parcel
    note: str | None = None


@frozen
class Nothing:
    """A record with no fields."""


@frozen
class Awkward:
    """Every type that crosses the membrane."""

    texts: list[str]
    integers: list[int]
    floats: list[float]
    flags: list[bool]
    kinds: list[Literal["", "a b", "A-B", "1", "é"]]
    grid: list[list[int]]
    gaps: list[str | None]
    by_key: dict[str, Item]
    nothing: Nothing
    anything: list[Any]
    absent: Item | None = None
    empty: str | None = None
    zero: int | None = None


class Tools:
    def __init__(self) -> None:
        self.received: list[tuple[str, Json]] = []

    @hookimpl
    def gg_register_operations(self) -> Iterable[Toolbox | BoundModule]:
        def send(parcel: Parcel, note: str | None = None) -> Receipt:
            """Sends a parcel.

            Args:
                parcel: What to send.
                note: For the driver.

            Raises:
                ValueError: The parcel is empty.
            """
            if not parcel.items:
                raise ValueError("the parcel is empty")
            return Receipt(parcel, note)

        def file_receipt(receipt: Receipt) -> None:
            """Keeps a receipt."""
            self.received.append(("file_receipt", receipt))

        def echo(value: Awkward) -> Awkward:
            """Gives back what it is given."""
            self.received.append(("echo", value))
            return value

        return [
            Toolbox("post", "Sends parcels.", [send, file_receipt, echo]),
            Toolbox("store", "Has names that no language takes.", map(self._named, FIELD_NAMES)),
            *map(self._bound, hostile.modules()),
        ]

    def _named(self, name: str) -> Callable[[], None]:
        def tool() -> None:
            """Notes its own name."""
            self.received.append((name, None))

        tool.__name__ = name
        return tool

    def _bound(self, module: Module) -> BoundModule:
        def handle(operation: Operation, _caller: object, arguments: dict[str, Json]) -> Json:
            self.received.append((operation.id, without_defaults(operation, arguments)))
            return arguments.get(hostile.ECHOED)

        handlers = {each.name: functools.partial(handle, each) for each in module.operations}
        return BoundModule(module, handlers)
