"""Reads the table's types from Python's annotations and docstrings."""

from __future__ import annotations

import collections.abc
import enum
import json
import types
import typing
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from gg_core.membrane.docstrings import read_docstring
from gg_core.membrane.records import NO_DEFAULT, is_record, members
from gg_core.membrane.values import excluded_fields
from gg_core.schema.naming import Scope, pascal
from gg_core.schema.types import (
    BOOLEAN,
    FLOAT,
    INTEGER,
    JSON,
    STRING,
    Enum,
    Field,
    ListOf,
    MapOf,
    Record,
    Type,
    Variant,
    optional,
)

NAMES_FUNCTION = "names-function"
"""Marks a parameter: `Annotated[str, NAMES_FUNCTION]`. See `Field.names_function`."""

_SCALARS = {bool: BOOLEAN, int: INTEGER, float: FLOAT, str: STRING, Any: JSON, object: JSON}
_LISTS = (list, collections.abc.Sequence)
_MAPS = (dict, collections.abc.Mapping)
_ADVICE = (
    "; use bool, int, float, str, a list, a dict with str keys, an optional, "
    "a Literal or Enum of strings, a record class, or Any"
)


class UncrossableError(TypeError):
    """An annotation names a type outside the closed set."""


class Describer:
    """Describes the types of a whole table, so that a class is one type wherever it is used."""

    def __init__(self, style: Callable[[str], str] = str) -> None:
        self._style = style
        self._known: dict[object, Enum | Record] = {}
        self._open: set[object] = set()
        self._inputs: set[object] = set()
        self._scopes: dict[str, Scope] = defaultdict(lambda: Scope(pascal))

    def expect_input(self, annotation: Any) -> None:
        """Notes the records that some operation takes, in case another returns one first."""
        inner = list(typing.get_args(annotation))
        if is_record(annotation) and annotation not in self._inputs:
            self._inputs.add(annotation)
            inner = [member.annotation for member in members(annotation)]
        for each in inner:
            self.expect_input(each)

    def field(
        self,
        name: str,
        annotation: Any,
        default: object,
        doc: str,
        *,
        module: str,
        scope: Scope,
        inbound: bool,
        input_only: bool = False,
    ) -> Field:
        """Describes a parameter or a field. A default makes it optional only if it is an input."""
        try:
            type_ = self.describe(annotation, name, module=module, inbound=inbound)
        except UncrossableError as error:
            raise UncrossableError(f"`{name}`: {error}") from None
        shown = default.value if isinstance(default, enum.Enum) else default
        notes = getattr(annotation, "__metadata__", ())
        written = (n for n in notes if isinstance(n, str) and n != NAMES_FUNCTION)
        doc = doc or " ".join(" ".join(written).split())
        legal = self._style(scope.claim(name))
        return Field(
            legal,
            optional(type_) if input_only or (inbound and default is not NO_DEFAULT) else type_,
            doc,
            default=json.dumps(shown) if isinstance(shown, str | int | float) else None,
            names_function=NAMES_FUNCTION in notes,
            origin="" if legal == name else name,
            input_only=input_only,
        )

    def describe(self, annotation: Any, hint: str, *, module: str, inbound: bool) -> Type:
        """Returns an annotation's type. `hint` names a `Literal`, which has no name of its own."""

        def inner(argument: Any) -> Type:
            return self.describe(argument, hint, module=module, inbound=inbound)

        origin, arguments = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
        if origin in (typing.Annotated, typing.Required, typing.NotRequired):
            return inner(arguments[0])
        if isinstance(annotation, typing.NewType):
            return inner(annotation.__supertype__)
        if origin in (typing.Union, types.UnionType):
            present = [argument for argument in arguments if argument is not type(None)]
            if len(present) == 1:
                return optional(inner(present[0]))
        elif origin in _SCALARS:
            return _SCALARS[origin]
        elif origin in _LISTS or (origin is tuple and arguments[1:] == (...,)):
            return ListOf(inner(arguments[0]) if arguments else JSON)
        elif origin in _MAPS and arguments[:1] in ((), (str,)):
            return MapOf(inner(arguments[1]) if arguments else JSON)
        elif origin is typing.Literal and all(isinstance(value, str) for value in arguments):
            return self._enum((module, hint, arguments), hint, "", arguments, module)
        elif isinstance(origin, enum.EnumType):
            values = tuple(member.value for member in typing.cast(Any, origin))
            if values and all(isinstance(value, str) for value in values):
                doc = read_docstring(origin).text
                return self._enum(origin, origin.__name__, doc, values, module)
        elif is_record(origin):
            return self._record(origin, module, inbound or origin in self._inputs)
        name = annotation.__name__ if isinstance(annotation, type) else str(annotation)
        raise UncrossableError(f"the type {name} cannot cross the membrane{_ADVICE}")

    def _enum(self, key: object, name: str, doc: str, values: tuple[str, ...], module: str) -> Type:
        if key not in self._known:
            scope = Scope()
            variants = tuple(Variant(scope.claim(value), value) for value in values)
            self._known[key] = Enum(module, self._scopes[module].claim(name), doc, variants)
        return self._known[key]

    def _record(self, cls: type, module: str, inbound: bool) -> Type:
        if cls in self._open:
            raise UncrossableError(f"the type {cls.__name__} contains itself")
        if cls not in self._known:
            self._open.add(cls)
            documentation, scope = read_docstring(cls), Scope()
            excluded = excluded_fields(cls)
            try:
                fields = tuple(
                    self.field(
                        member.name,
                        member.annotation,
                        member.default,
                        documentation.members.get(member.name, member.doc),
                        module=module,
                        scope=scope,
                        inbound=inbound or typing.is_typeddict(cls),
                        input_only=member.name in excluded,
                    )
                    for member in members(cls)
                    if inbound or member.name not in excluded
                )
            finally:
                self._open.discard(cls)
            # A dataclass with no docstring is given its own signature as one.
            doc = "" if documentation.text.startswith(f"{cls.__name__}(") else documentation.text
            self._known[cls] = Record(module, self._scopes[module].claim(cls.__name__), doc, fields)
        return self._known[cls]
