"""The operations table with its implementations, and the part of it that one agent holds."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from typing import Any, TypeAlias

from attrs import evolve, frozen

from gg_core.host.awaiting import wait_for
from gg_core.schema.naming import Naming
from gg_core.schema.stop import Stop
from gg_core.schema.table import Module, Operation
from gg_core.schema.types import Enum, Field, Json, ListOf, MapOf, Maybe, Record, Type

Handler: TypeAlias = Callable[[Any, dict[str, Json]], Json]
"""Takes the caller and the checked arguments, under their original keys."""

_QUOTED = re.compile(r"`([a-z][a-z0-9_]*(?:\.[a-z][a-z0-9_]*)?)`")


@frozen
class CallContext:
    """What an operation is told about its call. The layer above adds who is calling."""

    stop: Stop

    def wait_for(self, awaitable: Awaitable[Json]) -> Json:
        """Blocks for the result of an asynchronous operation."""
        return wait_for(awaitable, self.stop)


@frozen
class BoundModule:
    module: Module
    handlers: Mapping[str, Handler]
    """Each operation's handler, under the operation's name."""
    by_default: bool = True
    """Whether an agent whose configuration lists no capabilities holds this module's."""
    ends_session: bool = False
    """Whether these are the ending calls, which the prompt names and which need no page."""
    only_shows: bool = False
    """Whether arguments are only shown, so that a byte that is not UTF-8 may become U+FFFD."""


class Table:
    def __init__(self, bound: Iterable[BoundModule]) -> None:
        self.bound = {each.module.id: each for each in bound}
        self.modules = tuple(each.module for each in self.bound.values())
        self.operations = {op.id: op for module in self.modules for op in module.operations}
        self.handlers = {
            id_: self.bound[op.module].handlers[op.name] for id_, op in self.operations.items()
        }

    def capabilities(self, *, default_only: bool = False) -> frozenset[str]:
        return frozenset(
            operation.capability
            for each in self.bound.values()
            if each.by_default or not default_only
            for operation in each.module.operations
            if operation.capability
        )

    def grant(
        self,
        capabilities: Collection[str],
        allowlist: Collection[str] | None,
        roles: Collection[str],
    ) -> frozenset[str]:
        """Returns the ids that an agent may call, which also filter its documentation."""

        def holds(operation: Operation) -> bool:
            if operation.role is not None:
                return operation.role in roles
            return operation.capability is None or (
                operation.capability in capabilities
                and (allowlist is None or operation.id in allowlist)
            )

        return frozenset(id_ for id_, operation in self.operations.items() if holds(operation))

    def respell(self, text: str, naming: Naming, names: Collection[str] = ()) -> str:
        """Puts each operation id in backticks, and each of `names`, into an arm's spelling."""

        def replace(found: re.Match[str]) -> str:
            if found[1] in self.operations:
                return f"`{naming.call(found[1])}`"
            return f"`{naming.spell(found[1])}`" if found[1] in names else found[0]

        return _QUOTED.sub(replace, text) if "`" in text else text

    def spelled(self, naming: Naming) -> tuple[Module, ...]:
        """Returns the modules, with the names in their documentation in an arm's spelling."""
        return tuple(_Respeller(self, naming, module).module() for module in self.modules)


class _Respeller:
    def __init__(self, table: Table, naming: Naming, module: Module) -> None:
        self._table, self._naming, self._module = table, naming, module
        self._names = {p.name for operation in module.operations for p in operation.parameters}
        for named in module.referenced_types:
            if isinstance(named, Record):
                self._names.update(field.name for field in named.fields)

    def module(self) -> Module:
        module = self._module
        operations = tuple(map(self._operation, module.operations))
        brief, detail = self._text(module.brief), self._text(module.detail)
        return evolve(module, brief=brief, detail=detail, operations=operations)

    def _text(self, text: str) -> str:
        return self._table.respell(text, self._naming, self._names)

    def _operation(self, operation: Operation) -> Operation:
        return evolve(
            operation,
            brief=self._text(operation.brief),
            detail=self._text(operation.detail),
            returns=self._text(operation.returns),
            parameters=tuple(map(self._field, operation.parameters)),
            result=operation.result and self._type(operation.result),
            raises=tuple(evolve(each, when=self._text(each.when)) for each in operation.raises),
        )

    def _field(self, field: Field) -> Field:
        return evolve(field, type=self._type(field.type), doc=self._text(field.doc))

    def _type(self, type_: Type) -> Type:
        match type_:
            case ListOf(inner) | MapOf(inner) | Maybe(inner):
                return type(type_)(self._type(inner))
            case Enum():
                return evolve(type_, doc=self._text(type_.doc))
            case Record():
                fields = tuple(map(self._field, type_.fields))
                return evolve(type_, doc=self._text(type_.doc), fields=fields)
        return type_
