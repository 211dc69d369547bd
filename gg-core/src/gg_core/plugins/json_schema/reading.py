"""Reads the table's types from JSON Schema. Whatever has no type there is a JSON value."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TypeAlias
from urllib.parse import unquote

from attrs import evolve

from gg_core import Scope
from gg_core.arm import (
    Enum,
    Field,
    Json,
    ListOf,
    MapOf,
    Maybe,
    Record,
    Scalar,
    Type,
    Variant,
    pascal,
    snake,
)
from gg_core.plugins.json_schema.prose import field_doc, one_line

Schema: TypeAlias = Mapping[str, Json]

# A constructor on the JVM takes 255 slots, and a number may need two.
MAX_FIELDS = 120
MAX_VARIANTS = 1000
MAX_DEPTH = 12
MAX_NODES = 2000
"""The most nodes read from one schema. Following references can multiply them exponentially."""

UNDECLARED = "\0undeclared"
"""The origin of the field that holds the keys which a schema allows but does not name."""

JSON = Scalar("json")
_SCALARS = {
    "boolean": Scalar("boolean"),
    "integer": Scalar("integer"),
    "number": Scalar("float"),
    "string": Scalar("string"),
}


class Key(str):
    """A required key whose value may be null. As a field's origin, it makes gg send the null."""

    __slots__ = ()


def claim_all(texts: Iterable[str], scope: Scope) -> dict[str, str]:
    """Gives each text a distinct name, whatever their order. A legal name keeps its spelling."""
    ordered = sorted(set(texts), key=lambda text: (snake(text) != text, text))
    return {text: scope.claim(text) for text in ordered}


class Types:
    """One module's records and enums. Those that are declared alike are one type."""

    def __init__(self, module: str) -> None:
        self.module = module
        self._scope = Scope(pascal)
        self._known: dict[object, Enum | Record] = {}

    def declare(self, draft: Enum | Record) -> Enum | Record:
        keys = [type(f.origin) for f in draft.fields] if isinstance(draft, Record) else []
        if (identity := (draft, *keys)) not in self._known:
            self._known[identity] = evolve(draft, name=self._scope.claim(draft.name))
        return self._known[identity]


class Reader:
    """Reads one schema, against which its references resolve."""

    def __init__(self, root: Schema, types: Types) -> None:
        self._root, self._types = root, types
        self._open = ["#"]
        self._nodes = 0

    def parameters(self, hint: str) -> tuple[Field, ...]:
        fields = self._fields(self._flat(self._root, []), hint, 0)
        return tuple(sorted(fields, key=lambda field: field.optional))

    def result(self, hint: str) -> tuple[Type, str]:
        """Returns the schema's type, and the text that documents it."""
        type_ = self._type(self._root, hint, 0)
        return type_, self._doc(self._root, type_)

    def _type(self, declared: Json, hint: str, depth: int) -> Type:
        self._nodes += 1
        if depth > MAX_DEPTH or self._nodes > MAX_NODES:
            return JSON
        followed: list[str] = []
        schema = self._flat(declared, followed)
        if set(followed) & set(self._open):
            return JSON
        self._open += followed
        name = followed[0].rpartition("/")[2] if followed else hint
        # A referenced type is described once, whatever each of its uses says about it.
        doc = self._target(followed[0]) if followed else schema
        type_ = self._unwrapped(schema, name, one_line(doc.get("description")), depth)
        del self._open[len(self._open) - len(followed) :]
        kinds, values = _listed(schema.get("type")), _listed(schema.get("enum"))
        nullable = "null" in kinds or None in values or schema.get("nullable") is True
        return _optional(type_) if nullable else type_

    def _unwrapped(self, schema: Schema, name: str, doc: str, depth: int) -> Type:
        if branches := _branches(schema):
            return self._union(schema, branches, name, doc, depth)
        if enum := self._enum([schema], name, doc):
            return enum
        kinds = [kind for kind in _listed(schema.get("type")) if kind != "null"]
        if "type" not in schema and "properties" in schema:
            kinds = ["object"]
        if len(kinds) != 1 or not isinstance(kinds[0], str):
            return JSON
        if kinds == ["array"]:
            items = None if "prefixItems" in schema else schema.get("items")
            return ListOf(self._type(items, f"{name}_item", depth + 1))
        if kinds != ["object"]:
            return _SCALARS.get(kinds[0], JSON)
        if _mapping(schema.get("properties")):
            fields = self._fields(schema, name, depth)
            return self._types.declare(Record(self._types.module, name, doc, fields))
        values = None if "patternProperties" in schema else schema.get("additionalProperties")
        return MapOf(self._type(values, f"{name}_value", depth + 1))

    def _union(self, schema: Schema, branches: list[Json], name: str, doc: str, depth: int) -> Type:
        """Returns a union's type. Only one with null, or one of string constants, is not JSON."""
        flat = [self._flat(branch, []) for branch in branches]
        present = [i for i, each in enumerate(flat) if _listed(each.get("type")) != ["null"]]
        if "properties" in schema:
            type_: Type = JSON
        elif len(present) == 1:
            type_ = self._type(branches[present[0]], name, depth + 1)
        else:
            type_ = self._enum([flat[i] for i in present], name, doc) or JSON
        return _optional(type_) if len(present) < len(branches) else type_

    def _enum(self, schemas: list[Schema], name: str, doc: str) -> Type | None:
        choices = [[s["const"]] if "const" in s else _listed(s.get("enum")) for s in schemas]
        values = [value for choice in choices for value in choice if value is not None]
        texts = all(choices) and all(isinstance(value, str) for value in values)
        if not (texts and 0 < len(values) <= MAX_VARIANTS):
            return None
        names = claim_all(values, Scope())
        variants = tuple(Variant(names[value], value) for value in dict.fromkeys(values))
        return self._types.declare(Enum(self._types.module, name, doc, variants))

    def _fields(self, schema: Schema, hint: str, depth: int) -> tuple[Field, ...]:
        required = [key for key in _listed(schema.get("required")) if isinstance(key, str)]
        declared = dict(_mapping(schema.get("properties")))
        declared |= {key: {} for key in required if key not in declared}
        # An empty key cannot be a field's origin, so it travels with those past the limit.
        kept = sorted(filter(None, declared), key=lambda key: key not in required)[:MAX_FIELDS]
        scope = Scope()
        names, fields = claim_all(kept, scope), []
        for key in (key for key in declared if key in names):
            type_ = self._type(declared[key], f"{hint}_{names[key]}", depth + 1)
            flat = self._flat(declared[key], [])
            fields.append(
                Field(
                    names[key],
                    type_ if key in required else _optional(type_),
                    self._doc(declared[key], type_),
                    None if flat.get("default") is None else json.dumps(flat["default"]),
                    origin=Key(key) if key in required and isinstance(type_, Maybe) else key,
                )
            )
        left = {key: each for key, each in declared.items() if key not in names}
        rest = {"properties": left} if left else {}
        for keyword in ("additionalProperties", "patternProperties", "anyOf", "oneOf"):
            if schema.get(keyword, False) is not False:
                rest[keyword] = schema[keyword]
        if rest:
            doc = self._doc({"description": "Any other keys, by their own names.", **rest}, JSON)
            fields.append(Field(scope.claim("extra"), Maybe(MapOf(JSON)), doc, origin=UNDECLARED))
        return tuple(fields)

    def _doc(self, declared: Json, type_: Type) -> str:
        while isinstance(type_, ListOf | MapOf | Maybe):
            match type_:
                case ListOf(inner) | MapOf(inner) | Maybe(inner):
                    type_ = inner
        return field_doc(self._flat(declared, []), self._target if type_ == JSON else None)

    def _flat(self, declared: Json, followed: list[str], depth: int = 0) -> Schema:
        """Returns the schema with its `$ref` and `allOf` merged in, and adds to `followed`."""
        own = _mapping(declared)
        if depth > MAX_DEPTH or not ("$ref" in own or "allOf" in own):
            return own
        parts = _listed(own.get("allOf"))
        if isinstance(reference := own.get("$ref"), str) and reference not in followed:
            followed.append(reference)
            parts = [self._target(reference), *parts]
        merged: dict[str, Json] = {}
        for part in (*(self._flat(each, followed, depth + 1) for each in parts), own):
            properties = {**merged.get("properties", {}), **_mapping(part.get("properties"))}
            required = [*merged.get("required", ()), *_listed(part.get("required"))]
            merged |= {**part, "properties": properties, "required": required}
        empty = [key for key in ("properties", "required") if not merged[key]]
        return {key: each for key, each in merged.items() if key not in ("$ref", "allOf", *empty)}

    def _target(self, reference: str) -> Schema:
        """Returns the schema that a reference names, or an empty one if it is not in this one."""
        document, _, pointer = reference.partition("#")
        found: Json = None if document or pointer[:1] not in ("", "/") else self._root
        for step in unquote(pointer).split("/")[1:]:
            if isinstance(found, list):
                found = {str(index): each for index, each in enumerate(found)}
            found = _mapping(found).get(step.replace("~1", "/").replace("~0", "~"))
        return _mapping(found)


def _branches(schema: Schema) -> list[Json]:
    """Returns a union's branches, or none if they only constrain a value of one stated type."""
    branches = _listed(schema.get("anyOf") or schema.get("oneOf"))
    shaping = {"type", "properties", "items", "enum", "const", "$ref", "allOf", "anyOf", "oneOf"}
    shaped = any(shaping & _mapping(branch).keys() for branch in branches)
    return branches if shaped or "type" not in schema else []


def _optional(type_: Type) -> Maybe:
    return type_ if isinstance(type_, Maybe) else Maybe(type_)


def _mapping(value: Json) -> Schema:
    return value if isinstance(value, Mapping) else {}


def _listed(value: Json) -> list[Json]:
    if value is None:
        return []
    return value if isinstance(value, list) else [value]
