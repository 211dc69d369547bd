"""Converts attrs classes to and from JSON with camelCase keys."""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Mapping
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


def map_texts(data: object, change: Callable[[str], str]) -> Json:
    """Returns the data as JSON values, with `change` applied to every string among them."""
    if isinstance(data, str):
        return change(data)
    if isinstance(data, int | float | None):
        return data
    if isinstance(data, list | tuple):
        return [map_texts(each, change) for each in data]
    fields = data if isinstance(data, Mapping) else fields_of(data)
    return {key: map_texts(value, change) for key, value in fields.items()}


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
