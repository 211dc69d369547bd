"""Names for an SDK's types, in a language that gives functions and types one namespace."""

from __future__ import annotations

from collections.abc import Sequence

from gg_core.schema.naming import Naming, pascal
from gg_core.schema.table import Module, Operation
from gg_core.schema.types import Enum, Record, Variant


class Declarations:
    """Functions keep their names. A type whose name is taken in its module gains underscores."""

    def __init__(self, modules: Sequence[Module], naming: Naming) -> None:
        self._names: dict[tuple[str, ...], str] = {}
        for module in modules:
            taken = {naming.spell(each.name) for each in module.operations} | naming.reserved
            wanted: dict[tuple[str, ...], str] = {(t.name,): t.name for t in module.types}
            for operation in (each for each in module.operations if each.options):
                wanted[(operation.id,)] = f"{pascal(operation.name)}Options"
            for enum in (each for each in module.types if isinstance(each, Enum)):
                wanted |= {(enum.name, v.name): enum.name + pascal(v.name) for v in enum.variants}
            for key, name in wanted.items():
                while name in taken:
                    name += "_"
                taken.add(name)
                self._names[module.id, *key] = name

    def type(self, named: Enum | Record) -> str:
        return self._names[named.module, named.name]

    def options(self, operation: Operation) -> str:
        return self._names[operation.module, operation.id]

    def variant(self, enum: Enum, variant: Variant) -> str:
        return self._names[enum.module, enum.name, variant.name]
