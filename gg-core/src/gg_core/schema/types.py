"""The closed set of types that cross the membrane.

Every function, field and member name in the table is lower snake case, starts with a letter, and
differs from its siblings in more than underscores. Type names are alphanumeric Pascal case. So
any casing that an arm applies keeps names distinct, and so does a trailing underscore.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, TypeAlias

from attrs import field, frozen

Json: TypeAlias = Any
"""Whatever `json.loads` can return."""

MAX_INTEGER = 2**53


@frozen
class Scalar:
    """A boolean, an integer within ±2^53, a finite float, a string, or any JSON value."""

    kind: Literal["boolean", "integer", "float", "string", "json"]


@frozen
class ListOf:
    item: Type


@frozen
class MapOf:
    """A map with string keys."""

    value: Type


@frozen
class Maybe:
    """An optional value. Absent and null mean the same; it never wraps another `Maybe`."""

    inner: Type


@frozen
class Variant:
    """One member of an enum: `value` is any text and crosses the membrane, `name` is legal."""

    name: str
    value: str


@frozen
class Enum:
    module: str
    name: str
    doc: str
    variants: tuple[Variant, ...]


@frozen
class Field:
    """A record's field or an operation's parameter. `name` is its key in a message."""

    name: str
    type: Type
    doc: str = ""
    default: str | None = None
    """What the host uses when the value is absent, as JSON text. For documentation only."""
    names_function: bool = False
    """A string parameter for which the SDK also takes one of its own functions, or a code
    module's, and sends that function's documentation key."""
    origin: str = field(default="", repr=False)
    """The key that the host's implementation uses, when that is not `name`."""
    input_only: bool = field(default=False, repr=False)
    """An optional field that is absent from every result."""

    @property
    def optional(self) -> bool:
        return isinstance(self.type, Maybe)


@frozen(cache_hash=True)
class Record:
    """Named fields, possibly none. A record never contains itself."""

    module: str
    name: str
    doc: str
    fields: tuple[Field, ...]


Type: TypeAlias = Scalar | ListOf | MapOf | Maybe | Enum | Record

BOOLEAN = Scalar("boolean")
INTEGER = Scalar("integer")
FLOAT = Scalar("float")
STRING = Scalar("string")
JSON = Scalar("json")


def optional(type_: Type) -> Maybe:
    return type_ if isinstance(type_, Maybe) else Maybe(type_)


def named_types(type_: Type | None) -> Iterator[Enum | Record]:
    """Yields the enums and records in a type, each after those that it contains, with repeats."""
    match type_:
        case ListOf(inner) | MapOf(inner) | Maybe(inner):
            yield from named_types(inner)
        case Enum():
            yield type_
        case Record():
            for member in type_.fields:
                yield from named_types(member.type)
            yield type_
