"""Writes calls as a whole program, the way that a model should."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from gg_arm_rust.naming import NAMING
from gg_arm_rust.sdk import OptionNames, is_copied
from gg_arm_rust.spelling import CRATES_IN_SCOPE, string_literal, type_name, variant_name
from gg_core.arm import (
    Enum,
    Field,
    Invocation,
    Json,
    ListOf,
    LiteralWriter,
    MapOf,
    Module,
    Record,
    Scalar,
    Type,
    Variant,
    render_template,
)


def write_program(calls: Sequence[Invocation], modules: Sequence[Module]) -> str:
    writer = _Writer(modules)
    statements = [writer.call(call) for call in calls]
    return render_template(
        "gg_arm_rust", "opening.rs.jinja", modules=sorted(writer.modules), calls=statements
    )


class _Writer(LiteralWriter):
    def __init__(self, table: Sequence[Module]) -> None:
        self._table = {module.id: module for module in table}
        self.modules: set[str] = set()

    def call(self, call: Invocation) -> str:
        operation, given = call.operation, call.arguments
        name = NAMING.spell(operation.name)
        arguments = [self._argument(p.type, given.get(p.name)) for p in operation.required]
        if options := [p for p in operation.options if given.get(p.name) is not None]:
            alone = Module(operation.module, "", "", (operation,))
            option_names = OptionNames.of(self._table.get(operation.module, alone))
            name = option_names.with_name(operation)
            path = self._path(operation.module, option_names.options_name(operation))
            rest = ["..Default::default()"] if len(options) < len(operation.options) else []
            arguments.append(self._struct(path, options, given, rest))
        return f"{self._path(operation.module, name)}({', '.join(arguments)})?"

    def _path(self, module: str, name: str) -> str:
        spelled = NAMING.spell(module)
        if spelled in CRATES_IN_SCOPE:
            # Importing this module would hide a crate, such as `std`.
            return f"gg::{spelled}::{name}"
        self.modules.add(spelled)
        return f"{spelled}::{name}"

    def _argument(self, type_: Type, value: Json) -> str:
        match type_, value:
            case Scalar("string"), str():
                return string_literal(value)
            case ListOf(Scalar("string")), []:
                return '&[""; 0]'
            case ListOf(Scalar("string")), [*items]:
                return f"&[{', '.join(map(string_literal, items))}]"
            case ListOf(item), [*items]:
                return f"&[{', '.join(self.value(each, item) for each in items)}]"
        return ("" if is_copied(type_) else "&") + self.value(value, type_)

    def record(self, record: Record, values: Mapping[str, Json]) -> str:
        return self._struct(
            self._path(record.module, type_name(record.name)), record.fields, values
        )

    def optional(self, written: str | None) -> str:
        return "None" if written is None else f"Some({written})"

    def sequence(self, type_: ListOf, items: Sequence[str]) -> str:
        return f"vec![{', '.join(items)}]"

    def mapping(self, type_: MapOf, entries: Mapping[str, str]) -> str:
        pairs = ", ".join(f"({self.scalar(key)}, {text})" for key, text in entries.items())
        return f"std::collections::BTreeMap::from([{pairs}])"

    def variant(self, enum: Enum, variant: Variant) -> str:
        return f"{self._path(enum.module, type_name(enum.name))}::{variant_name(variant)}"

    def json(self, value: Json) -> str:
        return f"serde_json::json!({_json(value)})"

    def scalar(self, value: str | float | None) -> str:
        return (
            f"{string_literal(value)}.into()" if isinstance(value, str) else super().scalar(value)
        )

    def _struct(
        self,
        path: str,
        fields: Iterable[Field],
        values: Mapping[str, Json],
        rest: Iterable[str] = (),
    ) -> str:
        members = (
            f"{NAMING.spell(field.name)}: {self.value(values.get(field.name), field.type)}"
            for field in fields
        )
        return f"{path} {{ {', '.join((*members, *rest))} }}"


def _json(value: Json) -> str:
    """Writes the inside of `json!`, whose literals are Rust's."""
    match value:
        case None:
            return "null"
        case str():
            return string_literal(value)
        case int() if abs(value) >= 2**31:
            return f"{value}_i64" if value < 2**63 else f"{value}_u64"
        case Mapping():
            return (
                "{" + ", ".join(f"{string_literal(k)}: {_json(v)}" for k, v in value.items()) + "}"
            )
        case [*items]:
            return f"[{', '.join(map(_json, items))}]"
    return str(value).lower()
