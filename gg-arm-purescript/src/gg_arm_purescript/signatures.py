"""Prints the types in purs's documentation files as source."""

from __future__ import annotations

import re
from collections.abc import Sequence

from attrs import frozen

from gg_arm_purescript.spelling import string_literal
from gg_core.arm import InternalError, Json

_ARROW, _APPLICATION, _ATOM = range(3)
_BARE_LABEL = re.compile(r"[a-z_][\w']*")


@frozen
class Signature:
    """A value's type, taken apart at its outermost arrows."""

    arguments: tuple[Json, ...]
    result: Json
    constraints: tuple[Json, ...]


def split_signature(type_: Json) -> Signature:
    arguments, constraints = [], []
    while True:
        match _spine(type_):
            case {"tag": "ForAll", "contents": {"type": body}}, []:
                type_ = body
            case {"tag": "ConstrainedType", "contents": [constraint, body]}, []:
                constraints.append(constraint)
                type_ = body
            case {"contents": [["Prim"], "Function"]}, [argument, result]:
                arguments.append(argument)
                type_ = result
            case _:
                return Signature(tuple(arguments), type_, tuple(constraints))


def record_fields(type_: Json) -> dict[str, str]:
    """Returns the type under each label of a record or a row. Other types have no labels."""
    match _spine(type_):
        case {"contents": [["Prim"], "Record"]}, [row]:
            type_ = row
    return {label: print_type(value) for label, value in _row(type_)[0]}


def print_type(type_: Json, context: int = _ARROW) -> str:
    text, level = _print(type_)
    return f"({text})" if level < context else text


def print_applied(name: str, arguments: Sequence[Json]) -> str:
    return " ".join([name, *(print_type(argument, _ATOM) for argument in arguments)])


def print_constraint(constraint: Json) -> str:
    return print_applied(constraint["constraintClass"][1], constraint["constraintArgs"])


def _spine(type_: Json) -> tuple[Json, list[Json]]:
    """Splits a type's application into the constructor and its arguments."""
    arguments: list[Json] = []
    while type_["tag"] in ("TypeApp", "KindApp", "ParensInType"):
        contents = type_["contents"]
        if type_["tag"] == "TypeApp":
            arguments.insert(0, contents[1])
        type_ = contents if type_["tag"] == "ParensInType" else contents[0]
    return type_, arguments


def _print(type_: Json) -> tuple[str, int]:
    head, arguments = _spine(type_)
    match head, arguments:
        case {"contents": [["Prim"], "Function"]}, [argument, result]:
            return f"{print_type(argument, _APPLICATION)} -> {print_type(result)}", _ARROW
        case {"contents": [["Prim"], "Record"]}, [row] if _is_row(row):
            return f"{{ {fields} }}" if (fields := _print_row(row)) else "{}", _ATOM
        case _, [_, *_]:
            return print_applied(print_type(head, _ATOM), arguments), _APPLICATION
    match head["tag"], head.get("contents"):
        case "TypeVar" | "TypeLevelInt", name:
            return str(name), _ATOM
        case "TypeConstructor", [_, name]:
            return name, _ATOM
        case "TypeOp", [_, name]:
            return f"({name})", _ATOM
        case "TypeLevelString", text:
            return _quoted(text), _ATOM
        case "TypeWildcard" | "TUnknown", _:
            return "_", _ATOM
        case "Skolem", [name, *_]:
            return name, _ATOM
        case "RCons" | "REmpty", _:
            return f"({_print_row(head)})", _ATOM
        case "KindedType", [inner, kind]:
            return f"({print_type(inner)} :: {print_type(kind)})", _ATOM
        case "BinaryNoParensType", [operator, left, right]:
            left_text, symbol = print_type(left, _APPLICATION), print_type(operator)[1:-1]
            return f"{left_text} {symbol} {print_type(right, _APPLICATION)}", _ARROW
        case "ConstrainedType", [constraint, body]:
            return f"{print_constraint(constraint)} => {print_type(body)}", _ARROW
        case "ForAll", _:
            return _print_forall(head), _ARROW
    raise InternalError(f"purs documented a type of the unknown form {head['tag']}")


def _print_forall(type_: Json) -> str:
    names = []
    while type_["tag"] == "ForAll":
        binder = type_["contents"]
        visible = binder["visibility"] == "TypeVarVisible"
        names.append(f"@{binder['identifier']}" if visible else binder["identifier"])
        type_ = binder["type"]
    return f"forall {' '.join(names)}. {print_type(type_)}"


def _is_row(type_: Json) -> bool:
    return _spine(type_)[0]["tag"] in ("RCons", "REmpty")


def _row(type_: Json) -> tuple[list[tuple[str, Json]], Json]:
    """Returns a row's labelled types, and its tail."""
    fields = []
    while (head := _spine(type_)[0])["tag"] == "RCons":
        label, value, type_ = head["contents"]
        bare = isinstance(label, str) and _BARE_LABEL.fullmatch(label)
        fields.append((label if bare else _quoted(label), value))
    return fields, type_


def _print_row(type_: Json) -> str:
    fields, tail = _row(type_)
    text = ", ".join(f"{label} :: {print_type(value)}" for label, value in fields)
    return text if _is_row(tail) else f"{text} | {print_type(tail)}"


def _quoted(text: str | list[int]) -> str:
    """Writes a string, which purs gives as code units if it holds half a surrogate pair."""
    return string_literal(text if isinstance(text, str) else "".join(map(chr, text)))
