"""Carries the rendered SDK's calls across the membrane."""

import dataclasses
import enum
import json
import keyword
import os
import types
from collections.abc import Iterable, Mapping
from typing import Any

import wit_world

from .errors import ApiError

_RESERVED = frozenset({*keyword.kwlist, "gg"})


class _DataclassAttribute:
    """Makes a record a dataclass when something first asks, since that takes two milliseconds."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, cls: type) -> Any:
        if cls is Record:
            raise AttributeError(self._name)
        dataclasses.dataclass(cls, init=False, repr=False, eq=False)
        return vars(cls)[self._name]


class Record:
    __dataclass_fields__ = _DataclassAttribute()
    __dataclass_params__ = _DataclassAttribute()
    __match_args__: Any = _DataclassAttribute()
    _nested: Mapping[str, Any] = types.MappingProxyType({})

    def __init__(self, /, *values: object, **named: object) -> None:
        fields, name = type(self).__annotations__, type(self).__name__
        given = dict(zip(fields, values, strict=False), **named)
        if len(given) < len(values) + len(named):
            raise TypeError(f"{name}() got too many arguments")
        for key in given.keys() - fields.keys():
            raise TypeError(f"{name}() got an unexpected keyword argument {key!r}")
        for key in fields:
            if key not in given and key not in vars(type(self)):
                raise TypeError(f"{name}() is missing the required argument {key!r}")
            self.__dict__[key] = given.get(key)

    def __replace__(self, /, **changes: object) -> "Record":
        return type(self)(**vars(self) | changes)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.__dict__.items())
        return f"{type(self).__name__}({fields})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.__dict__ == self.__dict__


def _unescaped(name: str) -> str:
    return name[:-1] if name[-1] == "_" and name[:-1] in _RESERVED else name


def _plain(value: Any) -> Any:
    if isinstance(value, Record):
        return {_unescaped(name): item for name, item in vars(value).items()}
    if dataclasses.is_dataclass(value):
        return {_unescaped(f.name): getattr(value, f.name) for f in dataclasses.fields(value)}
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"a value of type {type(value).__name__} cannot be passed to gg")


transport = wit_world.call
# json's C functions are called directly, since their wrappers are a fifth of a call's cost.
_json: Any = vars(json.encoder)
_encode = _json["c_make_encoder"](
    None, _plain, _json["encode_basestring_ascii"], None, ":", ",", False, False, True
)
_decode = vars(json.JSONDecoder())["scan_once"]


def call(operation: str, arguments: dict[str, Any], shape: Any = None) -> Any:
    """Calls an operation, and returns its result.

    `shape` says where the result has records: it is a class, or a list or a map of a shape.
    """
    try:
        payload = "".join(_encode(arguments, 0))
    except TypeError as error:
        raise _refusal(operation, "invalid-argument", str(error)) from None
    reply = _decode(transport(operation, payload), 0)[0]
    if "error" in reply:
        raise ApiError(**reply["error"])
    return reply["ok"] if shape is None else _build(shape, reply["ok"])


def _build(shape: Any, value: Any) -> Any:
    if value is None:
        return None
    if type(shape) is list:
        return [_build(shape[0], item) for item in value]
    if type(shape) is dict:
        return {key: _build(shape[""], item) for key, item in value.items()}
    for name, inner in shape._nested.items():
        value[name] = _build(inner, value[name])
    if not _RESERVED.isdisjoint(value):
        value = {f"{key}_" if key in _RESERVED else key: item for key, item in value.items()}
    built = object.__new__(shape)
    built.__dict__ = value
    return built


def key_of(operation: str, target: Any) -> str:
    """Returns the documentation key of a function, class or module. A text is returned as it is."""
    if isinstance(target, str):
        return target
    if target is None:
        raise _refusal(operation, "not-found", "no documentation was found for None")
    path = ""
    if isinstance(target, types.ModuleType):
        path = target.__name__
    elif callable(target) and hasattr(target, "__name__"):
        path = f"{getattr(target, '__module__', '')}.{target.__name__}"
    if not path.startswith(("gg.", "lib.")):
        given = (
            f"{path}, a {type(target).__name__}"
            if path
            else f"a value of type {type(target).__name__}"
        )
        raise _refusal(
            operation, "invalid-argument", f"expected a gg function or a name, not {given}"
        )
    return path.removeprefix("lib.").replace("_.", ".")


def _refusal(operation: str, code: str, message: str) -> ApiError:
    name = operation.partition(".")[2]
    return ApiError(operation, code, message, f"`{name}` failed ({code}): {message}")


def resource(name: str) -> Any:
    return call("guest.resource", {"name": name})
