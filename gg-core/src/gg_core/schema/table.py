"""The operations table, from which every arm renders its SDK."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import frozen

from gg_core.schema.types import Enum, Field, Record, Type, named_types


@frozen
class Raises:
    """A failure that an operation declares: an `ApiError` code, and when it happens."""

    code: str
    when: str


@frozen
class Operation:
    module: str
    name: str
    brief: str
    """A description of one line, which is never empty."""
    detail: str = ""
    parameters: tuple[Field, ...] = ()
    """The parameters, with the required ones first."""
    result: Type | None = None
    returns: str = ""
    raises: tuple[Raises, ...] = ()
    capability: str | None = None
    """The capability that grants it. With neither this nor a role, every agent holds it."""
    role: str | None = None
    """The role that grants it, where an agent holds it by its place in a run."""

    @property
    def id(self) -> str:
        return f"{self.module}.{self.name}"

    @property
    def required(self) -> tuple[Field, ...]:
        return tuple(parameter for parameter in self.parameters if not parameter.optional)

    @property
    def options(self) -> tuple[Field, ...]:
        return tuple(parameter for parameter in self.parameters if parameter.optional)


@frozen
class Module:
    id: str
    brief: str
    detail: str
    operations: tuple[Operation, ...]
    builtin: bool = False
    """Whether it is one of gg-core's own modules, which are the same in every run."""

    @property
    def referenced_types(self) -> tuple[Enum | Record, ...]:
        """Every enum and record that the operations reach, each after those that it contains."""
        found: dict[tuple[str, str], Enum | Record] = {}
        for operation in self.operations:
            for type_ in (*(p.type for p in operation.parameters), operation.result):
                for named in named_types(type_):
                    found.setdefault((named.module, named.name), named)
        return tuple(found.values())

    @property
    def types(self) -> tuple[Enum | Record, ...]:
        """The types that this module declares, in an order that needs no forward reference."""
        return tuple(named for named in self.referenced_types if named.module == self.id)

    @property
    def imports(self) -> tuple[str, ...]:
        """The other modules whose types it uses. These always come earlier in the table."""
        return tuple(sorted({named.module for named in self.referenced_types} - {self.id}))


@frozen
class Invocation:
    """A call for an arm to write as source.

    Each argument is a JSON value of its parameter's type, keyed by the table's names, or another
    invocation whose result is passed. Optional arguments may be absent.
    """

    operation: Operation
    arguments: Mapping[str, object]
