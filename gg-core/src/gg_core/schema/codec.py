"""Converts attrs classes to and from JSON with camelCase keys."""

from __future__ import annotations

import functools
import json
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from gg_core.schema.naming import camel
from gg_core.schema.types import Json

if TYPE_CHECKING:
    import cattrs

Data = TypeVar("Data")


@functools.cache
def _keys(cls: type) -> tuple[tuple[str, str], ...]:
    return tuple((field.name, camel(field.name)) for field in attrs.fields(cls))


def fields_of(data: object) -> dict[str, Json]:
    """Returns an attrs instance's fields, less any None, which must therefore be the default."""
    cls: type = type(data)
    return {key: value for name, key in _keys(cls) if (value := getattr(data, name)) is not None}


encode = json.JSONEncoder(default=fields_of, check_circular=False, separators=(",", ":")).encode


def decode(data: Json, cls: type[Data]) -> Data:
    """Builds an instance of a class from JSON, and ignores the keys that it does not know."""
    return _converter().structure(data, cls)


@functools.cache
def _converter() -> cattrs.Converter:
    import cattrs
    from cattrs.gen import make_dict_structure_fn, override

    made = cattrs.Converter(detailed_validation=False)

    def hook(cls: type) -> Any:
        renamed: dict[str, Any] = {name: override(rename=key) for name, key in _keys(cls)}
        return make_dict_structure_fn(cls, made, **renamed)

    made.register_structure_hook_factory(attrs.has, hook)
    return made
