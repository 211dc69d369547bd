"""The kinds of Python class that cross the membrane as records."""

from __future__ import annotations

import dataclasses
import functools
import inspect
import typing
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import attrs
from attrs import frozen

if TYPE_CHECKING:
    import cattrs

NO_DEFAULT: Any = inspect.Parameter.empty
_COMPUTED = object()


@frozen
class Member:
    name: str
    annotation: Any
    default: object
    argument: str | None
    """What the constructor calls it, or None if the class sets it itself."""
    doc: str = ""


def is_record(cls: Any) -> bool:
    return isinstance(cls, type) and (
        attrs.has(cls)
        or dataclasses.is_dataclass(cls)
        or typing.is_typeddict(cls)
        or hasattr(cls, "__pydantic_fields__")
    )


def members(cls: Any) -> list[Member]:
    if not dataclasses.is_dataclass(cls) and hasattr(cls, "__pydantic_fields__"):
        return [
            Member(
                name, f.annotation, _default(f.is_required(), f.default), name, f.description or ""
            )
            for name, f in cls.model_fields.items()
        ]
    hints = typing.get_type_hints(cls, include_extras=True)
    if typing.is_typeddict(cls):
        lax = {n for n, hint in hints.items() if typing.get_origin(hint) is typing.NotRequired}
        lax |= cls.__optional_keys__
        return [Member(n, hint, _default(n not in lax, None), n) for n, hint in hints.items()]
    found = []
    for f in attrs.fields(cls) if attrs.has(cls) else dataclasses.fields(cls):
        absent = (attrs.NOTHING, dataclasses.MISSING)
        defaults = (f.default, getattr(f, "default_factory", attrs.NOTHING))
        required = f.init and all(any(each is a for a in absent) for each in defaults)
        argument = getattr(f, "alias", f.name) if f.init else None
        found.append(
            Member(f.name, hints.get(f.name, Any), _default(required, f.default), argument)
        )
    return found


def _default(required: bool, value: object) -> object:
    return NO_DEFAULT if required else _COMPUTED if value is attrs.NOTHING else value


@functools.cache
def converter() -> cattrs.Converter:
    """Returns the converter that turns checked JSON into annotated values."""
    import cattrs

    made = cattrs.Converter(detailed_validation=False)

    def record_hook(cls: Any) -> Callable[[Any, Any], Any]:
        taken = [member for member in members(cls) if member.argument]

        def structure(value: Any, _: Any) -> Any:
            # An optional field with no default of its own is None when it is absent.
            given = {
                str(m.argument): made.structure(value[m.name], _bare(m))
                if m.name in value
                else None
                for m in taken
                if m.name in value or m.default is NO_DEFAULT
            }
            validate = getattr(cls, "model_validate", None)
            return validate(given, by_name=True) if validate else cls(**given)

        return structure

    made.register_structure_hook_func(lambda type_: type_ is object, lambda value, _: value)
    made.register_structure_hook_factory(is_record, record_hook)
    return made


def _bare(member: Member) -> Any:
    wrapped = typing.get_origin(member.annotation) in (typing.Required, typing.NotRequired)
    return typing.get_args(member.annotation)[0] if wrapped else member.annotation
